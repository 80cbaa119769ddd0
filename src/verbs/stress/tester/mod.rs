//! Tests inputs until one fails: first in the judge's build, then in the checked one.
//!
//! A [`Schedule`] keeps the jobs busy, a [`Referee`] decides which failures count, and a [`Record`]
//! keeps what else the runs have shown. For the checked build, a [`Shortlist`] ranks the inputs,
//! and a [`Queue`] spends its budget on them.

mod failure;
mod queue;
mod record;
mod referee;
mod schedule;
mod setup;
mod shortlist;

use std::time::Duration;

use anyhow::Result;
use derive_more::Constructor;

pub use self::failure::Failure;
use self::queue::Queue;
pub use self::record::Record;
pub use self::referee::{Referee, repeats_for};
use self::schedule::Schedule;
pub use self::setup::Setup;
use self::shortlist::Shortlist;
use super::inputs::Inputs;
use super::progress::Progress;
use crate::cases::Catalogue;
use crate::judge::{Channel, Run, Trial, Verdict};

/// What came of the checked build's search, if it found no failure.
#[derive(Default)]
pub struct CheckedRuns {
    pub clean: usize,
    /// How each run ended that was not clean.
    pub inconclusive: Vec<Verdict>,
    /// How many inputs were meant to be checked, and were not.
    pub skipped: usize,
}

impl CheckedRuns {
    fn add(&mut self, run: &Run) {
        self.skipped -= 1;
        match run.verdict {
            None => self.clean += 1,
            Some(verdict) => self.inconclusive.push(verdict),
        }
    }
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
        channel: &Channel,
        passed: &mut usize,
    ) -> Result<Shortlist> {
        let setup = self.referee.setup;
        let mut shortlist = Shortlist::default();
        let mut schedule = Schedule::default();
        let mut made = 0;
        loop {
            // The first run is alone, to warm the caches for the rest.
            let is_alone = *passed == 0 || !self.referee.record.allows_parallel();
            let jobs = if is_alone { 1 } else { setup.jobs };
            let spent = self.time_spent();
            let total = inputs.foreseen(*passed, spent);
            let done = *passed as f64 / total as f64;
            let tally = format!("{passed}/{total}");
            self.progress.show("testing", done, &tally);

            let more = || {
                let Some((kind, test)) = inputs.next::<G>(spent)? else {
                    return Ok(None);
                };
                made += 1;
                let trial = Trial::new(test, made, channel.clone());
                if setup.has_checked_build() {
                    shortlist.offer::<G>(kind, &trial);
                }
                Ok(Some(trial))
            };
            match self.next(&mut schedule, jobs, more)? {
                Some(run) => *passed = run.trial.number,
                None => return Ok(shortlist),
            }
        }
    }

    /// A stray time-out must not use up the time in which the next one would show.
    fn time_spent(&self) -> Duration {
        let on_strays = self.referee.record.stray_time_outs.iter().sum();
        self.referee.runner.elapsed().saturating_sub(on_strays)
    }

    /// Searches with the checked build.
    pub fn check(&mut self, list: Shortlist, may_skip: bool, runs: &mut CheckedRuns) -> Result<()> {
        let setup = self.referee.setup;
        let candidates = list.into_candidates();
        let total = candidates.len();
        runs.skipped = total;
        let mut queue = Queue::new(candidates, setup, may_skip);
        let mut schedule = Schedule::default();
        while let Some(run) = self.next(&mut schedule, setup.jobs, || Ok(queue.next()))? {
            if queue.note(&run) {
                runs.add(&run);
            }
            let done = 1.0 - runs.skipped as f64 / total as f64;
            let task = "looking for undefined behaviour";
            self.progress.show(task, done, "");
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
            let may_kill = referee.setup.is_source();
            schedule.pause(referee.runner, may_kill);
            referee.confirm(seen, jobs > 1, self.failures)?;
        }
        if self.has_failure() {
            return Ok(None);
        }
        Ok(Some(run))
    }
}
