//! Test inputs paired with their answers.

use std::path::Path;

use anyhow::{Result, ensure};

use super::batch::{Batch, Case};
use crate::bignum::Natural;
use crate::game::{Answer, Game};
use crate::input::{Format, Framing, Numbers, Reader, Source, Strictness};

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
        let input = spell(G::FORMAT, &batch);
        let mut output = Vec::new();
        let source = Source::new("a generated input", &input[..]);
        let mut reader = Reader::new(source, G::FORMAT, Framing::Counts, Strictness::Exact)?;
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

    /// Reads a file however it is spelt, and spells it as a judge would.
    pub fn from_file<G: Game>(path: &Path) -> Result<Self> {
        // A device or a pipe might never end.
        ensure!(path.is_file(), "{} is not a file", path.display());
        let source = Source::open(path)?;
        let mut reader = Reader::new(source, G::FORMAT, Framing::Counts, Strictness::WithinLimits)?;
        let mut cases = Vec::new();
        while reader.next_case()? {
            let mut numbers = Vec::new();
            while let Some(number) = reader.next()? {
                numbers.push(number.to_biguint());
            }
            cases.push(Case(numbers));
        }
        Self::new::<G>(Batch { cases })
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
