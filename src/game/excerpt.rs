//! Keeps the start of a case, for messages about it.

use anyhow::Result;

use crate::bignum::Natural;
use crate::input::{Format, Numbers, Row};
use crate::text::{abridge, count};

const MOST_KEPT: usize = 24;

#[derive(Default)]
pub struct Excerpt {
    head: Vec<Natural>,
    length: u64,
}

impl Excerpt {
    /// Becomes the excerpt of `case`, as that is read through what this returns.
    pub fn record<'a>(&'a mut self, case: &'a mut impl Numbers) -> impl Numbers + 'a {
        self.head.clear();
        self.length = 0;
        (self, case)
    }

    /// "n = 83" or "3 piles: 2 1 1", cut to about a line.
    pub fn show(&self, format: &Format) -> String {
        let mut shown = match format.row {
            Some(_) => format!("{}:", count(self.length, "pile")),
            None => format!("{} =", format.value.name),
        };
        for index in 0..self.length {
            match self.head.get(index as usize).filter(|_| shown.len() < 60) {
                Some(number) => shown += &format!(" {}", abridge(number)),
                None => return shown + " …",
            }
        }
        shown
    }
}

impl<N: Numbers> Numbers for (&mut Excerpt, &mut N) {
    fn next(&mut self) -> Result<Option<Natural>> {
        let (excerpt, number) = (&mut *self.0, self.1.next()?);
        excerpt.length += u64::from(number.is_some());
        if excerpt.head.len() < MOST_KEPT {
            excerpt.head.extend(number.clone());
        }
        Ok(number)
    }

    fn rest(&mut self) -> Result<Row> {
        let mut row = Row::default();
        while self.0.head.len() < MOST_KEPT {
            let Some(pile) = self.next()? else {
                return Ok(row);
            };
            row = row.followed_by(Row::pile(pile == Natural::ONE));
        }
        let unkept = self.1.rest()?;
        self.0.length += unkept.piles;
        Ok(row.followed_by(unkept))
    }
}
