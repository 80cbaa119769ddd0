//! Tests inputs until one fails: first in the judge's build, then in the checked one.
//!
//! A [`Schedule`] keeps the jobs busy, a [`Referee`] decides which failures count, a [`Record`]
//! keeps what else the runs have shown, and a [`Shortlist`] decides what the checked build runs.

mod failure;
mod record;
mod referee;
mod schedule;
mod shortlist;

use anyhow::Result;
use derive_more::Constructor;

pub use self::failure::Failure;
pub use self::record::Record;
pub use self::referee::{Referee, Setup, repeats_for};
use self::schedule::Schedule;
use self::shortlist::Shortlist;
use super::inputs::Inputs;
use super::progress::Progress;
use crate::cases::Catalogue;
use crate::judge::{Run, Trial, Verdict};

/// What came of the checked build's search, if it found no failure.
#[derive(Default)]
pub struct CheckedRuns {
    pub clean: usize,
    /// How each run ended that was not clean.
    pub inconclusive: Vec<Verdict>,
    /// How many inputs were meant to be checked, and were not.
    pub skipped: usize,
}

#[derive(Constructor)]
pub struct Tester<'a, 'r> {
    referee: &'a mut Referee<'r>,
    failures: &'a mut Vec<Failure>,
    progress: &'a mut Progress,
}

impl Tester<'_, '_> {
    pub fn has_failure(&self) -> bool {
        !self.failures.is_empty()
    }

    /// Searches with the judge's build, and notes the inputs that the checked build should get.
    pub fn search<G: Catalogue>(
        &mut self,
        inputs: &mut Inputs,
        passed: &mut usize,
    ) -> Result<Shortlist> {
        let (setup, mut shortlist, mut made) = (self.referee.setup, Shortlist::default(), 0);
        let schedule = &mut Schedule::default();
        loop {
            let Referee { runner, record, .. } = &self.referee;
            // The first run is alone, to warm the caches for the rest.
            let is_alone = *passed == 0 || !record.allows_parallel();
            // A stray time-out must not use up the time in which the next one would show.
            let spent = (runner.elapsed()).saturating_sub(record.stray_time_outs.iter().sum());
            let total = inputs.foreseen(*passed, spent);
            let done = *passed as f64 / total as f64;
            (self.progress).show("testing", done, &format!("{passed}/{total}"));

            let more = || {
                let Some((kind, test)) = inputs.next::<G>(spent)? else {
                    return Ok(None);
                };
                made += 1;
                let trial = Trial::new(test, made);
                if setup.has_checked_build() {
                    shortlist.offer::<G>(kind, &trial);
                }
                Ok(Some(trial))
            };
            match self.next(schedule, if is_alone { 1 } else { setup.jobs }, more)? {
                Some(run) => *passed = run.trial.number,
                None => return Ok(shortlist),
            }
        }
    }

    /// Searches with the checked build.
    pub fn check(&mut self, list: Shortlist, may_skip: bool, runs: &mut CheckedRuns) -> Result<()> {
        let (setup, total) = (self.referee.setup, list.len());
        runs.skipped = total;
        let (mut queue, schedule) = (list.into_queue(setup, may_skip), &mut Schedule::default());
        while let Some(run) = self.next(schedule, setup.jobs, || Ok(queue.next()))? {
            if queue.note(&run) {
                runs.skipped -= 1;
                runs.clean += usize::from(run.verdict.is_none());
                runs.inconclusive.extend(run.verdict);
            }
            let done = 1.0 - runs.skipped as f64 / total as f64;
            (self.progress).show("looking for undefined behaviour", done, "");
        }
        Ok(())
    }

    /// The next run that does not count as a failure. None at one that does, or at the end.
    fn next(
        &mut self,
        schedule: &mut Schedule,
        jobs: usize,
        more: impl FnMut() -> Result<Option<Trial>>,
    ) -> Result<Option<Run>> {
        let referee = &mut *self.referee;
        let Some(run) = schedule.next(referee.runner, jobs, more)? else {
            return Ok(None);
        };
        referee.record.add(&run);
        if let Some(seen) = Failure::of(run.clone()) {
            // A command that is killed might leave a lock behind, and so fail its next run.
            schedule.pause(referee.runner, referee.setup.is_source());
            referee.confirm(seen, jobs > 1, self.failures)?;
        }
        Ok(Some(run).filter(|_| !self.has_failure()))
    }
}
