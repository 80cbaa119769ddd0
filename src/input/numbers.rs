//! A case, as a game reads it.

use anyhow::Result;

use crate::bignum::Natural;

/// The numbers of one case, without its count. A game reads them all.
pub trait Numbers {
    fn next(&mut self) -> Result<Option<Natural>>;

    /// Checks the numbers that are left, without keeping them.
    fn rest(&mut self) -> Result<Row>;

    /// Reads a case that is one number.
    fn only(&mut self) -> Result<Natural> {
        Ok(self.next()?.expect("a case has a number"))
    }
}

/// What is kept of a row of piles, or of a part of one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Row {
    pub piles: u64,
    /// How many piles of 1 it opens with.
    pub ones: u64,
}

impl Row {
    pub fn pile(is_one: bool) -> Self {
        Self {
            piles: 1,
            ones: is_one.into(),
        }
    }

    pub fn is_all_ones(self) -> bool {
        self.ones == self.piles
    }

    pub fn followed_by(self, next: Self) -> Self {
        Self {
            piles: self.piles + next.piles,
            ones: self.ones + if self.is_all_ones() { next.ones } else { 0 },
        }
    }
}
