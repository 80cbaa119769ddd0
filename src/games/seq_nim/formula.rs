//! Moves on piles of 1 are forced. Whoever first meets a larger pile wins, because taking all of
//! it or all but one stone decides who starts on the rest. So count the 1s at the front:
//!
//!     a larger pile follows   First wins when the count is even   1 1 5 1 → First
//!     the row ends            First wins when the count is odd    1 1     → Second
//!
//! Cost: one pass, in constant memory. Tested against the game tree on every row of up to 6
//! piles of up to 4 stones.

use anyhow::Result;

use crate::bignum::Natural;
use crate::input::Row;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Winner {
    First,
    Second,
}

impl Winner {
    pub fn name(self) -> &'static str {
        match self {
            Self::First => "First",
            Self::Second => "Second",
        }
    }
}

/// A run of 1s, perhaps empty, and the larger pile after it unless the row ends there.
pub struct Run {
    pub ones: u64,
    pub larger: Option<Natural>,
}

impl Run {
    /// Who wins if the game starts on this run.
    pub fn winner(&self) -> Winner {
        match (self.larger.is_some(), self.ones % 2) {
            (true, 0) | (false, 1) => Winner::First,
            _ => Winner::Second,
        }
    }
}

/// All that matters of a row.
pub struct Opening {
    /// Decides the winner.
    pub leading: Run,
    /// Starts after the first larger pile, and decides the right move on that pile.
    pub following: Run,
}

impl Opening {
    pub fn read(mut row: Row) -> Result<Self> {
        let mut run = || row.ones().map(|(ones, larger)| Run { ones, larger });
        let (leading, following) = (run()?, run()?);
        row.check_rest()?;
        Ok(Self { leading, following })
    }
}
