//! Test inputs paired with their answers.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::validate::each_case;
use crate::cases::Input;
use crate::game::{Answer, Game};
use crate::input::Source;

/// An input that has passed validation, and its right output. Nothing else is printed by `gen`,
/// saved or given to a program.
#[derive(Clone)]
pub struct Solved {
    pub input: Vec<u8>,
    pub output: Vec<u8>,
}

impl Solved {
    pub fn from_cases<G: Game>(input: &Input) -> Result<Self> {
        Self::from_text::<G>("a generated input", input.text(G::FORMAT))
    }

    pub fn from_file<G: Game>(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        // A device or a pipe might never end.
        ensure!(path.is_file(), "{name} is not a file");
        let text = fs::read(path).with_context(|| format!("can't read {name}"))?;
        Self::from_text::<G>(&name, text)
    }

    fn from_text<G: Game>(name: &str, input: Vec<u8>) -> Result<Self> {
        let mut output = Vec::new();
        each_case::<G>(Source::new(name, &input[..]), |case| {
            G::solve(&case).push_to(&mut output);
            output.push(b'\n');
        })?;
        Ok(Self { input, output })
    }
}
