//! Reads the user's own inputs, and the answers that are stored beside them.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, vec};

use anyhow::{Context, Result, ensure};

use super::score::Scoring;
use super::tester::{Task, Tasks};
use crate::cases::{Catalogue, Kind, Solved, subtask_of};
use crate::input::Source;
use crate::judge::compare;

pub struct Replay {
    /// In the order in which they run.
    pub files: Vec<PathBuf>,
    tests: vec::IntoIter<Solved>,
    pub scoring: Scoring,
    /// A line for each stored answer that is not right.
    pub bad_answers: Vec<String>,
}

impl Replay {
    /// One file, or every `.in` file of a folder: by subtask, and within that by name.
    pub fn load<G: Catalogue>(path: &Path) -> Result<Self> {
        let files = if path.is_dir() {
            inputs_in(path)?
        } else {
            vec![path.into()]
        };
        let read = |file: PathBuf| Solved::from_file::<G>(&file).map(|test| (file, test));
        let mut tests = files.into_iter().map(read).collect::<Result<Vec<_>>>()?;
        tests.sort_by_cached_key(|(_, test)| subtask_of::<G>(&test.batch));
        let bad_answers = tests.iter().filter_map(|(file, _)| {
            let answer = stored_answer(file)?;
            let flaw =
                flaw_of::<G>(file, &answer).unwrap_or_else(|error| Some(format!("{error:#}")))?;
            Some(format!("{}: {flaw}", answer.display()))
        });
        let bad_answers = bad_answers.collect();
        let (files, tests): (_, Vec<_>) = tests.into_iter().unzip();
        Ok(Self {
            files,
            scoring: Scoring::of_files::<G>(&tests),
            tests: tests.into_iter(),
            bad_answers,
        })
    }
}

impl Tasks for Replay {
    fn next(&mut self, _spent: Duration) -> Result<Option<Task>> {
        Ok(self.tests.next().map(|test| Task {
            test,
            kind: Kind::Other,
            is_checked: true,
        }))
    }

    fn foreseen(&self, _passed: usize, _spent: Duration) -> usize {
        self.files.len()
    }
}

fn is_input(file: &Path) -> bool {
    file.extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("in"))
}

fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let name = folder.display();
    let list = fs::read_dir(folder).and_then(|list| list.map(|file| Ok(file?.path())).collect());
    let mut files: Vec<_> = list.with_context(|| format!("can't read the folder {name}"))?;
    files.retain(|file| is_input(file));
    files.sort();
    ensure!(!files.is_empty(), "the folder {name} has no .in file");
    Ok(files)
}

fn stored_answer(input: &Path) -> Option<PathBuf> {
    let mut names = ["out", "OUT"]
        .map(|end| input.with_extension(end))
        .into_iter();
    names.find(|name| is_input(input) && name.is_file())
}

/// What `check` would say, unless that is `ok`.
fn flaw_of<G: Catalogue>(input: &Path, answer: &Path) -> Result<Option<String>> {
    let comparison = compare::<G>(Source::open(input)?, vec![Source::open(answer)?])?.remove(0);
    Ok(comparison.verdict().map(|_| comparison.to_string()))
}
