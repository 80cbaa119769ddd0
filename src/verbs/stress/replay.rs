//! Reads the user's own inputs, and the answers that are stored beside them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::score::Scoring;
use crate::cases::{Catalogue, Kind, Solved, TestFiles, stored_answers, subtask_of};
use crate::input::Source;
use crate::judge::{Channel, Comparison, Trial, compare};

pub struct Replay {
    /// In the order in which they run.
    pub files: Vec<PathBuf>,
    tests: Vec<Arc<Solved>>,
    /// How many tests have been handed out.
    pub given: usize,
    pub is_a_folder: bool,
    pub scoring: Scoring,
    pub passed_over: Option<String>,
    /// A line for each stored answer that is not right.
    pub bad_answers: Vec<String>,
}

impl Replay {
    /// One file, or the inputs of a folder: by subtask, and within that by name.
    pub fn load<G: Catalogue>(path: &Path) -> Result<Self> {
        let listed = TestFiles::at(path)?;
        let mut loaded = Vec::new();
        for file in listed.inputs {
            let test = Solved::from_file::<G>(&file)?;
            loaded.push((file, test));
        }
        loaded.sort_by_cached_key(|(_, test)| subtask_of::<G>(&test.batch));
        let (files, tests): (Vec<_>, Vec<_>) = loaded.into_iter().unzip();
        let is_a_folder = path.is_dir();
        let scoring = if is_a_folder {
            Scoring::of_a_folder::<G>(&tests)
        } else {
            Scoring::None
        };
        Ok(Self {
            bad_answers: bad_answers::<G>(&files),
            files,
            tests: tests.into_iter().map(Arc::new).collect(),
            given: 0,
            is_a_folder,
            scoring,
            passed_over: listed.passed_over,
        })
    }

    /// The numbers start at 1. None past the last test.
    pub fn trial(&self, number: usize, channel: &Channel) -> Option<Trial> {
        let test = Arc::clone(self.tests.get(number - 1)?);
        Some(Trial::new(test, number, Kind::Given, channel.clone()))
    }
}

fn bad_answers<G: Catalogue>(inputs: &[PathBuf]) -> Vec<String> {
    let mut lines = Vec::new();
    for input in inputs {
        for answer in stored_answers(input) {
            let flaw = match check::<G>(input, &answer) {
                Ok(comparison) if comparison.verdict().is_none() => continue,
                Ok(comparison) => comparison.to_string(),
                Err(error) => format!("{error:#}"),
            };
            lines.push(format!("{}: {flaw}", answer.display()));
        }
    }
    lines
}

fn check<G: Catalogue>(input: &Path, answer: &Path) -> Result<Comparison> {
    let input = Source::open(input)?;
    let answer = Source::open(answer)?;
    Ok(compare::<G>(input, vec![answer])?.remove(0))
}
