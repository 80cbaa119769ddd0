//! Shrinks a failure within a budget, and makes sure that the result fails again.
//!
//! A hang must not cost the time limit at every step, so candidates first get a short limit.
//! That also catches a program that is merely slow, and would shrink it to an input that it
//! solves in time. So a time-out is checked against the real limit, and if it does not hold,
//! shrinking starts over with twice that limit, which leaves a margin for the replay.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::simplify;
use super::tester::{Failure, Found, Tester};
use crate::cases::{Catalogue, Input, Random};
use crate::verbs::solved::Solved;

const MAX_RUNS: usize = 3000;
const MAX_TIME: Duration = Duration::from_secs(20);
/// A hang has no runs that nearly time out. After this many, the program is taken to be slow.
const MAX_NEAR_MISSES: usize = 4;
/// How often a failure that is quick to run must repeat to count as deterministic.
const REPLAYS: usize = 5;

pub struct Shrunk {
    pub input: Input,
    pub failure: Failure,
    pub repeats: bool,
    pub ran_out: bool,
}

pub struct Shrinker<'a, G> {
    tester: &'a mut Tester<G>,
    best: Found,
    /// The smallest failure that owes nothing to a short limit.
    trusted: Found,
    is_patient: bool,
    near_misses: usize,
    /// The hashes of the inputs that passed.
    passed: HashSet<u64>,
    hasher: RandomState,
    first_run: usize,
    deadline: Instant,
}

pub fn shrink<G: Catalogue>(
    tester: &mut Tester<G>,
    found: Found,
    random: &mut Random,
) -> Result<Shrunk> {
    let limit = tester.time_limit;
    let mut shrinker = Shrinker {
        best: found.clone(),
        trusted: found,
        is_patient: false,
        near_misses: 0,
        passed: HashSet::new(),
        hasher: RandomState::new(),
        first_run: tester.runs,
        deadline: Instant::now() + MAX_TIME.max(8 * limit),
        tester,
    };

    simplify::coarsely(&mut shrinker)?;
    if shrinker.holds_within(limit)? {
        simplify::finely(&mut shrinker, random)?;
    }
    if shrinker.is_patient || !shrinker.holds_within(2 * limit)? {
        simplify::coarsely(&mut shrinker)?;
        // Fine steps would lead a slow program to the very edge of the limit.
        if !shrinker.best.failure.timed_out() {
            simplify::finely(&mut shrinker, random)?;
        }
    }
    shrinker.replay()
}

impl<G: Catalogue> Shrinker<'_, G> {
    pub fn best(&self) -> &Input {
        &self.best.input
    }

    /// The index of the first case that the best input's output got wrong.
    pub fn suspect(&self) -> usize {
        let mistake = self.best.failure.mistake.as_ref();
        mistake.map_or(0, |mistake| mistake.case as usize - 1)
    }

    pub fn ran_out(&self) -> bool {
        let is_at_the_edge = !self.is_patient && self.near_misses >= MAX_NEAR_MISSES;
        is_at_the_edge
            || self.tester.runs - self.first_run >= MAX_RUNS
            || Instant::now() > self.deadline
    }

    /// Keeps `candidate`, and returns true, if it is smaller than the best and fails too.
    pub fn attempt(&mut self, candidate: Input) -> Result<bool> {
        if candidate.size() >= self.best().size() {
            return Ok(false);
        }
        let Some(failure) = self.failure_of(&candidate)? else {
            return Ok(false);
        };
        self.best = Found {
            input: candidate,
            failure,
        };
        if self.is_patient || !self.best.failure.timed_out() {
            self.trusted = self.best.clone();
        }
        Ok(true)
    }

    pub fn attempt_edit(&mut self, edit: impl FnOnce(&mut Input)) -> Result<bool> {
        let mut candidate = self.best().clone();
        edit(&mut candidate);
        self.attempt(candidate)
    }

    /// Removes ever shorter stretches of a list. All but the last are even, to keep a fault that
    /// depends on parity.
    pub fn remove_stretches(
        &mut self,
        length: impl Fn(&Input) -> usize,
        remove: impl Fn(&mut Input, Range<usize>),
    ) -> Result<()> {
        let mut size = length(self.best()).next_power_of_two() / 2;
        'sizes: while size > 0 && !self.ran_out() {
            let last_start = length(self.best()).saturating_sub(size);
            let steps = last_start.min(12);
            for step in (0..=steps).filter(|_| steps > 0) {
                let start = last_start - step * last_start / steps;
                if self.attempt_edit(|input| remove(input, start..start + size))? {
                    continue 'sizes;
                }
            }
            size /= 2;
        }
        Ok(())
    }

    /// None also for an input that the judge can't give, and once the budget is spent.
    pub fn failure_of(&mut self, input: &Input) -> Result<Option<Failure>> {
        let hash = self.hasher.hash_one(input);
        if self.ran_out() || self.passed.contains(&hash) {
            return Ok(None);
        }
        let Ok(test) = Solved::from_cases::<G>(input) else {
            return Ok(None);
        };
        let runs = self.tester.runs - self.first_run;
        self.tester.progress.show("shrinking", runs, MAX_RUNS);
        let (start, limit) = (Instant::now(), self.trial_limit());
        let failure = self.failure_within(test, limit)?;
        if failure.is_none() {
            self.near_misses +=
                usize::from(self.best.failure.timed_out() && start.elapsed() > limit / 2);
            self.passed.insert(hash);
        }
        Ok(failure)
    }

    fn trial_limit(&self) -> Duration {
        let (limit, failure) = (self.tester.time_limit, &self.trusted.failure);
        if self.is_patient {
            return 2 * limit;
        }
        let to_fail = (!failure.timed_out()).then_some(failure.run.elapsed);
        let usual = self.tester.start_up.max(to_fail).unwrap_or(limit);
        (4 * usual + Duration::from_millis(100)).min(limit)
    }

    /// A run that ends between the real limit and a longer one is too near the edge to count.
    fn failure_within(&mut self, test: Solved, limit: Duration) -> Result<Option<Failure>> {
        let failure = self.tester.test_within(test, limit)?;
        Ok(failure
            .filter(|failure| failure.timed_out() || failure.run.elapsed <= self.tester.time_limit))
    }

    /// Whether the best input fails given this much time. If not, goes back and turns patient.
    fn holds_within(&mut self, limit: Duration) -> Result<bool> {
        if self.best.input == self.trusted.input {
            return Ok(true);
        }
        let failure = self.failure_within(self.best.failure.test.clone(), limit)?;
        self.is_patient = failure.is_none();
        match failure {
            Some(failure) => self.best.failure = failure,
            None => self.best = self.trusted.clone(),
        }
        Ok(!self.is_patient)
    }

    fn replay(self) -> Result<Shrunk> {
        let ran_out = self.ran_out();
        let was_just_confirmed = self.best.input != self.trusted.input;
        let Found { input, failure } = self.best;
        let replays = match failure.timed_out() {
            true => usize::from(!was_just_confirmed),
            false => REPLAYS,
        };
        let mut repeats = true;
        for _ in 0..replays {
            repeats = repeats && self.tester.test(failure.test.clone())?.is_some();
        }
        Ok(Shrunk {
            input,
            failure,
            repeats,
            ran_out,
        })
    }
}
