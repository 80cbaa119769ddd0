//! Test inputs paired with their answers.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::game::{Answer, Game};
use crate::input::{Mode, Reader, Source};

/// An input that has passed validation, and its right output. Nothing else is printed by `gen`,
/// saved or given to a program.
pub struct Solved {
    pub input: Vec<u8>,
    pub output: Vec<u8>,
}

impl Solved {
    pub fn from_text<G: Game>(name: &str, input: Vec<u8>) -> Result<Self> {
        let mut output = Vec::new();
        let mut reader = Reader::new(Source::new(name, &input[..]), G::FORMAT, Mode::Strict)?;
        while reader.next_case()? {
            G::solve(&G::read(&mut reader)?).push_to(&mut output);
            output.push(b'\n');
        }
        drop(reader);
        Ok(Self { input, output })
    }

    /// Reads a file however it is spelt, and spells it as a judge would.
    pub fn from_file<G: Game>(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        // A device or a pipe might never end.
        ensure!(path.is_file(), "{name} is not a file");
        let mut reader = Reader::new(Source::open(path)?, G::FORMAT, Mode::Lenient)?;
        let mut cases = Vec::new();
        while reader.next_case()? {
            let mut numbers = Vec::new();
            if G::FORMAT.row.is_none() {
                numbers.push(reader.number()?);
            } else {
                let mut row = reader.row()?;
                while let Some(pile) = row.next_pile()? {
                    numbers.push(pile);
                }
            }
            cases.push(numbers);
        }
        Self::from_text::<G>(
            &name,
            G::FORMAT.spell(cases.into_iter().map(Vec::into_iter)),
        )
    }
}
