//! Shows the leading 1s, who reaches the first larger pile, and what to do with it.

use anyhow::Result;

use super::formula::{Winner, winner};
use crate::bignum::Natural;
use crate::game::Explanation;
use crate::game::search::Move;
use crate::input::{Numbers, Row};
use crate::text::count;

pub fn explain(case: &mut impl Numbers) -> Result<Explanation<Winner>> {
    let mut leading = 0;
    let larger = loop {
        match case.next()? {
            Some(Natural::ONE) => leading += 1,
            other => break other,
        }
    };
    // What follows the first larger pile decides the right move on it.
    let rest = case.rest()?;
    let wants_the_rest = winner(rest) == Winner::First;
    let winner = winner(Row {
        piles: leading + u64::from(larger.is_some()),
        ones: leading,
    });
    let parity = ["even", "odd"][(leading % 2) as usize];
    let ones = count(leading, "pile");

    let reason = if let Some(larger) = &larger {
        let (pile, stones) = (leading + 1, count(larger, "stone"));
        let opening = match leading {
            0 => "The row has no leading 1s, so no forced move comes first.".into(),
            _ => format!("The row opens with {ones} of 1, an {parity} number of forced moves."),
        };
        let because = match (wants_the_rest, rest.piles) {
            (_, 0) => "It is the last pile",
            (true, _) => "Whoever starts on the piles after it wins",
            (false, _) => "Whoever starts on the piles after it loses",
        };
        let plan = ["takes all of it", "leaves one stone"][usize::from(wants_the_rest)];
        format!(
            "{opening}\n\
             So {winner} reaches the first larger pile: pile {pile}, with {stones}.\n\
             {because}, so {winner} {plan}."
        )
    } else {
        format!(
            "The row is just {ones} of 1, so every move is forced.\n\
             That number is {parity}, so {winner} takes the last stone."
        )
    };

    let stones = match &larger {
        Some(pile) if leading == 0 && wants_the_rest => pile.minus_one(),
        Some(pile) if leading == 0 => pile.clone(),
        _ => Natural::ONE,
    };
    let first_move = (winner == Winner::First).then_some(Move {
        pile: Natural::ONE,
        stones,
    });
    Ok(Explanation {
        answer: winner,
        first_move,
        reason,
    })
}
