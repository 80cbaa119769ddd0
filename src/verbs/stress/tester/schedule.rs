//! Runs trials side by side, but gives their results in order, so that any number of jobs leads to
//! the same failure.

use std::collections::VecDeque;

use anyhow::Result;

use crate::judge::{Run, Runner, Trial};

/// Enough trials wait for each job that one long run leaves no other job idle.
const QUEUED_PER_JOB: usize = 8;
/// Fewer wait if they are large, to save memory. This is a little more than the largest input has.
const NUMBERS_PER_JOB: usize = 110_000;

#[derive(Default)]
pub struct Schedule {
    /// The trials that the runner has not been given yet.
    waiting: VecDeque<Trial>,
    /// How many numbers the inputs of the unfinished trials have in all.
    numbers_started: usize,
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
        loop {
            // One input is made ahead of its turn, while those before it run.
            if self.waiting.is_empty() {
                self.waiting.extend(more()?);
            }
            if self.has_room(runner, jobs)
                && let Some(trial) = self.waiting.pop_front()
            {
                self.numbers_started += trial.test.batch.numbers().count();
                runner.start(trial);
            } else if runner.unfinished() > 0 {
                let run = runner.finish()?;
                self.numbers_started -= run.trial.test.batch.numbers().count();
                return Ok(Some(run));
            } else {
                return Ok(None);
            }
        }
    }

    fn has_room(&self, runner: &dyn Runner, jobs: usize) -> bool {
        let most = if jobs > 1 { QUEUED_PER_JOB * jobs } else { 1 };
        runner.unfinished() < most && self.numbers_started < NUMBERS_PER_JOB * jobs
    }

    /// Returns once nothing runs. The trials that were started go back to wait.
    pub fn pause(&mut self, runner: &mut dyn Runner, may_kill: bool) {
        let started = if may_kill {
            runner.cancel()
        } else {
            runner.drain()
        };
        self.numbers_started = 0;
        for trial in started.into_iter().rev() {
            self.waiting.push_front(trial);
        }
    }
}
