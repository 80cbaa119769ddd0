//! Runs the plan, subtask by subtask, until an input fails.

use std::iter::once;

use anyhow::Result;
use num_bigint::BigUint;

use super::tester::{Failure, Found, Tester};
use crate::cases::{Catalogue, Kind, Random, Stage, Subtask, Test};
use crate::verbs::solved::Solved;

/// A subtask that the small cases exhaust needs only a few more runs, with its cases in other
/// orders. Any other but the last gets a fifth, as the faults of long arithmetic have to wait.
const RUNS_IF_EXHAUSTIVE: usize = 20;

/// What a program has passed.
#[derive(Default)]
pub struct Coverage {
    pub subtasks: Vec<&'static Subtask>,
    pub runs: usize,
    pub small: usize,
    pub extreme: usize,
    pub boundary: usize,
    pub random: usize,
    pub last_small: Vec<BigUint>,
    pub largest: BigUint,
    pub longest_case: usize,
    pub most_cases: usize,
}

impl Coverage {
    fn add(&mut self, Test { kind, input }: &Test) {
        self.runs += 1;
        *match kind {
            Kind::Small => &mut self.small,
            Kind::Extreme(_) => &mut self.extreme,
            Kind::Boundary => &mut self.boundary,
            Kind::Random => &mut self.random,
        } += input.cases.len();
        self.largest = input.largest().max(&self.largest).clone();
        self.most_cases = self.most_cases.max(input.cases.len());
        for case in &input.cases {
            self.longest_case = self.longest_case.max(case.0.len());
            if *kind == Kind::Small {
                self.last_small.clone_from(&case.0);
            }
        }
    }
}

pub fn search<G: Catalogue>(
    tester: &mut Tester<G>,
    random: &mut Random,
    max: &BigUint,
    runs: usize,
) -> Result<(Coverage, Option<Found>)> {
    let mut coverage = Coverage::default();
    let stages = Stage::up_to::<G>(max);
    for (stage, stages_left) in stages.iter().zip((1..=stages.len()).rev()) {
        let mut share = (runs - coverage.runs).div_ceil(stages_left);
        if stages_left > 1 {
            let is_exhaustive = stage.is_exhaustive::<G>();
            share = share.min(if is_exhaustive {
                RUNS_IF_EXHAUSTIVE
            } else {
                runs.div_ceil(5)
            });
        }
        let mut tests = stage.tests::<G>(share, share - share / 3, random);
        while let Some(test) = tests.next() {
            tester.progress.show("testing", coverage.runs, runs);
            if let Some(failure) = tester.test(Solved::from_cases::<G>(&test.input)?)? {
                let input = test.input;
                let found = past_the_edge(tester, Found { input, failure }, tests)?;
                return Ok((coverage, Some(found)));
            }
            coverage.add(&test);
        }
        // A subtask does not count as passed if too few runs left its bound untried.
        coverage
            .subtasks
            .extend(stage.subtask.filter(|_| coverage.largest == stage.max));
    }
    Ok((coverage, None))
}

/// Rising inputs lead a slow program to a time-out that is only just one, and may not repeat.
/// If the runs before it were slow, this looks a little further for one with a margin.
fn past_the_edge<G: Catalogue>(
    tester: &mut Tester<G>,
    found: Found,
    later: impl Iterator<Item = Test>,
) -> Result<Found> {
    let limit = tester.time_limit;
    if found.failure.timed_out() && tester.slowest_pass > limit / 4 {
        for input in once(found.input.clone()).chain(later.take(4).map(|test| test.input)) {
            let failure = tester.test_within(Solved::from_cases::<G>(&input)?, 2 * limit)?;
            if let Some(failure) = failure.filter(Failure::timed_out) {
                return Ok(Found { input, failure });
            }
        }
    }
    Ok(found)
}
