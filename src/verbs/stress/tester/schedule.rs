//! Runs trials side by side, but gives their results in order, so that any number of jobs leads to
//! the same failure.

use std::collections::VecDeque;

use anyhow::Result;

use crate::judge::{Run, Runner, Trial};

/// Enough trials wait for each job that one long run leaves no other job idle.
const QUEUED_PER_JOB: usize = 8;

/// The trials that the runner has not been given yet.
#[derive(Default)]
pub struct Schedule(VecDeque<Trial>);

impl Schedule {
    /// Starts enough trials for the jobs, and waits for the oldest. `more` is asked for a trial
    /// whenever none is waiting.
    pub fn next(
        &mut self,
        runner: &mut dyn Runner,
        jobs: usize,
        mut more: impl FnMut() -> Result<Option<Trial>>,
    ) -> Result<Option<Run>> {
        let room = if jobs > 1 { QUEUED_PER_JOB * jobs } else { 1 };
        loop {
            // One input is made ahead of its turn, while those before it run.
            if self.0.is_empty() {
                self.0.extend(more()?);
            }
            if runner.unfinished() < room
                && let Some(trial) = self.0.pop_front()
            {
                runner.start(trial);
            } else {
                return (runner.unfinished() > 0)
                    .then(|| runner.finish())
                    .transpose();
            }
        }
    }

    /// Returns once nothing runs. The trials that were started go back to wait.
    pub fn pause(&mut self, runner: &mut dyn Runner, may_kill: bool) {
        let started = match may_kill {
            true => runner.cancel(),
            false => runner.drain(),
        };
        self.0 = started.into_iter().chain(self.0.drain(..)).collect();
    }
}
