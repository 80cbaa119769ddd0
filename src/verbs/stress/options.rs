//! What a stress test is asked to do.

use std::ffi::OsString;
use std::path::PathBuf;

use num_bigint::BigUint;

use crate::cases::Plan;
use crate::game::{Game, Limits};
use crate::judge::{Channel, FileNames};

/// The most inputs that a search tries, unless it is given a number.
pub const MOST_RUNS: usize = 1000;

pub enum Subject {
    Source(PathBuf),
    Command(Vec<OsString>),
}

pub struct Options {
    pub subject: Subject,
    pub files: Option<FileNames>,
    pub limits: Limits,
    pub jobs: usize,
    pub seed: u64,
    pub max: BigUint,
    /// Without it, the clock may end the search.
    pub runs: Option<usize>,
    pub save: Option<PathBuf>,
    pub replay: Option<PathBuf>,
}

impl Options {
    pub fn plan(&self) -> Plan {
        Plan {
            seed: self.seed,
            max: self.max.clone(),
            size: self.runs.unwrap_or(MOST_RUNS),
        }
    }

    /// The channel that the user has asked for, with `--files` or by leaving it out.
    pub fn channel(&self) -> Channel {
        self.files.clone().map_or(Channel::Streams, Channel::Files)
    }

    /// The files that a judge would offer, if any.
    pub fn judges_files<G: Game>(&self) -> Option<FileNames> {
        if self.files.is_some() {
            return self.files.clone();
        }
        let [input, output] = G::FILES?;
        Some(FileNames::new(input.into(), output.into()))
    }

    /// Whether the checked build may leave inputs out to save time. It may not if the user has
    /// asked for a number of runs, or for one file.
    pub fn may_skip_checks(&self) -> bool {
        self.runs.is_none() && !self.replays_one_file()
    }

    pub fn replays_one_file(&self) -> bool {
        self.replay.as_deref().is_some_and(|path| !path.is_dir())
    }

    /// A replay leaves its failure as it is, unless it has a folder to save a smaller one in.
    pub fn shrinks_and_saves(&self) -> bool {
        self.replay.is_none() || self.save.is_some()
    }
}
