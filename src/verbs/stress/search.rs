//! Hands out the inputs of a plan until there have been enough, or the time is up.

use std::time::Duration;

use super::coverage::Coverage;
use super::options::{MOST_RUNS, Options};
use super::score::Scoring;
use crate::cases::{Catalogue, Test};

/// Without `--runs`, the second round ends when the search has taken this long.
const MOST_TIME: Duration = Duration::from_secs(5);

pub struct Search {
    tests: Box<dyn Iterator<Item = Test>>,
    first_round: usize,
    /// The number of runs that the user asked for.
    runs: Option<usize>,
    given: usize,
    pub coverage: Coverage,
    pub scoring: Scoring,
    /// None while there may be more inputs.
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy)]
pub enum Ending {
    EnoughRuns,
    OutOfTime,
    /// There is no other input under `--max`.
    Complete,
}

impl Search {
    pub fn new<G: Catalogue>(options: &Options) -> Self {
        let plan = options.plan().unfold::<G>();
        Self {
            tests: plan.tests,
            first_round: G::FIRST_ROUND,
            runs: options.runs,
            given: 0,
            coverage: Coverage::default(),
            scoring: Scoring::of_a_plan::<G>(&plan.milestones),
            ending: None,
        }
    }

    pub fn next(&mut self, spent: Duration) -> Option<Test> {
        if self.ending.is_some() {
            return None;
        }
        // It is drawn even after the last run, to learn whether the pass is complete.
        let Some(test) = self.tests.next() else {
            self.ending = Some(Ending::Complete);
            return None;
        };
        if self.given == self.runs.unwrap_or(MOST_RUNS) {
            self.ending = Some(Ending::EnoughRuns);
            return None;
        }
        if self.runs.is_none() && self.given >= self.first_round && spent > MOST_TIME {
            self.ending = Some(Ending::OutOfTime);
            return None;
        }
        self.given += 1;
        self.coverage.add(&test);
        Some(test)
    }

    pub fn foreseen(&self, passed: usize, spent: Duration) -> usize {
        let at_this_pace = (passed as f64 * MOST_TIME.div_duration_f64(spent)) as usize;
        let by_the_clock = at_this_pace.clamp(self.first_round, MOST_RUNS).max(passed);
        self.runs.unwrap_or(by_the_clock)
    }
}
