//! Keeps the best failure so far, and decides whether a candidate replaces it.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::marker::PhantomData;
use std::mem;
use std::time::Duration;

use anyhow::Result;

use crate::cases::{Batch, Catalogue};
use crate::judge::{Allowance, Build, Trial, Usage, Verdict};
use crate::verbs::stress::tester::{Failure, REPLAYS, Tester};

const MAX_RUNS: usize = 3000;
const MAX_TIME: Duration = Duration::from_secs(20);
/// A descent in `fib` takes some 700 launches, which is a minute more in Java.
const MAX_TIME_TO_START: Duration = Duration::from_secs(60);

/// An input, as a value that can be shrunk, and how the program failed on it.
pub struct Found {
    pub batch: Batch,
    pub failure: Failure,
    /// Whether it has timed out twice, so that a replay would only cost the limit again.
    is_confirmed: bool,
}

enum Pace {
    /// Under a short limit. A time-out there is only a hunch.
    Hasty {
        limit: Duration,
        hunch: Option<Box<Found>>,
    },
    Steady,
    /// As steady, but watching for near misses.
    Wary,
    /// A near miss has ended the pass.
    AtTheEdge,
}

pub struct Shrinker<'a, 'r, G> {
    tester: &'a mut Tester<'r>,
    /// The failures under the real limits, each smaller than the one before. It is never empty.
    trail: Vec<Found>,
    pace: Pace,
    /// The hashes of the inputs that were of no use.
    useless: HashSet<u64>,
    hasher: RandomState,
    runs: usize,
    /// The sum of the runs' own times, in which a pause of ours has no part.
    spent: Duration,
    game: PhantomData<G>,
}

impl<'a, 'r, G: Catalogue> Shrinker<'a, 'r, G> {
    pub fn new(tester: &'a mut Tester<'r>, batch: Batch, failure: Failure) -> Self {
        Self {
            tester,
            trail: vec![Found {
                batch,
                failure,
                is_confirmed: true,
            }],
            pace: Pace::Steady,
            useless: HashSet::new(),
            hasher: RandomState::new(),
            runs: 0,
            spent: Duration::ZERO,
            game: PhantomData,
        }
    }

    pub fn best(&self) -> &Batch {
        &self.best_found().batch
    }

    /// The index of the first case that the best input's output got wrong.
    pub fn suspect(&self) -> usize {
        let mistake = self.best_found().failure.run.mistake.as_ref();
        mistake.map_or(0, |mistake| mistake.case as usize - 1)
    }

    /// Whether a pass should give up.
    pub fn is_done(&self) -> bool {
        matches!(self.pace, Pace::AtTheEdge) || self.is_out_of_budget()
    }

    pub fn is_out_of_budget(&self) -> bool {
        let start_up = self.tester.record.start_up.unwrap_or_default();
        let to_start = MAX_TIME_TO_START.min(1000 * start_up);
        self.runs >= MAX_RUNS || self.spent > MAX_TIME.max(16 * self.tester.limits.time) + to_start
    }

    /// Keeps `candidate`, and returns true, if it is smaller than the best and fails too.
    pub fn attempt(&mut self, candidate: Batch) -> Result<bool> {
        if candidate.size() >= self.best().size() {
            return Ok(false);
        }
        let Some(failure) = self.failure_of(&candidate)? else {
            return Ok(false);
        };
        // One stray failure must not end the descent. A time-out or a finding is too slow to ask
        // for twice, and a stray one is left to the last replay.
        let is_quick = !failure.verdict.is_time_out() && failure.trial.build == Build::Judge;
        if is_quick && self.failure_of(&candidate)?.is_none() {
            return Ok(false);
        }
        self.keep(Found {
            batch: candidate,
            failure,
            is_confirmed: false,
        });
        Ok(true)
    }

    pub fn attempt_edit(&mut self, edit: impl FnOnce(&mut Batch)) -> Result<bool> {
        let mut candidate = self.best().clone();
        edit(&mut candidate);
        self.attempt(candidate)
    }

    /// None also for a failure that is worth less than the best, for an input that the judge can't
    /// give, and once the pass is done.
    pub fn failure_of(&mut self, batch: &Batch) -> Result<Option<Failure>> {
        let hash = self.hasher.hash_one(batch);
        if self.is_done() || self.useless.contains(&hash) {
            return Ok(None);
        }
        let failure = self.try_out(batch)?;
        if failure.is_none() {
            self.useless.insert(hash);
        }
        Ok(failure)
    }

    /// Rising inputs lead a slow program to a time-out that is only just one. This looks among
    /// the next inputs for one with a margin.
    pub fn seek_margin(&mut self, later: impl Iterator<Item = Batch>) -> Result<()> {
        for batch in later {
            if self.needs_margin() {
                break;
            }
            let failure = self.failure_of(&batch)?;
            if let Some(failure) = failure.filter(|failure| self.has_margin(failure)) {
                self.trail = vec![Found {
                    batch,
                    failure,
                    is_confirmed: false,
                }];
            }
        }
        Ok(())
    }

