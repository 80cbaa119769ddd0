//! Shows the leading 1s, who reaches the first larger pile, and what to do with it.

use anyhow::Result;

use super::formula::{Winner, winner};
use crate::bignum::Natural;
use crate::game::Explanation;
use crate::game::search::Move;
use crate::input::{Numbers, Row};
use crate::text::count;

const TAKES_ALL: &str = "takes all of it";
const LEAVES_ONE: &str = "leaves one stone";

/// The first pile that is not 1.
struct LargerPile {
    size: Natural,
    /// The piles after it, which decide the right move on it.
    rest: Row,
}

impl LargerPile {
    /// Whoever reaches it leaves one stone if they want to start on the rest themselves.
    fn is_left_at_one(&self) -> bool {
        winner(self.rest) == Winner::First
    }

    fn stones_to_take(&self) -> Natural {
        if self.is_left_at_one() {
            self.size.minus_one()
        } else {
            self.size.clone()
        }
    }
}

pub fn explain(case: &mut impl Numbers) -> Result<Explanation<Winner>> {
    let mut ones = 0;
    let size = loop {
        match case.next()? {
            Some(Natural::ONE) => ones += 1,
            other => break other,
        }
    };
    let rest = case.rest()?;
    let larger = size.map(|size| LargerPile { size, rest });
    let piles = ones + u64::from(larger.is_some());
    let answer = winner(Row { piles, ones });

    let reason = match &larger {
        Some(larger) => with_a_larger_pile(ones, larger, answer),
        None => with_only_ones(ones, answer),
    };
    let stones = match &larger {
        Some(larger) if ones == 0 => larger.stones_to_take(),
        _ => Natural::ONE,
    };
    let first_move = (answer == Winner::First).then_some(Move {
        pile: Natural::ONE,
        stones,
    });
    Ok(Explanation {
        answer,
        first_move,
        reason,
    })
}

fn with_only_ones(ones: u64, answer: Winner) -> String {
    let piles = count(ones, "pile");
    let parity = parity(ones);
    format!(
        "The row is just {piles} of 1, so every move is forced.\n\
         That number is {parity}, so {answer} takes the last stone."
    )
}

fn with_a_larger_pile(ones: u64, larger: &LargerPile, answer: Winner) -> String {
    let opening = if ones == 0 {
        "The row has no leading 1s, so no forced move comes first.".into()
    } else {
        let piles = count(ones, "pile");
        let parity = parity(ones);
        format!("The row opens with {piles} of 1, an {parity} number of forced moves.")
    };
    let place = ones + 1;
    let size = count(&larger.size, "stone");
    let (because, plan) = if larger.rest.piles == 0 {
        ("It is the last pile", TAKES_ALL)
    } else if larger.is_left_at_one() {
        ("Whoever starts on the piles after it wins", LEAVES_ONE)
    } else {
        ("Whoever starts on the piles after it loses", TAKES_ALL)
    };
    format!(
        "{opening}\n\
         So {answer} reaches the first larger pile: pile {place}, with {size}.\n\
         {because}, so {answer} {plan}."
    )
}

fn parity(number: u64) -> &'static str {
    if number.is_multiple_of(2) {
        "even"
    } else {
        "odd"
    }
}
