//! Reads a case that is a row of piles, in constant memory.

use anyhow::Result;

use super::reader::{Field, Tally};
use super::scanner::Symbol;
use super::{Mode, Reader, Scanner};
use crate::bignum::Natural;

/// With fewer piles left, trying a block costs more than it can save.
const WORTH_SKIPPING: u64 = 12;

/// The piles of one case. Read them all, or call [`Row::check_rest`].
pub struct Row<'r, 'a>(&'r mut Reader<'a>);

impl<'a> Reader<'a> {
    pub fn row(&mut self) -> Result<Row<'_, 'a>> {
        self.piles = Tally::new(match self.mode {
            Mode::Lines => Natural::Word(u64::MAX),
            _ => self.read(Field::PileCount)?,
        });
        self.case_line = self.scanner.position().line;
        self.head.clear();
        Ok(Row(self))
    }
}

impl Row<'_, '_> {
    #[inline(always)]
    pub fn next_pile(&mut self) -> Result<Option<Natural>> {
        let reader = &mut *self.0;
        let has_more = match reader.mode {
            Mode::Lines => reader.piles.came == 0 || reader.scanner.skip_blanks()? == Symbol::Other,
            _ => reader.piles.left() > 0,
        };
        if !has_more {
            return Ok(None);
        }
        let pile = reader.read(Field::Pile)?;
        reader.piles.came += 1;
        if reader.head.len() < reader.head_room {
            reader.head.push(pile.clone());
        }
        Ok(Some(pile))
    }

    /// Reads a run of 1s. Returns its length, and the pile that ends it, if the row goes on.
    pub fn ones(&mut self) -> Result<(u64, Option<Natural>)> {
        let mut ones = 0;
        loop {
            ones += self.skip(|scanner, most| scanner.skip_plain_ones(most));
            match self.next_pile()? {
                Some(Natural::ONE) => ones += 1,
                other => return Ok((ones, other)),
            }
        }
    }

    /// Checks the piles that are left without keeping them.
    pub fn check_rest(mut self) -> Result<()> {
        loop {
            self.skip(|scanner, most| scanner.skip_plain_numbers(most));
            if self.next_pile()?.is_none() {
                return Ok(());
            }
        }
    }

    /// Passes many piles at once, where the reader has no need to see each.
    #[inline]
    fn skip(&mut self, skip_at_most: impl Fn(&mut Scanner, u64) -> u64) -> u64 {
        let reader = &mut *self.0;
        let must_see_each = reader.mode == Mode::Strict || reader.head.len() < reader.head_room;
        if must_see_each || reader.piles.left() < WORTH_SKIPPING {
            return 0;
        }
        let skipped = skip_at_most(&mut reader.scanner, reader.piles.left());
        reader.piles.came += skipped;
        skipped
    }
}
