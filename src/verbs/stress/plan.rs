//! The inputs of a search, in two rounds. They depend on the seed alone.
//!
//! The first round goes subtask by subtask, meets every kind of case, and is enough for a full
//! score. The second has no end of its own, and may be stopped anywhere, so its subtasks take
//! turns.

use std::iter;

use num_bigint::BigUint;

use super::score::Scoring;
use crate::cases::{Catalogue, Random, Stage, Test, without_repeats};

pub const FIRST_ROUND: usize = 100;
pub const MOST_RUNS: usize = 1000;

pub struct Plan {
    pub seed: u64,
    pub max: BigUint,
    /// Without it there are [`MOST_RUNS`], and the clock may end the second round.
    pub runs: Option<usize>,
}

impl Plan {
    /// The inputs, all different, and how many of them each subtask needs for its points.
    pub fn tests<G: Catalogue>(&self) -> (impl Iterator<Item = Test>, Scoring) {
        let (stages, runs) = (Stage::up_to::<G>(&self.max), self.runs.unwrap_or(MOST_RUNS));
        let mut random = Random::new(self.seed);
        let (first, scoring) = first_round::<G>(&stages, runs.min(FIRST_ROUND), &mut random);
        // Most failures come early, so the second round is made only when it is reached.
        let second = iter::once_with(|| second_round::<G>(stages, random)).flatten();
        let tests = without_repeats(first.into_iter().chain(second));
        (tests.take(runs), scoring)
    }
}

fn first_round<G: Catalogue>(
    stages: &[Stage],
    runs: usize,
    random: &mut Random,
) -> (Vec<Test>, Scoring) {
    let (mut tests, mut scoring) = (Vec::new(), Scoring::default());
    let needs: Vec<_> = stages.iter().map(Stage::runs_to_score::<G>).collect();
    let total_need = needs.iter().sum();
    for (index, stage) in stages.iter().enumerate() {
        let (left, later) = (runs - tests.len(), &needs[index + 1..]);
        // The last stage gets all that is left, as it has the most numbers to try.
        let parts = if later.is_empty() { 1 } else { 5 };
        let mut share = left.min(runs.div_ceil(parts));
        if runs >= total_need {
            share = share.clamp(needs[index], left - later.iter().sum::<usize>());
        }
        tests.extend(stage.tests::<G>(share, share - share / 3, random));
        match stage.subtask {
            Some(subtask) if share >= needs[index] => scoring.award(subtask, tests.len()),
            Some(subtask) => scoring.withhold(format!(
                "That was too few runs to score n ≤ {} or beyond: use --runs {total_need} or more.",
                subtask.max
            )),
            None => {}
        }
    }
    (tests, scoring)
}

fn second_round<G: Catalogue>(
    mut stages: Vec<Stage>,
    mut random: Random,
) -> impl Iterator<Item = Test> {
    // The first round has tried every number of an exhaustive stage.
    let last = stages.pop();
    stages.retain(|stage| !stage.is_exhaustive::<G>());
    let more_tests = |stage: Stage| stage.more_tests::<G>(random.fork());
    let mut sources: Vec<_> = stages.into_iter().chain(last).map(more_tests).collect();
    let turns = (0..sources.len()).cycle();
    turns.map_while(move |turn| sources[turn].next())
}
