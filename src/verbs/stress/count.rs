//! Counts the tests of a folder that pass, which takes the replay on past its first failure.

use std::fmt;

use anyhow::Result;

use super::progress::Progress;
use super::replay::Replay;
use super::tester::{Failure, Referee};
use crate::game::Game;
use crate::judge::Trial;

/// The tests that are neither passed nor failed were not run.
#[derive(Clone, Copy)]
pub struct Count {
    pub total: usize,
    pub passed: usize,
    pub failed: usize,
}

impl Count {
    fn judged(&self) -> usize {
        self.passed + self.failed
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Tests: {} of {} pass", self.passed, self.total)?;
        match self.total - self.judged() {
            0 => Ok(()),
            1 => write!(f, ", and 1 was not run"),
            left => write!(f, ", and {left} were not run"),
        }
    }
}

/// Runs the tests that follow the `first` failure, on its channel, and adds each to the `count`.
pub fn count_the_rest<G: Game>(
    referee: &mut Referee,
    replay: &Replay,
    first: &Failure,
    count: &mut Count,
    progress: &mut Progress,
) -> Result<()> {
    let channel = &first.run.trial.channel;
    let mut given = count.judged();
    let mut more = || {
        given += 1;
        Ok(replay.trial::<G>(given, channel)?.map(without_margin))
    };
    let mut has_just_failed = true;
    loop {
        progress.show_counting(count.judged(), count.total);
        // Failures come in stretches, and a command's would have to be repeated alone.
        let jobs = if has_just_failed && !referee.setup.is_source() {
            1
        } else {
            referee.allowed_jobs()
        };
        let mut failures = Vec::new();
        if referee.next(jobs, &mut more, &mut failures)?.is_none() {
            return Ok(());
        }
        has_just_failed = !failures.is_empty();
        if has_just_failed {
            count.failed += 1;
        } else {
            count.passed += 1;
        }
    }
}

/// These tests are never shrunk, so a time-out need cost no more than the limit.
fn without_margin(mut trial: Trial) -> Trial {
    trial.has_margin = false;
    trial
}
