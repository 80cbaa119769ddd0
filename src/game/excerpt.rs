//! Keeps the start of a case, for messages about it.

use anyhow::Result;

use crate::bignum::Natural;
use crate::input::{Format, Numbers, Reader, Row};
use crate::text::{abridge, count, join_stretches};

/// How many stretches of equal numbers are kept.
const MOST_STRETCHES: usize = 24;
const WIDTH: usize = 48;

#[derive(Default)]
pub struct Excerpt {
    /// The first stretches of equal numbers, each with its length.
    head: Vec<(Natural, u64)>,
    length: u64,
}

impl Excerpt {
    /// Returns a reader of `case` that fills this excerpt with the numbers as they are read.
    pub fn record(&mut self, case: &mut Reader) -> impl Numbers {
        self.head.clear();
        self.length = 0;
        (self, case)
    }

    /// "n = 83" or "3 piles: 2 1 1", cut to about a line.
    pub fn show(&self, format: &Format) -> String {
        let stretches = self.head.iter().map(|(n, times)| (abridge(n), *times));
        let kept: u64 = self.head.iter().map(|(_, times)| times).sum();
        let unkept = (kept < self.length).then(|| ("…".into(), 1));
        let numbers = join_stretches(stretches.chain(unkept), WIDTH);
        match format.row {
            Some(_) => format!("{}: {numbers}", count(self.length, "pile")),
            None => format!("{} = {numbers}", format.value.name),
        }
    }

    fn add(&mut self, number: &Natural, times: u64) {
        self.length += times;
        if self.head.len() < MOST_STRETCHES {
            match self.head.last_mut() {
                Some((last, so_far)) if last == number => *so_far += times,
                _ => self.head.push((number.clone(), times)),
            }
        }
    }
}

impl Numbers for (&mut Excerpt, &mut Reader<'_>) {
    fn next(&mut self) -> Result<Option<Natural>> {
        Ok(self.1.next()?.inspect(|number| self.0.add(number, 1)))
    }

    fn rest(&mut self) -> Result<Row> {
        let (excerpt, reader) = self;
        let mut row = Row::default();
        while excerpt.head.len() < MOST_STRETCHES {
            let Some(pile) = reader.next()? else {
                return Ok(row);
            };
            let piles = 1 + reader.plain_repeats(&pile);
            excerpt.add(&pile, piles);
            let ones = if pile == Natural::ONE { piles } else { 0 };
            row = row.followed_by(Row { piles, ones });
        }
        let unkept = reader.rest()?;
        excerpt.length += unkept.piles;
        Ok(row.followed_by(unkept))
    }
}
