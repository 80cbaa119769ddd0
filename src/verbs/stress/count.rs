//! Counts the tests of a folder that pass, which takes the replay on past its first failure.

use std::fmt;

use anyhow::Result;

use super::progress::Progress;
use super::replay::Replay;
use super::tester::{Failure, Referee};

/// Each costs a time limit.
const MOST_TIME_OUTS: usize = 5;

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
pub fn count_the_rest(
    referee: &mut Referee,
    replay: &Replay,
    first: &Failure,
    count: &mut Count,
    progress: &mut Progress,
) -> Result<()> {
    let channel = &first.run.trial.channel;
    let numbers = count.judged() + 1..;
    let mut trials = numbers.map_while(|number| replay.trial(number, channel));
    let mut time_outs = usize::from(first.run.has_timed_out());
    let mut last_failure = Some(first.clone());
    while time_outs < MOST_TIME_OUTS {
        progress.show_count("counting", count.judged(), count.total);
        referee.expects_time_outs = time_outs > 0;
        let jobs = jobs_after(last_failure.as_ref(), referee);

        let mut failures = Vec::new();
        let run = referee.next(jobs, || Ok(trials.next()), &mut failures)?;
        if run.is_none() {
            break;
        }
        last_failure = failures.pop();
        match &last_failure {
            None => count.passed += 1,
            Some(failure) => {
                count.failed += 1;
                time_outs += usize::from(failure.run.has_timed_out());
            }
        }
    }
    referee.drop_the_rest();
    Ok(())
}

/// Failures come in stretches. If the next one would have to be repeated alone, it is quicker to
/// run it alone at once.
fn jobs_after(failure: Option<&Failure>, referee: &Referee) -> usize {
    match failure {
        Some(failure) if failure.run.has_timed_out() || !referee.setup.is_source() => 1,
        _ => referee.allowed_jobs(),
    }
}
