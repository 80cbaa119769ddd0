//! Tries a candidate, and keeps it if it is a better failure.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anyhow::Result;

use super::budget::Budget;
use super::timing::Timing;
use super::trail::Trail;
use crate::cases::{Batch, Solved};
use crate::game::Game;
use crate::judge::{Build, Trial};
use crate::verbs::stress::progress::Progress;
use crate::verbs::stress::tester::{Failure, REPEATS, Referee};

/// Whether the steps under way may lead to the edge of the time limit.
#[derive(PartialEq)]
enum Edge {
    Ignored,
    Watched,
    Met,
}

pub struct Shrinker<'a, 'r> {
    referee: &'a mut Referee<'r>,
    trail: Trail,
    timing: Timing,
    budget: Budget,
    progress: Progress,
    short_limit: Option<Duration>,
    edge: Edge,
    /// The hashes of the inputs that were of no use.
    useless: HashSet<u64>,
    hasher: RandomState,
    solve: fn(Batch) -> Result<Solved>,
}

impl<'a, 'r> Shrinker<'a, 'r> {
    pub fn new<G: Game>(referee: &'a mut Referee<'r>, first: &Failure, bar: Progress) -> Self {
        let (limits, start_up) = (referee.setup().limits, referee.record().start_up);
        Self {
            timing: Timing::new(limits, first),
            budget: Budget::new(limits.time, start_up.unwrap_or_default()),
            trail: Trail::new(first.clone()),
            referee,
            progress: bar,
            short_limit: None,
            edge: Edge::Ignored,
            useless: HashSet::new(),
            hasher: RandomState::new(),
            solve: Solved::new::<G>,
        }
    }

    pub fn best(&self) -> &Batch {
        self.trail.best().batch()
    }

    /// The index of the first case that the best input's output got wrong.
    pub fn suspect(&self) -> usize {
        let mismatch = self.trail.best().run.comparison.first.as_ref();
        mismatch.map_or(0, |mismatch| mismatch.case as usize - 1)
    }

    /// Whether a pass should give up.
    pub fn is_done(&self) -> bool {
        self.edge == Edge::Met || self.budget.used() >= 1.0
    }

    pub fn begin_costly_steps(&mut self) {
        self.budget.begin_costly_steps();
    }

    /// Keeps `candidate`, and returns true, if it is smaller than the best and fails too.
    pub fn attempt(&mut self, candidate: Batch) -> Result<bool> {
        if candidate.size() >= self.best().size() {
            return Ok(false);
        }
        let Some(failure) = self.failure_of(candidate)? else {
            return Ok(false);
        };
        // One stray failure must not end the descent, so it has to come twice. A time-out or a
        // sanitizer's report is too slow for that, and a stray one is left to the last replay.
        let is_quick = !failure.verdict.is_time_out() && failure.trial.build == Build::Judge;
        if is_quick && self.try_out(&failure.trial)?.is_none() {
            return Ok(false);
        }
        self.trail.push(failure);
        self.budget.note_gain();
        Ok(true)
    }

    pub fn attempt_edit(&mut self, edit: impl FnOnce(&mut Batch)) -> Result<bool> {
        let mut candidate = self.best().clone();
        edit(&mut candidate);
        self.attempt(candidate)
    }

    /// None also for a failure that is worth less than the best, for an input that the judge can't
    /// give, and once the pass is done.
    pub fn failure_of(&mut self, batch: Batch) -> Result<Option<Failure>> {
        if self.is_done() || self.useless.contains(&self.hasher.hash_one(&batch)) {
            return Ok(None);
        }
        let Ok(test) = (self.solve)(batch) else {
            return Ok(None);
        };
        let mut trial = Trial::new(test);
        (trial.build, trial.short_limit) = (self.trail.best().trial.build, self.short_limit);
        self.try_out(&trial)
    }

    pub fn is_a_close_call(&self) -> bool {
        !self.timing.needs_margin
    }

    /// Rising inputs lead a slow program only just past its limit. This starts afresh from the
    /// first of the `later` ones that fails with a margin.
    pub fn seek_margin(&mut self, later: impl Iterator<Item = Batch>) -> Result<()> {
        for batch in later {
            let failure = self.failure_of(batch)?;
            if let Some(failure) = failure.filter(|it| self.timing.has_margin(it)) {
                (self.trail, self.timing.needs_margin) = (Trail::new(failure), true);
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
        let best = self.trail.best();
        let to_fail = (!best.verdict.is_time_out()).then_some(best.run.usage.wall);
        let usual = self.referee.record().start_up.max(to_fail);
        self.short_limit = usual.and_then(|usual| self.timing.short_limit(usual));
        if self.short_limit.is_none() {
            return Ok(false);
        }
        let has_ended = steps(self)?;
        self.short_limit = None;
        let Some(hunch) = self.trail.take_hunch() else {
            return Ok(has_ended);
        };
        let Some(failure) = self.try_out(&hunch.trial.in_build(Build::Judge))? else {
            // The steps start again, and so does the patience with them.
            self.budget.note_gain();
            return Ok(false);
        };
        self.trail.push(failure.repeated());
        Ok(has_ended)
    }

    /// Takes `steps` back, and returns false, if they meet the edge of the time limit.
    pub fn unless_at_the_edge(
        &mut self,
        steps: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<bool> {
        let before = self.trail.length();
        self.edge = Edge::Watched;
        steps(self)?;
        let is_at_the_edge = self.edge == Edge::Met;
        if is_at_the_edge {
            self.trail.cut_to(before);
        }
        self.edge = Edge::Ignored;
        Ok(!is_at_the_edge)
    }

    /// Runs the best input again, and tells for each replay whether it failed.
    pub fn replay(&mut self) -> Result<Vec<bool>> {
        let best = self.trail.best();
        let replays = match best.verdict.is_time_out() {
            true if best.has_repeated => return Ok(vec![true]),
            true => 1,
            false => REPEATS,
        };
        let trial = best.trial.in_build(best.trial.build);
        let replay = |_| Ok(self.referee.try_out(&trial)?.0.is_some());
        (0..replays).map(replay).collect()
    }

    /// Drops the best failure, unless it is the only one.
    pub fn step_back(&mut self) -> bool {
        self.trail.cut_to(self.trail.length() - 1)
    }

    pub fn diagnose(&mut self) -> Result<()> {
        self.referee.diagnose(self.trail.best_mut())
    }

    /// The best failure that was seen under the real limits, and the number of runs.
    pub fn finish(mut self) -> (Failure, usize) {
        self.trail.take_hunch();
        (self.trail.best().clone(), self.budget.runs)
    }

    fn try_out(&mut self, trial: &Trial) -> Result<Option<Failure>> {
        let (best, used) = (self.trail.best(), self.budget.used());
        let is_watching = self.edge == Edge::Watched && best.verdict.is_time_out();
        self.progress.after_failure(best, "shrinking", used);
        let (failure, usage) = self.referee.try_out(trial)?;
        self.budget.charge(usage.wall);

        let failure = failure.filter(|failure| {
            self.trail.would_take(failure)
                && (self.timing.has_margin(failure) || self.is_a_close_call())
        });
        if failure.is_none() {
            self.useless.insert(self.hasher.hash_one(&trial.test.batch));
            if is_watching && self.timing.is_near_miss(trial, &usage) {
                self.edge = Edge::Met;
            }
        }
        Ok(failure)
    }
}
