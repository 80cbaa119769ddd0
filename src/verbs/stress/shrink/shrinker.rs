//! Tries a candidate, and keeps it if it is a better failure.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anyhow::Result;

use super::budget::Budget;
use super::timing::Timing;
use crate::cases::{Batch, Solved};
use crate::game::Game;
use crate::judge::{Trial, Verdict};
use crate::verbs::stress::progress::Progress;
use crate::verbs::stress::tester::{Failure, Referee, repeats_for};

/// Whether a run has nearly timed out during the steps that would be undone for that.
#[derive(PartialEq)]
enum NearMiss {
    Ignored,
    WatchedFor,
    Seen,
}

/// What came of repeating an input.
#[derive(PartialEq)]
pub enum Repeats {
    AllFailed,
    Mixed,
    AllPassed,
}

pub struct Shrinker<'a, 'r> {
    referee: &'a mut Referee<'r>,
    /// It is never empty, and its last failure is the best.
    failures: &'a mut Vec<Failure>,
    timing: Timing,
    budget: Budget,
    progress: &'a mut Progress,
    short_limit: Option<Duration>,
    near_miss: NearMiss,
    /// The hashes of the inputs that were tried, and did not give a better failure.
    useless: HashSet<u64>,
    hasher: RandomState,
    solve: fn(Batch) -> Result<Solved>,
}

impl<'a, 'r> Shrinker<'a, 'r> {
    pub fn new<G: Game>(
        referee: &'a mut Referee<'r>,
        failures: &'a mut Vec<Failure>,
        progress: &'a mut Progress,
    ) -> Self {
        let limits = referee.setup.limits;
        let start_up = referee.record.start_up.unwrap_or_default();
        Self {
            timing: Timing::new(limits, &failures[0]),
            budget: Budget::new(limits.time, start_up),
            failures,
            referee,
            progress,
            short_limit: None,
            near_miss: NearMiss::Ignored,
            useless: HashSet::new(),
            hasher: RandomState::new(),
            solve: Solved::new::<G>,
        }
    }

    pub fn best(&self) -> &Batch {
        last(self.failures).batch()
    }

    pub fn wrong_case(&self) -> usize {
        last(self.failures).wrong_case()
    }

    /// The number of the run that failed first.
    pub fn origin(&self) -> usize {
        self.failures[0].run.trial.number
    }

    pub fn may_be_a_stray_time_out(&self) -> bool {
        self.failures[0].run.has_timed_out() && !self.referee.record.stray_time_outs.is_empty()
    }

    /// Whether a pass should give up.
    pub fn is_done(&self) -> bool {
        self.near_miss == NearMiss::Seen || self.budget.used() >= 1.0
    }

    pub fn begin_costly_steps(&mut self) {
        self.budget.begin_costly_steps();
    }

    /// Keeps `candidate`, and returns true, if it is smaller than the best and fails too.
    pub fn attempt(&mut self, candidate: Batch) -> Result<bool> {
        if candidate.extent() >= self.best().extent() {
            return Ok(false);
        }
        let Some(failure) = self.failure_of(candidate)? else {
            return Ok(false);
        };
        // One stray failure must not end the descent, so a failure has to come twice. Time-outs and
        // the checked build are too slow for that, so only the last of their failures is repeated.
        let is_quick = !failure.run.has_timed_out() && failure.is_the_judges();
        if is_quick && self.try_out(failure.run.trial.clone())?.is_none() {
            return Ok(false);
        }
        self.failures.push(failure);
        self.budget.renew_patience();
        Ok(true)
    }

    pub fn attempt_edit(&mut self, edit: impl FnOnce(&mut Batch)) -> Result<bool> {
        let mut candidate = self.best().clone();
        edit(&mut candidate);
        self.attempt(candidate)
    }

    /// Runs the input, and returns its failure if that could be kept. Nothing is run if the
    /// input breaks the statement's limits or was tried in vain, or if the pass should give up.
    pub fn failure_of(&mut self, batch: Batch) -> Result<Option<Failure>> {
        if self.is_done() || self.useless.contains(&self.hasher.hash_one(&batch)) {
            return Ok(None);
        }
        let Ok(test) = (self.solve)(batch) else {
            return Ok(None);
        };
        let mut trial = last(self.failures).repeat();
        trial.test = test.into();
        trial.short_limit = self.short_limit;
        self.try_out(trial)
    }

    pub fn is_a_close_call(&self) -> bool {
        !self.timing.needs_margin
    }

    /// Rising inputs lead a slow program only just past its limit. This goes on from the
    /// first of the `later` ones that fails with a margin.
    pub fn seek_margin(&mut self, later: impl Iterator<Item = Batch>) -> Result<()> {
        for batch in later {
            if let Some(failure) = self.failure_of(batch)?
                && self.timing.has_margin(&failure)
            {
                self.failures.push(failure);
                self.timing.needs_margin = true;
                break;
            }
        }
        Ok(())
    }

