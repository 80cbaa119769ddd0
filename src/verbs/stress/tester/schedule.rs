//! Runs trials side by side, but gives their results in order, so that any number of jobs leads to
//! the same failure.

use std::collections::VecDeque;

use anyhow::Result;

use crate::judge::{Run, Runner, Trial};

/// Enough trials wait for each job that one long run leaves no other job idle.
const QUEUED_PER_JOB: usize = 8;

#[derive(Default)]
pub struct Schedule {
    /// The trials that the runner has not been given yet.
    waiting: VecDeque<Trial>,
}

impl Schedule {
    pub fn push(&mut self, trial: Trial) {
        self.waiting.push_back(trial);
    }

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
            if self.waiting.is_empty() {
                self.waiting.extend(more()?);
            }
            if runner.unfinished() < room
                && let Some(trial) = self.waiting.pop_front()
            {
                runner.start(trial);
            } else if runner.unfinished() > 0 {
                return Ok(Some(runner.finish()?));
            } else {
                return Ok(None);
            }
        }
    }

    /// Returns once nothing runs. The trials that were started go back to wait.
    pub fn pause(&mut self, runner: &mut dyn Runner, may_kill: bool) {
        let started = if may_kill {
            runner.cancel()
        } else {
            runner.drain()
        };
        for trial in started.into_iter().rev() {
            self.waiting.push_front(trial);
        }
    }
}
