//! All that searching and shrinking know of the machine.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::compare::Mistake;
use super::usage::{Allowance, Usage};
use super::verdict::Verdict;
use crate::cases::Solved;
use crate::game::{Limits, Size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    /// The one that a judge would run.
    Judge,
    /// The one with checks for undefined behaviour.
    Checked,
}

/// A request for a verdict.
#[derive(Clone)]
pub struct Trial {
    pub test: Arc<Solved>,
    pub build: Build,
    /// A time limit below the real one, for a quick look.
    pub short_limit: Option<Duration>,
}

impl Trial {
    pub fn new(test: impl Into<Arc<Solved>>, build: Build) -> Self {
        Self {
            test: test.into(),
            build,
            short_limit: None,
        }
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
        let time = self.short_limit.unwrap_or(time);
        Limits { time, memory }
    }

    pub fn allowance(&self, statement: Limits) -> Allowance {
        Allowance::with_margin(self.limits(statement))
    }

    /// The verdict of a run, if it counts against the program. Of the checked build's, only a
    /// finding does.
    pub fn fault<'a>(&self, run: &'a Run) -> Option<&'a Verdict> {
        let is_finding = |verdict: &Verdict| matches!(verdict, Verdict::UndefinedBehaviour(_));
        (run.verdict.as_ref()).filter(|verdict| self.build == Build::Judge || is_finding(verdict))
    }
}

/// What came of a trial. Only a run with a verdict keeps what the program wrote.
#[derive(Clone, Default)]
pub struct Run {
    pub verdict: Option<Verdict>,
    pub usage: Usage,
    /// The first one in the output, however the program ended.
    pub mistake: Option<Mistake>,
    /// The start of the output. None if the program did not write its output file.
    pub output: Option<Vec<u8>>,
    /// The two ends of standard error.
    pub errors: Vec<u8>,
}

/// A queue of trials, of which several may run at once.
pub trait Runner {
    fn start(&mut self, trial: Trial);

    /// Waits for the oldest trial.
    fn finish(&mut self) -> Result<Run>;

    /// Forgets every trial, and returns once nothing runs.
    fn drain(&mut self);

    /// Requires an empty queue.
    fn run(&mut self, trial: &Trial) -> Result<Run> {
        self.start(trial.clone());
        self.finish()
    }
}
