//! Shows the leading 1s, who reaches the first larger pile, and what to do with it.

use super::formula::{Opening, Winner};
use crate::bignum::Natural;
use crate::game::Explanation;
use crate::search::Move;
use crate::text::count;

pub fn explain(Opening { leading, following }: &Opening) -> Explanation<Winner> {
    let winner = leading.winner();
    let parity = ["even", "odd"][(leading.ones % 2) as usize];
    let ones = count(leading.ones, "pile");
    let wants_the_rest = following.winner() == Winner::First;

    let mut reason = Vec::new();
    if let Some(larger) = &leading.larger {
        let (pile, stones) = (leading.ones + 1, count(larger, "stone"));
        let (because, plan) = match (wants_the_rest, following.ones, &following.larger) {
            (_, 0, None) => ("It is the last pile", "takes all of it"),
            (true, ..) => (
                "Whoever starts on the piles after it wins",
                "leaves one stone",
            ),
            (false, ..) => (
                "Whoever starts on the piles after it loses",
                "takes all of it",
            ),
        };
        reason.push(match leading.ones {
            0 => "The row has no leading 1s, so no forced move comes first.".into(),
            _ => format!("The row opens with {ones} of 1, an {parity} number of forced moves."),
        });
        reason.push(format!(
            "So {winner} reaches the first larger pile: pile {pile}, with {stones}."
        ));
        reason.push(format!("{because}, so {winner} {plan}."));
    } else {
        reason.push(format!(
            "The row is just {ones} of 1, so every move is forced."
        ));
        reason.push(format!(
            "That number is {parity}, so {winner} takes the last stone."
        ));
    }

    let stones = match &leading.larger {
        Some(pile) if leading.ones == 0 && wants_the_rest => pile.minus_one(),
        Some(pile) if leading.ones == 0 => pile.clone(),
        _ => Natural::ONE,
    };
    let first_move = (winner == Winner::First).then_some(Move {
        pile: Natural::ONE,
        stones,
    });
    Explanation {
        answer: winner,
        first_move,
        reason,
    }
}
