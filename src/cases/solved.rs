//! Test inputs paired with their answers.

use anyhow::Result;

use super::batch::{Batch, Case};
use crate::bignum::Natural;
use crate::game::{Answer, Game};
use crate::input::{Format, Framing, Reader, Source, Strictness};

/// An input that has passed validation, and its right output. Nothing else is printed by `gen`,
/// saved or given to a program.
pub struct Solved {
    pub batch: Batch,
    pub input: Vec<u8>,
    pub output: Vec<u8>,
}

impl Solved {
    /// Fails if the judge could not give these cases.
    pub fn new<G: Game>(batch: Batch) -> Result<Self> {
        Self::solve::<G>(batch, Strictness::Exact)
    }

    /// Requires cases that are within the statement's limits. It is quicker, as it checks nothing.
    pub(super) fn of_valid<G: Game>(batch: Batch) -> Result<Self> {
        Self::solve::<G>(batch, Strictness::Lenient)
    }

    fn solve<G: Game>(batch: Batch, strictness: Strictness) -> Result<Self> {
        let input = spell(G::FORMAT, &batch);
        let mut output = Vec::new();
        let source = Source::new("a generated input", &input[..]);
        let mut reader = Reader::new(source, G::FORMAT, Framing::Counts, strictness)?;
        while reader.next_case()? {
            G::answer(&mut reader)?.push_line(&mut output);
        }
        drop(reader);
        Ok(Self {
            batch,
            input,
            output,
        })
    }
}

fn spell(format: &Format, batch: &Batch) -> Vec<u8> {
    let mut text = Vec::new();
    if format.cases.is_some() {
        Natural::Word(batch.cases.len() as u64).push_line(&mut text);
    }
    for Case(numbers) in &batch.cases {
        if format.row.is_some() {
            Natural::Word(numbers.len() as u64).push_line(&mut text);
        }
        for (place, number) in (1..).zip(numbers) {
            Natural::from(number).push_digits(&mut text);
            text.push(if place < numbers.len() { b' ' } else { b'\n' });
        }
    }
    text
}
