//! Test inputs paired with their answers.

use std::iter;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::bignum::Natural;
use crate::game::{Answer, Game};
use crate::input::{Format, Framing, Numbers, Reader, Source, Strictness};

/// An input that has passed validation, and its right output. Nothing else is printed by `gen`,
/// saved or given to a program.
pub struct Solved {
    pub input: Vec<u8>,
    pub output: Vec<u8>,
}

impl Solved {
    /// Fails if the judge could not give these cases.
    pub fn from_cases<G: Game>(
        cases: impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Natural>>,
    ) -> Result<Self> {
        let (input, mut output) = (spell(G::FORMAT, cases), Vec::new());
        let source = Source::new("a generated input", &input[..]);
        let mut reader = Reader::new(source, G::FORMAT, Framing::Counts, Strictness::Exact)?;
        while reader.next_case()? {
            G::answer(&mut reader)?.push_line(&mut output);
        }
        drop(reader);
        Ok(Self { input, output })
    }

    /// Reads a file however it is spelt, and spells it as a judge would.
    pub fn from_file<G: Game>(path: &Path) -> Result<Self> {
        // A device or a pipe might never end.
        ensure!(path.is_file(), "{} is not a file", path.display());
        let source = Source::open(path)?;
        let mut reader = Reader::new(source, G::FORMAT, Framing::Counts, Strictness::WithinLimits)?;
        let mut cases: Vec<Vec<_>> = Vec::new();
        while reader.next_case()? {
            cases.push(iter::from_fn(|| reader.next().transpose()).collect::<Result<_>>()?);
        }
        Self::from_cases::<G>(cases.into_iter().map(Vec::into_iter))
    }
}

fn spell(
    format: &Format,
    cases: impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Natural>>,
) -> Vec<u8> {
    let mut text = Vec::new();
    if format.cases.is_some() {
        Natural::Word(cases.len() as u64).push_line(&mut text);
    }
    for mut numbers in cases {
        if format.row.is_some() {
            Natural::Word(numbers.len() as u64).push_line(&mut text);
        }
        while let Some(number) = numbers.next() {
            number.push_digits(&mut text);
            text.push(if numbers.len() > 0 { b' ' } else { b'\n' });
        }
    }
    text
}
