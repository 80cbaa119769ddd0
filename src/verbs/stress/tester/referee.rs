//! Decides which failures count. It runs one trial at a time, with nothing else running.

use std::time::Duration;

use anyhow::Result;

use super::failure::Failure;
use super::record::Record;
use crate::game::Limits;
use crate::judge::Verdict::{RuntimeError, UndefinedBehaviour};
use crate::judge::{Build, Run, Runner, Trial, Usage};

/// How often a failure that is quick to run is run again, to see whether it repeats.
pub const REPEATS: usize = 5;
/// Where the judge's build met a limit, the checked one may never end.
const TO_FIND_A_CAUSE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Setup {
    pub limits: Limits,
    pub jobs: usize,
    /// A source runs in scratch folders, so its runs share nothing. A command's may share files.
    pub is_source: bool,
    pub has_checked_build: bool,
}

pub struct Referee<'a> {
    pub(super) runner: &'a mut dyn Runner,
    setup: Setup,
    record: Record,
}

impl<'a> Referee<'a> {
    pub fn new(runner: &'a mut dyn Runner, setup: Setup) -> Self {
        Self {
            runner,
            setup,
            record: Record::default(),
        }
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// How many runs may go at once. The first is alone, to warm the caches for the rest.
    pub(super) fn jobs(&self, passed: usize) -> usize {
        let is_alone = passed == 0 || !self.record.allows_parallel();
        if is_alone { 1 } else { self.setup.jobs }
    }

    /// After a time-out of the checked build, each run would cost as long again and show as little.
    pub(super) fn can_check(&self) -> bool {
        let mut others = self.record.other_checks.iter();
        self.setup.has_checked_build && !others.any(|verdict| verdict.is_time_out())
    }

    /// Adds a run to the record. Returns its failure, which is not yet confirmed.
    pub(super) fn note(&mut self, trial: Trial, run: Run) -> Option<Failure> {
        self.record.add(&trial, &run);
        Failure::of(trial, run)
    }

    /// A time-out must come again. A command that failed in parallel must fail alone too.
    pub(super) fn confirm(&mut self, suspect: Failure, parallel: bool) -> Result<Option<Failure>> {
        let is_time_out = suspect.verdict.is_time_out();
        if suspect.trial.build == Build::Checked {
            return self.confirm_checked(suspect);
        } else if !is_time_out && (self.setup.is_source || !parallel) {
            return Ok(Some(suspect));
        }
        for _ in 0..if is_time_out { 1 } else { REPEATS } {
            match self.try_out(&suspect.trial)?.0 {
                Some(again) if is_time_out => return Ok(Some(again.repeated())),
                Some(again) => return self.confirm(again, false),
                None => {}
            }
        }
        self.record.excuse(suspect);
        Ok(None)
    }

    /// A sanitizer's report counts at once. Without one, the builds must disagree again and again.
    fn confirm_checked(&mut self, mut suspect: Failure) -> Result<Option<Failure>> {
        if suspect.verdict == UndefinedBehaviour {
            return Ok(Some(suspect));
        }
        let mut latest = None;
        for _ in 0..REPEATS {
            latest = match self.try_out(&suspect.trial)?.0 {
                Some(again) if again.trial.build == Build::Checked => Some(again),
                Some(judges) => return self.confirm(judges, false),
                // A stray crash may be the sanitizer's own.
                None if matches!(suspect.verdict, RuntimeError(_)) => return Ok(None),
                // A stray wrong answer is the program's, and could come from either build.
                None => {
                    suspect.trial.build = Build::Judge;
                    return Ok(Some(suspect));
                }
            };
        }
        Ok(latest)
    }

    /// If the checked build goes wrong with no report, the judge's build runs the input too. If
    /// that is right, the failure is undefined behaviour. If not, it is that build's failure.
    pub fn try_out(&mut self, trial: &Trial) -> Result<(Option<Failure>, Usage)> {
        let run = self.run(trial)?;
        let usage = run.usage;
        if trial.build == Build::Judge {
            return Ok((self.note(trial.clone(), run), usage));
        }
        let mut failure = Failure::of(trial.clone(), run);
        if let Some(checked) = &mut failure
            && checked.verdict != UndefinedBehaviour
        {
            checked.verdict = UndefinedBehaviour;
            failure = self.try_out(&trial.in_build(Build::Judge))?.0.or(failure);
        }
        Ok((failure, usage))
    }

    /// Asks the checked build for the cause of a failure of the judge's build.
    pub fn diagnose(&mut self, failure: &mut Failure) -> Result<()> {
        if self.setup.has_checked_build && failure.trial.build == Build::Judge {
            let mut trial = failure.trial.in_build(Build::Checked);
            let may_hang = failure.verdict.is_a_limit() || !self.can_check();
            trial.short_limit = may_hang.then_some(TO_FIND_A_CAUSE);
            let run = self.run(&trial)?;
            failure.cause = match (failure.verdict, run.verdict) {
                // Both may have met an `assert` of the program's own.
                (RuntimeError(_), Some(RuntimeError(_))) => None,
                (_, Some(UndefinedBehaviour | RuntimeError(_))) => Some(run.finding),
                _ => None,
            };
        }
        Ok(())
    }

    fn run(&mut self, trial: &Trial) -> Result<Run> {
        self.runner.start(trial.clone());
        self.runner.finish()
    }
}
