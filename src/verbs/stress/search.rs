//! Hands out the inputs of a plan until there have been enough, or the time is up.

use std::time::Duration;

use anyhow::Result;

use super::coverage::Coverage;
use super::options::MOST_RUNS;
use super::score::Scoring;
use crate::cases::{Catalogue, Plan, Solved, Test};
use crate::judge::{Channel, Trial};

/// Without `--runs`, the second round ends when the search has taken this long.
const MOST_TIME: Duration = Duration::from_secs(5);

pub struct Search {
    plan: Plan,
    tests: Box<dyn Iterator<Item = Test>>,
    /// The clock can't end the search before it has given this many inputs.
    fewest: usize,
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
    pub fn new<G: Catalogue>(plan: Plan, runs: Option<usize>) -> Self {
        let unfolded = plan.unfold::<G>();
        Self {
            plan,
            tests: unfolded.tests,
            fewest: G::FIRST_ROUND,
            runs,
            given: 0,
            coverage: Coverage::default(),
            scoring: Scoring::of_a_plan::<G>(&unfolded.milestones),
            ending: None,
        }
    }

    /// The search will go at least as far again, or it could pass by ending short of a failure.
    pub fn rewind<G: Catalogue>(&mut self) {
        if self.given > 0 {
            let fewest = self.fewest.max(self.given);
            *self = Self::new::<G>(self.plan.clone(), self.runs);
            self.fewest = fewest;
        }
    }

    pub fn next<G: Catalogue>(
        &mut self,
        channel: &Channel,
        spent: Duration,
    ) -> Result<Option<Trial>> {
        let Some(Test { kind, batch }) = self.next_test(spent) else {
            return Ok(None);
        };
        let test = Solved::new::<G>(batch)?.into();
        Ok(Some(Trial::new(test, self.given, kind, channel.clone())))
    }

    fn next_test(&mut self, spent: Duration) -> Option<Test> {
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
        if self.runs.is_none() && self.given >= self.fewest && spent > MOST_TIME {
            self.ending = Some(Ending::OutOfTime);
            return None;
        }
        self.given += 1;
        self.coverage.add(&test);
        Some(test)
    }

    pub fn foreseen(&self, passed: usize, spent: Duration) -> usize {
        let at_this_pace = (passed as f64 * MOST_TIME.div_duration_f64(spent)) as usize;
        let by_the_clock = at_this_pace
            .clamp(self.fewest.min(MOST_RUNS), MOST_RUNS)
            .max(passed);
        self.runs.unwrap_or(by_the_clock)
    }
}
