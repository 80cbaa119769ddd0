//! Reads the user's own inputs, and the answers that are stored beside them.

use std::path::{Path, PathBuf};
use std::vec;

use anyhow::Result;

use super::score::Scoring;
use crate::cases::{Catalogue, Solved, TestFiles, stored_answers, subtask_of};
use crate::input::Source;
use crate::judge::compare;

pub struct Replay {
    /// In the order in which they run.
    pub files: Vec<PathBuf>,
    pub tests: vec::IntoIter<Solved>,
    pub scoring: Scoring,
    pub passed_over: Option<String>,
    /// A line for each stored answer that is not right.
    pub bad_answers: Vec<String>,
}

impl Replay {
    /// One file, or the inputs of a folder: by subtask, and within that by name.
    pub fn load<G: Catalogue>(path: &Path) -> Result<Self> {
        let listed = TestFiles::at(path)?;
        let read = |file: PathBuf| Solved::from_file::<G>(&file).map(|test| (file, test));
        let mut tests = (listed.inputs.into_iter().map(read)).collect::<Result<Vec<_>>>()?;
        tests.sort_by_cached_key(|(_, test)| subtask_of::<G>(&test.batch));
        let (files, tests): (Vec<_>, Vec<_>) = tests.into_iter().unzip();
        let mut bad_answers = Vec::new();
        for file in &files {
            for answer in stored_answers(file) {
                let flaw = flaw_of::<G>(file, &answer).unwrap_or_else(|it| Some(format!("{it:#}")));
                bad_answers.extend(flaw.map(|flaw| format!("{}: {flaw}", answer.display())));
            }
        }
        Ok(Self {
            files,
            scoring: Scoring::of_files::<G>(&tests),
            tests: tests.into_iter(),
            passed_over: listed.passed_over,
            bad_answers,
        })
    }
}

/// What `check` would say, unless that is `ok`.
fn flaw_of<G: Catalogue>(input: &Path, answer: &Path) -> Result<Option<String>> {
    let comparison = compare::<G>(Source::open(input)?, vec![Source::open(answer)?])?.remove(0);
    Ok(comparison.verdict().map(|_| comparison.to_string()))
}
