//! Shows the Zeckendorf split, and why its smallest term is the answer.

use num_bigint::BigUint;

use super::modular::smallest_index;
use crate::bignum::{Fibonacci, Natural};
use crate::game::Explanation;
use crate::game::search::Move;
use crate::text::abridge;

/// The split shows its largest terms in about this many characters, and then its smallest.
const SPLIT_WIDTH: usize = 48;

pub fn explain(n: &Natural) -> Explanation<Natural> {
    let binary = n.to_biguint();
    let smallest = Fibonacci::at(smallest_index(&binary));
    let answer = Natural::from(&smallest.value);
    let (shown, term) = (abridge(n), abridge(&answer));

    let mut reason = if answer == *n {
        vec![format!(
            "{shown} is a Fibonacci number, so take the whole pile."
        )]
    } else {
        let larger = larger_terms(binary - &smallest.value);
        vec![
            format!("{shown} = {larger}{}", name(&smallest)),
            "is the split into Fibonacci numbers with no two of them neighbours.".into(),
            format!("Each term is more than twice the one below it, so after you take {term},"),
            "the opponent can't clear the next, and you get the last stone of each.".into(),
        ]
    };
    if answer != Natural::ONE {
        reason.push("Any smaller move leaves a smallest term that the opponent may take.".into());
    }
    let first_move = Some(Move {
        pile: Natural::ONE,
        stones: answer.clone(),
    });
    Explanation {
        answer,
        first_move,
        reason,
    }
}

/// The terms of `rest` from the largest down, each followed by a plus sign.
fn larger_terms(mut rest: BigUint) -> String {
    let mut place = Fibonacci::at(0);
    let mut shown = String::new();
    while rest != BigUint::ZERO {
        if shown.len() >= SPLIT_WIDTH {
            return shown + "… + ";
        }
        place.move_to_floor(&rest);
        rest -= &place.value;
        shown += &format!("{} + ", name(&place));
    }
    shown
}

fn name(term: &Fibonacci) -> String {
    u64::try_from(&term.value)
        .map_or_else(|_| format!("F({})", term.index), |word| word.to_string())
}
