//! Runs trials side by side, but gives their results in order, so that any number of jobs leads to
//! the same failure.

use std::collections::VecDeque;
use std::iter::Fuse;

use anyhow::Result;

use crate::cases::Solved;
use crate::judge::{Build, Run, Runner, Trial};

/// Enough trials wait for each job that one long run leaves no other job idle.
const QUEUED_PER_JOB: usize = 8;

pub struct Task {
    pub test: Solved,
    /// Whether the checked build runs it too, after the judge's.
    pub is_checked: bool,
}

pub struct Schedule<I> {
    tasks: Fuse<I>,
    waiting: VecDeque<Trial>,
    started: VecDeque<Trial>,
}

impl<I: Iterator<Item = Result<Task>>> Schedule<I> {
    pub fn new(tasks: I) -> Self {
        Self {
            tasks: tasks.fuse(),
            waiting: VecDeque::new(),
            started: VecDeque::new(),
        }
    }

    /// Starts enough trials for the jobs, and waits for the oldest. Unless `is_checking`, it starts
    /// only the judge's build.
    pub fn next(
        &mut self,
        runner: &mut dyn Runner,
        jobs: usize,
        is_checking: bool,
    ) -> Result<Option<(Trial, Run)>> {
        let room = if jobs > 1 { QUEUED_PER_JOB * jobs } else { 1 };
        loop {
            // One task is made ahead of its turn, while those before it run.
            if self.waiting.is_empty()
                && let Some(Task { test, is_checked }) = self.tasks.next().transpose()?
            {
                let trial = Trial::new(test);
                let checked = is_checked.then(|| trial.in_build(Build::Checked));
                self.waiting.extend([trial].into_iter().chain(checked));
            }
            if self.started.len() >= room || self.waiting.is_empty() {
                let oldest = self.started.pop_front();
                return oldest.map(|it| Ok((it, runner.finish()?))).transpose();
            }
            let is_wanted = |it: &Trial| it.build == Build::Judge || is_checking;
            if let Some(trial) = self.waiting.pop_front().filter(is_wanted) {
                runner.start(trial.clone());
                self.started.push_back(trial);
            }
        }
    }

    /// Returns once nothing runs. What had been started will be started again.
    pub fn pause(&mut self, runner: &mut dyn Runner, may_kill: bool) {
        if may_kill {
            runner.cancel();
        } else {
            runner.drain();
        }
        while let Some(trial) = self.started.pop_back() {
            self.waiting.push_front(trial);
        }
    }
}
