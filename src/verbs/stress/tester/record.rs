//! What the runs have shown, apart from a failure.

use std::time::Duration;

use super::failure::Failure;
use crate::judge::{Build, Run, Trial, Usage, Verdict};

#[derive(Clone, Default)]
pub struct Record {
    /// The most that any run used and passed.
    pub peak: Usage,
    /// The quickest run that passed: about what the program takes to start.
    pub start_up: Option<Duration>,
    /// Whether a right output had two answers on one line.
    pub shares_lines: bool,
    pub unrepeated_time_outs: usize,
    /// A command's failure that came in parallel with other runs, and never alone.
    pub only_in_parallel: Option<Failure>,
    pub clean_checks: usize,
    /// How each of the other checked runs ended.
    pub other_checks: Vec<Verdict>,
}

impl Record {
    pub(super) fn add(&mut self, trial: &Trial, run: &Run) {
        match (trial.build, run.verdict) {
            (Build::Judge, None) => {
                self.peak = self.peak.max(run.usage);
                self.start_up = Some(run.usage.wall.min(self.start_up.unwrap_or(Duration::MAX)));
                self.shares_lines |= run.comparison.shares_lines;
            }
            (Build::Judge, Some(_)) => {}
            (Build::Checked, None) => self.clean_checks += 1,
            (Build::Checked, Some(verdict)) => self.other_checks.push(verdict),
        }
    }

    /// Notes a failure that did not come again, and so does not count.
    pub(super) fn excuse(&mut self, failure: Failure) {
        if failure.verdict.is_time_out() {
            self.unrepeated_time_outs += 1;
        } else {
            self.only_in_parallel = Some(failure);
        }
    }

    /// One stray time-out may be the machine's. More suggest that the runs get in each other's way.
    pub fn allows_parallel(&self) -> bool {
        self.only_in_parallel.is_none() && self.unrepeated_time_outs < 2
    }
}
