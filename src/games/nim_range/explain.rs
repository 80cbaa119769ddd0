//! Shows the xor, the piles that have a winning move, and one such move.

use super::formula::winning_moves;
use crate::bignum::Natural;
use crate::game::Explanation;
use crate::game::search::Move;
use crate::text::abridge;

pub fn explain(n: &Natural) -> Explanation<Natural> {
    let decimal = n.to_decimal();
    let residue = decimal.mod_4();
    let (xor, winning) = match residue {
        0 => (format!("n = {}", abridge(n)), Some((n.clone(), n.clone()))),
        1 => ("1".into(), Some((Natural::ONE, Natural::ONE))),
        // n xor (n + 1) = 1, so one stone stays.
        2 => (
            format!("n + 1 = {}", abridge(decimal.clone().plus_one())),
            Some((n.clone(), n.minus_one())),
        ),
        _ => ("0".into(), None),
    };

    let by_the_top_bit = |top_bit: &str, piles: &str| {
        format!(
            "A move wins if it makes the xor 0, by cutting a pile down to pile xor X.\n\
             That needs a pile with the top bit of X, which is {top_bit},\n\
             and {piles} of them."
        )
    };
    let top = || format!("P = {}", abridge(decimal.minus(&decimal.without_top_bit())));
    let outcome = match residue {
        0 | 2 => by_the_top_bit(&top(), "piles P to n have it: n − P + 1"),
        1 => by_the_top_bit("1", "the odd piles have it: (n + 1) / 2"),
        _ => "Every move makes the xor nonzero, and the opponent can always restore 0,\n\
              down to the last stone."
            .into(),
    };
    Explanation {
        answer: winning_moves(n),
        first_move: winning.map(|(pile, stones)| Move { pile, stones }),
        reason: format!(
            "n mod 4 = {residue}, so the xor of all the piles is X = {xor}.\n{outcome}"
        ),
    }
}
