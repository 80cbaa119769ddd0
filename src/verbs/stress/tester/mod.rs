//! Tests inputs until one fails. A [`Schedule`] keeps the jobs busy, a [`Referee`] decides which
//! failures count, a [`Record`] keeps what else the runs have shown, and [`Checks`] decides what
//! the checked build runs.

mod checks;
mod failure;
mod record;
mod referee;
mod schedule;

use std::time::Duration;

use anyhow::Result;

pub use self::checks::Checks;
pub use self::failure::{Evidence, Failure};
pub use self::record::Record;
pub use self::referee::{Referee, repeats_for};
use self::schedule::Schedule;
use super::progress::Progress;
use crate::cases::{Kind, Solved};
use crate::game::Limits;
use crate::judge::{Build, BuildLog, Trial};

pub struct Setup {
    pub limits: Limits,
    pub jobs: usize,
    /// None for a command.
    pub build_log: Option<BuildLog>,
    pub time_to_prepare: Duration,
}

impl Setup {
    /// A source runs in scratch folders, so its runs share nothing. A command's may share files.
    pub fn is_source(&self) -> bool {
        self.build_log.is_some()
    }

    pub fn has_checked_build(&self) -> bool {
        (self.build_log.as_ref()).is_some_and(|log| log.checked_command.is_some())
    }
}

pub struct Task {
    pub test: Solved,
    pub kind: Kind,
    /// Whether the checked build should run it too.
    pub is_checked: bool,
}

/// A source of inputs. `spent` is how long the testing has taken.
pub trait Tasks {
    /// Once it gives None, it always does.
    fn next(&mut self, spent: Duration) -> Result<Option<Task>>;

    /// How many inputs there will be in all, as far as can be told.
    fn foreseen(&self, passed: usize, spent: Duration) -> usize;
}

pub struct Outcome {
    /// How many inputs the judge's build has passed.
    pub passed: usize,
    /// After undefined behaviour the judge's build goes on, and may add a second failure.
    pub failures: Vec<Failure>,
    pub checks: Checks,
}

/// However it ends, `outcome` has all that was found, and nothing is left running.
pub fn test_all(
    referee: &mut Referee,
    outcome: &mut Outcome,
    tasks: &mut dyn Tasks,
    progress: &mut Progress,
) -> Result<()> {
    let mut tester = Tester {
        referee,
        outcome,
        tasks,
        progress,
        schedule: Schedule::default(),
        made: 0,
    };
    let result = tester.run();
    referee.runner.cancel();
    result
}

struct Tester<'a, 'r> {
    referee: &'a mut Referee<'r>,
    outcome: &'a mut Outcome,
    tasks: &'a mut dyn Tasks,
    progress: &'a mut Progress,
    schedule: Schedule,
    /// How many tasks have been taken.
    made: usize,
}

impl Tester<'_, '_> {
    fn run(&mut self) -> Result<()> {
        while self.test_next()? {}
        if self.outcome.failures.is_empty() {
            self.schedule.add(self.outcome.checks.catch_up());
            while self.test_next()? {}
        }
        Ok(())
    }

    /// Returns whether to go on.
    fn test_next(&mut self) -> Result<bool> {
        let (setup, record) = (self.referee.setup, self.referee.record());
        // The first run is alone, to warm the caches for the rest.
        let is_alone = self.outcome.passed == 0 || !record.allows_parallel();
        let jobs = if is_alone { 1 } else { setup.jobs };
        // A stray time-out must not use up the time in which the next one would show.
        let spent = (self.referee.elapsed()).saturating_sub(record.stray_time_outs.iter().sum());
        self.show_progress(spent);

        let checks = &mut self.outcome.checks;
        let more = || {
            let Some(Task {
                test,
                kind,
                is_checked,
            }) = self.tasks.next(spent)?
            else {
                return Ok(Vec::new());
            };
            self.made += 1;
            let judges = Trial::new(test, self.made);
            let is_checked = is_checked && setup.has_checked_build();
            let checked = is_checked.then(|| checks.request(kind, &judges)).flatten();
            Ok([judges].into_iter().chain(checked).collect())
        };
        let Some(run) = self.schedule.next(self.referee.runner, jobs, more)? else {
            return Ok(false);
        };

        let (number, build) = (run.trial.number, run.trial.build);
        if build == Build::Checked && !checks.note(&run) {
            self.stop_checked_trials();
        }
        if let Some(unconfirmed) = self.referee.note(run) {
            // A command that is killed might leave a lock behind, and so fail its next run.
            self.schedule.pause(self.referee.runner, setup.is_source());
            if let Some(failure) = self.referee.confirm(unconfirmed, jobs > 1)? {
                let goes_on = !failure.is_the_judges();
                self.outcome.failures.push(failure);
                self.outcome.checks.end();
                self.stop_checked_trials();
                return Ok(goes_on);
            }
        }
        if build == Build::Judge {
            self.outcome.passed = number;
        }
        Ok(true)
    }

    fn stop_checked_trials(&mut self) {
        self.schedule.pause(self.referee.runner, true);
        self.schedule.drop_checked_trials();
    }

    fn show_progress(&mut self, spent: Duration) {
        let Outcome {
            passed,
            failures,
            checks,
        } = &self.outcome;
        let total = self.tasks.foreseen(*passed, spent);
        let done = *passed as f64 / total as f64;
        let bar = &mut *self.progress;
        match (failures.first(), checks.progress()) {
            (Some(failure), _) => bar.after_failure(failure.verdict(), "testing", done),
            (None, Some(done)) => bar.show("looking for undefined behaviour", done, ""),
            (None, None) => bar.show("testing", done, &format!("{passed}/{total}")),
        }
    }
}
