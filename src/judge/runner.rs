//! All that searching and shrinking know of the machine.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::compare::Comparison;
use super::diagnosis::Diagnosis;
use super::program::Channel;
use super::usage::{Allowance, Usage};
use super::verdict::Verdict;
use crate::cases::Solved;
use crate::game::{Limits, Size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    /// The build that a judge would run.
    Judge,
    /// The build with checks for undefined behaviour.
    Checked,
}

/// A request for a verdict.
#[derive(Clone)]
pub struct Trial {
    pub test: Arc<Solved>,
    /// The input's place in the search, from 1. A shrunk input has the number of its origin.
    pub number: usize,
    pub build: Build,
    /// Cuts the time limit of its build, for this trial alone.
    pub short_limit: Option<Duration>,
    /// Files for this trial alone, in place of the call's.
    pub channel: Option<Channel>,
}

impl Trial {
    /// For the judge's build.
    pub fn new(test: Solved, number: usize) -> Self {
        Self {
            test: test.into(),
            number,
            build: Build::Judge,
            short_limit: None,
            channel: None,
        }
    }

    /// The same input, under the real limits.
    pub fn in_build(&self, build: Build) -> Self {
        let mut trial = self.clone();
        (trial.build, trial.short_limit) = (build, None);
        trial
    }

    /// The checked build is not held to the statement. Its limits only protect the machine.
    pub fn limits(&self, statement: Limits) -> Limits {
        let Limits { time, memory } = match self.build {
            Build::Judge => statement,
            Build::Checked => Limits {
                time: (10 * statement.time).max(Duration::from_secs(5)),
                memory: Size(2 * statement.memory.0 + Size::mebibytes(1536).0),
            },
        };
        let time = self.short_limit.map_or(time, |short| short.min(time));
        Limits { time, memory }
    }

    pub fn allowance(&self, statement: Limits) -> Allowance {
        Allowance::with_margin(self.limits(statement))
    }
}

/// What came of a trial. Only a run with a verdict keeps what the program wrote.
#[derive(Clone)]
pub struct Run {
    pub trial: Trial,
    pub verdict: Option<Verdict>,
    pub usage: Usage,
    /// The output is compared however the program ended.
    pub comparison: Comparison,
    /// What the checked build said, if it crashed.
    pub diagnosis: Diagnosis,
    /// The start of the output. None if the program did not write its output file.
    pub output: Option<Vec<u8>>,
    /// The two ends of standard error.
    pub errors: Vec<u8>,
}

impl Run {
    /// Requires a verdict.
    pub fn is_silent(&self) -> bool {
        (self.output.as_ref()).is_none_or(|output| output.trim_ascii().is_empty())
    }
}

/// A queue of trials, of which several may run at once.
pub trait Runner {
    fn start(&mut self, trial: Trial);

    /// How many trials were started, and neither finished nor taken back.
    fn unfinished(&self) -> usize;

    /// Waits for the oldest unfinished trial.
    fn finish(&mut self) -> Result<Run>;

    /// Takes back every unfinished trial, and waits for those that are under way.
    fn drain(&mut self) -> Vec<Trial>;

    /// Takes back every unfinished trial, and kills those that are under way.
    fn cancel(&mut self) -> Vec<Trial>;

    /// The time since the runner was made.
    fn elapsed(&self) -> Duration;

    /// Fails with `BrokenTools` if a source's tools can't even run a known program rightly.
    fn try_tools(&mut self) -> Result<()>;
}
