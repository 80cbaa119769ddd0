//! Count the piles of 1 at the front of the row:
//!
//!     a larger pile follows   First wins when the count is even   1 1 5 1 → First
//!     the row ends            First wins when the count is odd    1 1     → Second
//!
//! Moves on piles of 1 are forced. Whoever first meets a larger pile wins, because taking all of
//! it or all but one stone decides who starts on the rest.
//!
//! Cost: one pass, in constant memory. Tested against the game tree on every row of up to 6
//! piles of up to 4 stones.

use derive_more::Display;

use crate::input::Row;

pub fn winner(Row { piles, ones }: Row) -> Winner {
    let first_wins = if ones < piles {
        ones % 2 == 0
    } else {
        ones % 2 == 1
    };
    if first_wins {
        Winner::First
    } else {
        Winner::Second
    }
}

#[derive(Clone, Copy, PartialEq, Display)]
pub enum Winner {
    First,
    Second,
}