    /// Returns whether `steps` came to their end, with a result that holds under the real limit.
    pub fn under_a_short_limit(
        &mut self,
        steps: impl FnOnce(&mut Self) -> Result<bool>,
    ) -> Result<bool> {
        let usual = self.usual_time();
        self.short_limit = usual.and_then(|usual| self.timing.short_limit(usual));
        if self.short_limit.is_none() {
            return Ok(false);
        }
        let has_ended = steps(self)?;
        self.short_limit = None;
        let Some(provisional) = self.drop_provisional_time_outs() else {
            return Ok(has_ended);
        };
        let Some(failure) = self.try_out(provisional.repeat())? else {
            // The steps will run once more, under the real limit, with their full patience.
            self.budget.renew_patience();
            return Ok(false);
        };
        self.failures.push(failure.repeated());
        Ok(has_ended)
    }

    /// What a run takes that does not hang. None if no run has shown that.
    fn usual_time(&self) -> Option<Duration> {
        let start_up = self.referee.record.start_up;
        let best = &last(self.failures).run;
        if best.has_timed_out() {
            return start_up;
        }
        start_up.max(Some(best.usage.wall))
    }

    /// Undoes `steps`, and returns false, if a run nearly times out while a time-out is shrunk.
    pub fn undo_on_a_near_miss(
        &mut self,
        steps: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<bool> {
        let before = self.failures.len();
        self.near_miss = NearMiss::WatchedFor;
        steps(self)?;
        let was_near = self.near_miss == NearMiss::Seen;
        if was_near {
            self.failures.truncate(before);
        }
        self.near_miss = NearMiss::Ignored;
        Ok(!was_near)
    }

    /// Repeats the best input.
    pub fn repeat(&mut self) -> Result<Repeats> {
        let best = last(self.failures);
        if best.is_a_repeated_time_out() {
            return Ok(Repeats::AllFailed);
        }
        let repeats = repeats_for(best);
        let mut failed = 0;
        for _ in 0..repeats {
            if Failure::of(self.referee.run(best.repeat())?).is_some() {
                failed += 1;
            }
        }
        Ok(if failed == repeats {
            Repeats::AllFailed
        } else if failed == 0 {
            Repeats::AllPassed
        } else {
            Repeats::Mixed
        })
    }

    /// Drops the best failure, unless it is the only one.
    pub fn step_back(&mut self) -> bool {
        self.failures.len() > 1 && self.failures.pop().is_some()
    }

    /// Leaves only the failures that came under the real limits. Returns the number of runs.
    pub fn finish(mut self) -> usize {
        self.drop_provisional_time_outs();
        self.budget.runs
    }

    /// Drops the time-outs under a short limit. If the best failure was one of them, returns it.
    fn drop_provisional_time_outs(&mut self) -> Option<Failure> {
        let best = self.failures.pop_if(|best| is_provisional(best));
        self.failures.retain(|failure| !is_provisional(failure));
        best
    }

    /// Returns the failure of the trial, if that could be kept.
    fn try_out(&mut self, trial: Trial) -> Result<Option<Failure>> {
        self.show_progress();
        let run = self.referee.run(trial.clone())?;
        let usage = run.usage;
        self.budget.charge(usage.wall);
        if let Some(failure) = Failure::of(run)
            && self.is_as_good(&failure)
        {
            return Ok(Some(failure));
        }

        self.useless.insert(self.hasher.hash_one(&trial.test.batch));
        let is_watching = self.near_miss == NearMiss::WatchedFor;
        let shrinks_a_time_out = last(self.failures).run.has_timed_out();
        if is_watching && shrinks_a_time_out && self.timing.is_near_miss(&trial, &usage) {
            self.near_miss = NearMiss::Seen;
        }
        Ok(None)
    }

    fn is_as_good(&self, failure: &Failure) -> bool {
        let is_clear_enough = self.timing.has_margin(failure) || self.is_a_close_call();
        is_clear_enough && worth(failure) >= worth(last(self.failures))
    }

    fn show_progress(&mut self) {
        let task = format!("found: {}; shrinking", last(self.failures).verdict());
        let used = self.budget.used();
        self.progress.show(&task, used, "Ctrl-C shows it now");
    }
}

fn last(failures: &[Failure]) -> &Failure {
    failures.last().expect("shrinking starts from a failure")
}

fn is_provisional(failure: &Failure) -> bool {
    failure.run.has_timed_out() && failure.run.trial.short_limit.is_some()
}

/// How much a failure tells the user, from the least up. None is traded for a lesser one.
#[derive(PartialEq, PartialOrd)]
enum Worth {
    /// It depends the most on the machine.
    TimeOut,
    OtherLimit,
    Fault,
}

fn worth(failure: &Failure) -> Worth {
    if failure.run.has_timed_out() {
        Worth::TimeOut
    } else if failure.run.verdict.is_some_and(Verdict::is_a_limit) {
        Worth::OtherLimit
    } else {
        Worth::Fault
    }
}
