//! Counts the tests of a folder that pass, which takes the replay on past its first failure.

use std::fmt;

use anyhow::Result;

use super::findings::{Findings, Rival};
use super::progress::Progress;
use super::replay::Replay;
use super::score::Scoring;
use super::tester::{Attempt, Failure, Referee};
use crate::game::Game;
use crate::judge::Trial;

/// The tests that are neither passed nor failed were not run.
pub struct Count {
    total: usize,
    passed: usize,
    failed: usize,
}

impl Count {
    pub fn of(attempt: &Attempt, folder: &Replay) -> Self {
        let first = usize::from(attempt.judges_first().is_some());
        Self {
            total: folder.tests.len(),
            passed: attempt.all_passed(),
            failed: first + attempt.rest.failed,
        }
    }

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

/// Counts on the channel that stands, and then on its rival if that may give better marks.
pub fn count_both<G: Game>(
    referee: &mut Referee,
    folder: &Replay,
    findings: &mut Findings,
    progress: &mut Progress,
) -> Result<()> {
    count_the_rest::<G>(referee, folder, &mut findings.attempt, progress)?;
    if let Some(rival) = &mut findings.rival
        && may_count_more(rival, &findings.attempt, &folder.scoring)
    {
        // These runs must stay out of the record that the report speaks of.
        let mut referee = Referee::new(referee.runner, referee.setup);
        count_the_rest::<G>(&mut referee, folder, &mut rival.attempt, progress)?;
    }
    Ok(())
}

fn may_count_more(rival: &Rival, standing: &Attempt, scoring: &Scoring) -> bool {
    let has_the_points = rival.attempt.points(scoring) >= standing.points(scoring);
    // A program that has passed no small input anywhere may yet pass large ones on either channel.
    let is_in_doubt = rival.may_be_used && !standing.is_proven && !hangs_blindly(&rival.attempt);
    has_the_points && (rival.attempt.has_answered() || is_in_doubt)
}

/// A program that hangs with no sign of having read its input is likely to do so on every test,
/// which would cost a time limit each.
fn hangs_blindly(attempt: &Attempt) -> bool {
    let is_blind = |failure: &Failure| failure.run.has_timed_out() && !failure.run.has_read_stdin;
    attempt.judges_first().is_some_and(is_blind)
}

/// Runs the tests that the `attempt` has not judged yet, and adds each to it.
fn count_the_rest<G: Game>(
    referee: &mut Referee,
    folder: &Replay,
    attempt: &mut Attempt,
    progress: &mut Progress,
) -> Result<()> {
    let channel = attempt.channel.clone();
    let mut given = Count::of(attempt, folder).judged();
    let mut more = || {
        given += 1;
        Ok(folder.trial::<G>(given, &channel)?.map(without_margin))
    };
    let mut has_just_failed = true;
    loop {
        let count = Count::of(attempt, folder);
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
            attempt.rest.failed += 1;
        } else {
            attempt.rest.passed += 1;
        }
    }
}

/// These tests are never shrunk, so a time-out need cost no more than the limit.
fn without_margin(mut trial: Trial) -> Trial {
    trial.has_margin = false;
    trial
}
