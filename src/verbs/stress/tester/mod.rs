//! Tests inputs until one fails: first in the judge's build, then in the checked one.
//!
//! A [`Referee`] runs the trials, decides which failures count, and keeps a [`Record`] of what else
//! the runs have shown. For the checked build, a `Shortlist` ranks the inputs, and a [`Queue`]
//! spends its budget on them.

mod attempt;
mod failure;
mod queue;
mod record;
mod referee;
mod schedule;
mod setup;
mod shortlist;

use std::mem;
use std::time::Duration;

use anyhow::Result;
use derive_more::Constructor;

pub use self::attempt::Attempt;
pub use self::failure::Failure;
use self::queue::Queue;
pub use self::record::Record;
pub use self::referee::{Company, Referee, repeats_for};
pub use self::setup::Setup;
use super::inputs::Inputs;
use super::progress::Progress;
use super::witnesses::defies_luck;
use crate::cases::Catalogue;
use crate::game::Game;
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
    pub referee: &'a mut Referee<'r>,
    pub progress: &'a mut Progress,
}

impl<'r> Tester<'_, 'r> {
    fn setup(&self) -> &'r Setup {
        self.referee.setup
    }

    /// Searches with the judge's build, from the first input on. If the first run is cut off for
    /// lack of `patience`, the attempt stays as it was.
    pub fn search<G: Catalogue>(
        &mut self,
        inputs: &mut Inputs,
        attempt: &mut Attempt,
        patience: Option<Duration>,
    ) -> Result<()> {
        inputs.rewind::<G>();
        let first = inputs.next::<G>(&attempt.channel, Duration::ZERO)?;
        let mut first = first.expect("a call has an input");
        first.cut_off = patience;
        self.referee.queue(first);
        let start = self.clock();
        loop {
            let spent = self.clock().saturating_sub(start);
            let total = inputs.foreseen(attempt.passed, spent);
            self.progress.show_testing(attempt.passed, total);

            // The first run is alone, to warm the caches for the rest.
            let jobs = if attempt.passed == 0 {
                1
            } else {
                self.referee.allowed_jobs()
            };
            let more = || inputs.next::<G>(&attempt.channel, spent);
            let Some(run) = self.next(jobs, more, &mut attempt.failures)? else {
                return Ok(());
            };
            attempt.passed += 1;
            attempt.is_proven = attempt.is_proven || defies_luck(&run.trial.test);
            if self.setup().has_checked_build() {
                let bookmark = inputs.bookmark(&run.trial);
                attempt.shortlist.offer::<G>(&run.trial, bookmark);
            }
        }
    }

    /// A stray time-out must not use up the time in which the next one would show.
    fn clock(&self) -> Duration {
        let on_strays = self.referee.record.stray_time_outs.iter().sum();
        self.referee.runner.elapsed().saturating_sub(on_strays)
    }

    /// Searches with the checked build, after an attempt in which the judge's build has passed.
    pub fn check<G: Game>(
        &mut self,
        attempt: &mut Attempt,
        may_skip: bool,
        runs: &mut CheckedRuns,
    ) -> Result<()> {
        let setup = self.setup();
        let candidates = mem::take(&mut attempt.shortlist).into_candidates();
        let total = candidates.len();
        runs.skipped = total;
        let mut queue = Queue::new(candidates, setup, may_skip);
        while let Some(run) = self.next(setup.jobs, || queue.next::<G>(), &mut attempt.failures)? {
            if queue.note(&run) {
                runs.add(&run);
            }
            let done = 1.0 - runs.skipped as f64 / total as f64;
            let task = "looking for undefined behaviour";
            self.progress.show(task, done, "");
        }
        Ok(())
    }

    /// The next run that lets the search go on. None at a failure, at a cut-off, and at the end.
    fn next(
        &mut self,
        jobs: usize,
        more: impl FnMut() -> Result<Option<Trial>>,
        failures: &mut Vec<Failure>,
    ) -> Result<Option<Run>> {
        let Some(run) = self.referee.next(jobs, more, failures)? else {
            return Ok(None);
        };
        if !failures.is_empty() || run.was_cut_off(self.setup().limits) {
            self.referee.drop_the_rest();
            return Ok(None);
        }
        Ok(Some(run))
    }
}
