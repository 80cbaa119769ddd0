//! What the runs of the judge's build have shown, apart from the failure that is reported.

use std::time::Duration;

use super::failure::Failure;
use crate::judge::{Build, Run, Trial, Usage};

#[derive(Default)]
pub struct Record {
    /// The most that any run used and passed.
    pub peak: Usage,
    /// The trial that passed with the most memory.
    pub heaviest: Option<Trial>,
    /// The quickest run that passed: about what the program takes to start.
    pub start_up: Option<Duration>,
    /// Whether a right output had two answers on one line.
    pub shares_lines: bool,
    /// How long each time-out took that did not repeat on its input, and was excused.
    pub stray_time_outs: Vec<Duration>,
    /// Whether a time-out has counted, so that the next is no surprise.
    pub(super) expects_time_outs: bool,
    /// A command's failure that came in parallel with other runs, and never alone.
    pub only_in_parallel: Option<Failure>,
}

impl Record {
    pub(super) fn add(&mut self, run: &Run) {
        if run.trial.build != Build::Judge || run.verdict.is_some() {
            return;
        }
        if run.usage.memory >= self.peak.memory {
            self.heaviest = Some(run.trial.clone());
        }
        self.peak = self.peak.max(run.usage);
        let quickest = self.start_up.unwrap_or(Duration::MAX);
        self.start_up = Some(quickest.min(run.usage.wall));
        self.shares_lines |= run.comparison.shares_lines;
    }

    /// One stray time-out may be the machine's. Two suggest that the runs get in each other's way.
    pub fn allows_parallel(&self) -> bool {
        self.only_in_parallel.is_none() && self.stray_time_outs.len() < 2
    }
}
