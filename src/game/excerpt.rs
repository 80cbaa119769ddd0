//! Keeps the start of a case, for messages about it.

use anyhow::Result;

use crate::bignum::Natural;
use crate::input::{Format, Numbers, Row};
use crate::text::{abridge, count, join_runs};

const MOST_RUNS: usize = 24;
/// A longer run of 1s is left to the reader's fast path, which counts it but sees nothing after it.
const MOST_ONES_READ_SINGLY: u64 = 24;
const WIDTH: usize = 48;

#[derive(Default)]
pub struct Excerpt {
    /// The first runs of equal numbers, each with its length.
    head: Vec<(Natural, u64)>,
    length: u64,
}

impl Excerpt {
    /// Returns a reader of `case` that fills this excerpt with the numbers as they are read.
    pub fn record<'a>(&'a mut self, case: &'a mut impl Numbers) -> impl Numbers + 'a {
        self.head.clear();
        self.length = 0;
        (self, case)
    }

    /// "n = 83" or "3 piles: 2 1 1", cut to about a line.
    pub fn show(&self, format: &Format) -> String {
        let runs = self.head.iter().map(|(n, times)| (abridge(n), *times));
        let kept: u64 = self.head.iter().map(|(_, times)| times).sum();
        let unkept = (kept < self.length).then(|| ("…".into(), 1));
        let numbers = join_runs(runs.chain(unkept), WIDTH);
        match format.row {
            Some(_) => format!("{}: {numbers}", count(self.length, "pile")),
            None => format!("{} = {numbers}", format.value.name),
        }
    }
}

impl<N: Numbers> Numbers for (&mut Excerpt, &mut N) {
    fn next(&mut self) -> Result<Option<Natural>> {
        let (excerpt, number) = (&mut *self.0, self.1.next()?);
        excerpt.length += u64::from(number.is_some());
        if let Some(number) = number.as_ref().filter(|_| excerpt.head.len() < MOST_RUNS) {
            match excerpt.head.last_mut() {
                Some((last, times)) if last == number => *times += 1,
                _ => excerpt.head.push((number.clone(), 1)),
            }
        }
        Ok(number)
    }

    fn rest(&mut self) -> Result<Row> {
        let mut row = Row::default();
        let is_long_ones =
            |(n, times): &(Natural, u64)| *n == Natural::ONE && *times >= MOST_ONES_READ_SINGLY;
        while self.0.head.len() < MOST_RUNS && !self.0.head.last().is_some_and(is_long_ones) {
            let Some(pile) = self.next()? else {
                return Ok(row);
            };
            row = row.followed_by(Row::pile(pile == Natural::ONE));
        }
        let unkept = self.1.rest()?;
        self.0.length += unkept.piles;
        if let Some(run) = self.0.head.last_mut().filter(|run| is_long_ones(run)) {
            run.1 += unkept.ones;
        }
        Ok(row.followed_by(unkept))
    }
}
