//! A test that stays in the user's file, and is read when its turn comes.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use derive_more::Display;

use super::{Batch, Case, Catalogue, Solved, subtask_for};
use crate::bignum::Natural;
use crate::game::Game;
use crate::input::{Framing, Numbers, Reader, Source, Strictness};

/// No verdict would be true of the tests as they were, or as they are.
#[derive(Debug, Display)]
#[display("{} changed or vanished during the replay; try again", _0.display())]
pub struct ChangedTest(PathBuf);

/// A file that is within the statement's limits, however it is spelt.
#[derive(Clone)]
pub struct StoredTest {
    pub path: PathBuf,
    /// An index, from 0.
    pub subtask: usize,
    stamp: Stamp,
}

/// What a write to a file changes.
#[derive(Clone, PartialEq)]
struct Stamp {
    length: u64,
    modified: SystemTime,
}

impl Stamp {
    /// None if there is no regular file. A device or a pipe might never end.
    fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok().filter(|file| file.is_file())?;
        Some(Self {
            length: file.len(),
            modified: file.modified().ok()?,
        })
    }
}

impl StoredTest {
    /// Reads the file through, and keeps none of its numbers.
    pub fn validate<G: Catalogue>(path: PathBuf) -> Result<Self> {
        let stamp =
            Stamp::of(&path).with_context(|| format!("{} is not a file", path.display()))?;
        let mut reader = reader::<G>(&path)?;
        let mut largest = Natural::ZERO;
        while reader.next_case()? {
            while let Some(number) = reader.next()? {
                largest = largest.max(number);
            }
        }
        Ok(Self {
            path,
            subtask: subtask_for::<G>(&largest.to_biguint()),
            stamp,
        })
    }

    /// The test, spelt as a judge would. Fails with [`ChangedTest`] if it is another by now.
    pub fn read<G: Game>(&self) -> Result<Solved> {
        self.ensure_unchanged()?;
        let batch = read_batch::<G>(&self.path);
        // A change may have come during the reading, and is then the cause of any error.
        self.ensure_unchanged()?;
        Solved::of_valid::<G>(batch?)
    }

    pub fn ensure_unchanged(&self) -> Result<()> {
        let is_unchanged = Stamp::of(&self.path).is_some_and(|now| now == self.stamp);
        ensure!(is_unchanged, ChangedTest(self.path.clone()));
        Ok(())
    }
}

fn read_batch<G: Game>(path: &Path) -> Result<Batch> {
    let mut reader = reader::<G>(path)?;
    let mut cases = Vec::new();
    while reader.next_case()? {
        let mut numbers = Vec::new();
        while let Some(number) = reader.next()? {
            numbers.push(number.to_biguint());
        }
        cases.push(Case(numbers));
    }
    Ok(Batch { cases })
}

fn reader<G: Game>(path: &Path) -> Result<Reader<'static>> {
    let source = Source::open(path)?;
    Reader::new(source, G::FORMAT, Framing::Counts, Strictness::WithinLimits)
}
