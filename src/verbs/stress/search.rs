//! Runs the plan until an input fails or the time is up.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;

use super::coverage::Coverage;
use super::plan::{FIRST_ROUND, MOST_RUNS, Plan};
use super::progress::Progress;
use super::score::Scoring;
use super::tester::{Outcome, Referee, Task, test_all};
use crate::cases::{Catalogue, Kind, Solved, subtask_of};

/// Without `--runs`, the second round ends when the search has taken this long.
const MOST_TIME: Duration = Duration::from_secs(5);

pub struct Search {
    pub outcome: Outcome,
    pub coverage: Coverage,
    pub scoring: Scoring,
    /// Whether the clock ended it.
    pub was_cut_short: bool,
}

/// The `clock` tells how long the search has taken.
pub fn search<G: Catalogue>(
    referee: &mut Referee,
    plan: &Plan,
    clock: impl Fn() -> Duration,
    mut progress: Progress,
) -> Result<Search> {
    let (tests, scoring) = plan.tests::<G>();
    let (mut coverage, mut was_cut_short) = (Coverage::default(), false);
    let mut seen = HashMap::new();
    let tasks = tests.enumerate().map_while(|(index, test)| {
        was_cut_short = plan.runs.is_none() && index >= FIRST_ROUND && clock() > MOST_TIME;
        if was_cut_short {
            return None;
        }
        coverage.add(&test);
        // The checked build is slow to start, so a subtask gives it only the first of each kind.
        let group = (subtask_of::<G>(&test.batch), test.kind);
        let place = *seen.entry(group).and_modify(|seen| *seen += 1).or_insert(1);
        let is_checked = place <= if test.kind == Kind::Random { 16 } else { 64 };
        Some(Solved::new::<G>(test.batch).map(|test| Task { test, is_checked }))
    });
    let outcome = test_all(referee, tasks, |so_far| {
        let passed = so_far.passed;
        // The bar's end is where the search will stop if it keeps this pace.
        let at_this_pace = (passed as f64 * MOST_TIME.div_duration_f64(clock())) as usize;
        let foreseen = at_this_pace.clamp(FIRST_ROUND, MOST_RUNS).max(passed);
        progress.testing(so_far, plan.runs.unwrap_or(foreseen));
    })?;
    Ok(Search {
        outcome,
        coverage,
        scoring,
        was_cut_short,
    })
}
