//! Tests inputs until one fails. A [`Schedule`] keeps the jobs busy, a [`Referee`] decides which
//! failures count, and a [`Record`] keeps what else the runs have shown.

mod failure;
mod record;
mod referee;
mod schedule;

use anyhow::Result;

pub use self::failure::Failure;
pub use self::record::Record;
pub use self::referee::{REPEATS, Referee, Setup};
use self::schedule::Schedule;
pub use self::schedule::Task;
use crate::judge::interrupt::Interrupted;
use crate::judge::{Build, Verdict};

#[derive(Default)]
pub struct Outcome {
    /// How many inputs the judge's build has passed.
    pub passed: usize,
    /// Each with the number of its input, from 1. The first gives the verdict. If that is undefined
    /// behaviour, the judge's build goes on, and may add a second.
    pub failures: Vec<(usize, Failure)>,
    pub was_interrupted: bool,
}

/// `show` is given the outcome so far, before each run.
pub fn test_all(
    referee: &mut Referee,
    tasks: impl Iterator<Item = Result<Task>>,
    mut show: impl FnMut(&Outcome),
) -> Result<Outcome> {
    let (mut outcome, mut schedule) = (Outcome::default(), Schedule::new(tasks));
    let mut test_next = |outcome: &mut Outcome| -> Result<bool> {
        show(outcome);
        let is_checking = referee.can_check() && outcome.failures.is_empty();
        let jobs = referee.jobs(outcome.passed);
        let Some((trial, run)) = schedule.next(referee.runner, jobs, is_checking)? else {
            return Ok(false);
        };
        let number = outcome.passed + usize::from(trial.build == Build::Judge);
        let suspect = referee.note(trial, run);
        let has_given_up_checks = is_checking && !referee.can_check();
        if suspect.is_some() || has_given_up_checks {
            // A command that is killed might leave a lock behind, and so fail its next run.
            let may_kill = referee.setup().is_source;
            schedule.pause(referee.runner, may_kill);
        }
        if let Some(suspect) = suspect
            && let Some(failure) = referee.confirm(suspect, jobs > 1)?
        {
            let goes_on = failure.verdict == Verdict::UndefinedBehaviour;
            outcome.failures.push((number, failure));
            return Ok(goes_on);
        }
        outcome.passed = number;
        Ok(true)
    };
    loop {
        match test_next(&mut outcome) {
            Ok(true) => continue,
            Err(error) if error.is::<Interrupted>() => outcome.was_interrupted = true,
            ended => _ = ended?,
        }
        return Ok(outcome);
    }
}
