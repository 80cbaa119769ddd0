//! Reads the user's own inputs, and the answers that are stored beside them.

use std::path::Path;

use anyhow::Result;

use super::bookmark::Bookmark;
use super::score::Scoring;
use crate::cases::{Catalogue, StoredTest, TestFiles, stored_answers};
use crate::game::Game;
use crate::input::Source;
use crate::judge::{Channel, Comparison, Trial, compare};

pub struct Replay {
    /// In the order in which they run.
    pub tests: Vec<StoredTest>,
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
        let mut tests = Vec::new();
        for file in listed.inputs {
            tests.push(StoredTest::validate::<G>(file)?);
        }
        tests.sort_by_key(|test| test.subtask);
        let is_a_folder = path.is_dir();
        let scoring = if is_a_folder {
            Scoring::of_a_folder::<G>(&tests)
        } else {
            Scoring::None
        };
        Ok(Self {
            bad_answers: bad_answers::<G>(&tests),
            tests,
            given: 0,
            is_a_folder,
            scoring,
            passed_over: listed.passed_over,
        })
    }

    /// The numbers start at 1. None past the last test.
    pub fn trial<G: Game>(&self, number: usize, channel: &Channel) -> Result<Option<Trial>> {
        if number > self.tests.len() {
            return Ok(None);
        }
        Ok(Some(self.bookmark(number, channel).open::<G>()?))
    }

    pub fn bookmark(&self, number: usize, channel: &Channel) -> Bookmark {
        Bookmark::Stored {
            test: self.tests[number - 1].clone(),
            number,
            channel: channel.clone(),
        }
    }

    pub fn ensure_unchanged(&self) -> Result<()> {
        self.tests.iter().try_for_each(StoredTest::ensure_unchanged)
    }
}

fn bad_answers<G: Catalogue>(tests: &[StoredTest]) -> Vec<String> {
    let mut lines = Vec::new();
    for test in tests {
        for answer in stored_answers(&test.path) {
            let flaw = match check::<G>(&test.path, &answer) {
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
    compare::<G>(input, answer)
}