    /// Runs a pass under a short limit. Returns whether its result holds under the real one.
    pub fn hastily(&mut self, pass: impl FnOnce(&mut Self) -> Result<()>) -> Result<bool> {
        let best = &self.best_found().failure;
        let to_fail = (!best.verdict.is_time_out()).then_some(best.run.usage.wall);
        let usual = self.tester.record.start_up.max(to_fail);
        let limit = usual.map(|usual| 4 * usual + Duration::from_millis(100));
        let Some(limit) = limit.filter(|&limit| limit < self.tester.limits.time) else {
            return Ok(false);
        };
        self.pace = Pace::Hasty { limit, hunch: None };
        pass(self)?;
        match mem::replace(&mut self.pace, Pace::Steady) {
            Pace::Hasty {
                hunch: Some(hunch), ..
            } => {
                let Some(failure) = self.try_out(&hunch.batch)? else {
                    return Ok(false);
                };
                self.keep(Found {
                    batch: hunch.batch,
                    failure,
                    is_confirmed: true,
                });
                Ok(true)
            }
            pace => Ok(matches!(pace, Pace::Hasty { .. })),
        }
    }

    /// Runs a pass, and takes it back if it meets the edge of the time limit.
    pub fn warily(&mut self, pass: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let before = self.trail.len();
        self.pace = Pace::Wary;
        pass(self)?;
        if let Pace::AtTheEdge = mem::replace(&mut self.pace, Pace::Steady) {
            self.trail.truncate(before);
        }
        Ok(())
    }

    /// Runs the best input again, and tells for each replay whether it failed.
    pub fn replay(&mut self) -> Result<Vec<bool>> {
        let best = self.best_found();
        let trial = Trial::new(best.failure.trial.test.clone(), best.failure.trial.build);
        let replays = match best.failure.verdict.is_time_out() {
            true if best.is_confirmed => return Ok(vec![true]),
            true => 1,
            false => REPLAYS,
        };
        let replay = |_| Ok(self.tester.rerun(&trial)?.0.is_some());
        (0..replays).map(replay).collect()
    }

    /// Drops the best failure, unless it is the only one.
    pub fn step_back(&mut self) -> bool {
        self.trail.len() > 1 && self.trail.pop().is_some()
    }

    pub fn diagnose(&mut self) -> Result<()> {
        let best = self.trail.last_mut().expect("the trail is never empty");
        self.tester.diagnose(&mut best.failure)
    }

    /// Leaves out a hunch, which has not been seen to fail.
    pub fn into_best(mut self) -> Found {
        self.trail.pop().expect("the trail is never empty")
    }

    fn best_found(&self) -> &Found {
        match &self.pace {
            Pace::Hasty {
                hunch: Some(hunch), ..
            } => hunch,
            _ => self.trail.last().expect("the trail is never empty"),
        }
    }

    fn keep(&mut self, found: Found) {
        if let Pace::Hasty { hunch, .. } = &mut self.pace {
            *hunch = None;
            if found.failure.verdict.is_time_out() {
                return *hunch = Some(found.into());
            }
        }
        self.trail.push(found);
    }

    fn try_out(&mut self, batch: &Batch) -> Result<Option<Failure>> {
        let Ok(test) = batch.solved::<G>() else {
            return Ok(None);
        };
        let best = &self.best_found().failure;
        let (worth, mut trial) = (Worth::of(&best.verdict), Trial::new(test, best.trial.build));
        if let Pace::Hasty { limit, .. } = self.pace {
            trial.short_limit = Some(limit);
        }
        self.tester.progress.show("shrinking", self.runs, MAX_RUNS);
        let (failure, usage) = self.tester.rerun(&trial)?;
        self.runs += 1;
        self.spent += usage.wall;

        let failure = failure.filter(|failure| {
            Worth::of(&failure.verdict) >= worth
                && (self.has_margin(failure) || !self.needs_margin())
        });
        let is_watching = worth == Worth::TimeOut && !matches!(self.pace, Pace::Steady);
        if is_watching && failure.is_none() && self.is_near_miss(&trial, &usage) {
            self.pace = Pace::AtTheEdge;
        }
        Ok(failure)
    }

    fn has_margin(&self, failure: &Failure) -> bool {
        let limits = failure.trial.limits(self.tester.limits);
        let excess = |limits| failure.run.usage.excess(limits);
        excess(limits).is_none() || excess(limits.with_margin()).is_some()
    }

    /// A candidate needs a margin only if the first failure had one.
    fn needs_margin(&self) -> bool {
        self.has_margin(&self.trail[0].failure)
    }

    fn is_near_miss(&self, trial: &Trial, usage: &Usage) -> bool {
        let limits = trial.limits(self.tester.limits);
        if self.needs_margin() {
            Allowance::with_margin(limits).is_near(usage)
        } else {
            Allowance::exactly(limits).is_near(usage)
        }
    }
}

/// A failure is never traded for one that tells less, or that depends more on the machine.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Worth {
    TimeOut,
    Memory,
    Definite,
}

impl Worth {
    fn of(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::TimeLimit | Verdict::Idle => Self::TimeOut,
            Verdict::MemoryLimit => Self::Memory,
            _ => Self::Definite,
        }
    }
}
