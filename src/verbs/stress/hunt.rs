//! Runs the plan, subtask by subtask, until an input fails.

use anyhow::Result;
use num_bigint::BigUint;

use super::tester::{Caught, Task, Tester};
use crate::cases::{Catalogue, Kind, Random, Stage, Subtask, Test};

/// A subtask that the small cases exhaust needs only a few more runs, with its cases in other
/// orders. Any other but the last gets a fifth, as the faults of long arithmetic have to wait.
const RUNS_IF_EXHAUSTIVE: usize = 20;

/// The checked build is slow to start, so it runs only the first inputs of each kind in a stage.
const MOST_CHECKED: ByKind = ByKind {
    small: 64,
    extreme: usize::MAX,
    boundary: 64,
    random: 16,
};

#[derive(Clone, Copy, Default)]
pub struct ByKind {
    pub small: usize,
    pub extreme: usize,
    pub boundary: usize,
    pub random: usize,
}

impl ByKind {
    fn of(&mut self, kind: Kind) -> &mut usize {
        match kind {
            Kind::Small => &mut self.small,
            Kind::Extreme(_) => &mut self.extreme,
            Kind::Boundary => &mut self.boundary,
            Kind::Random => &mut self.random,
        }
    }
}

/// What a program has passed.
#[derive(Default)]
pub struct Coverage {
    /// Those that were tried well enough to be scored.
    pub subtasks: Vec<&'static Subtask>,
    pub shortfall: Option<Shortfall>,
    pub cases: ByKind,
    pub last_small: Vec<BigUint>,
    pub largest: BigUint,
    pub longest_case: usize,
    pub most_cases: usize,
}

/// The first subtask that got too few runs. Subtasks nest, so no later one is scored either.
pub struct Shortfall {
    pub subtask: &'static Subtask,
    /// What would do for all of them.
    pub runs: usize,
}

impl Coverage {
    fn add(&mut self, Test { kind, batch }: &Test) {
        *self.cases.of(*kind) += batch.cases.len();
        self.largest = batch.largest().max(&self.largest).clone();
        self.most_cases = self.most_cases.max(batch.cases.len());
        for case in &batch.cases {
            self.longest_case = self.longest_case.max(case.0.len());
        }
        if let (Kind::Small, Some(last)) = (kind, batch.cases.last()) {
            self.last_small.clone_from(&last.0);
        }
    }
}

pub fn hunt<G: Catalogue>(
    tester: &mut Tester,
    seed: u64,
    max: &BigUint,
    runs: usize,
) -> Result<(Coverage, Option<Caught<Test>>)> {
    let (mut coverage, mut random) = (Coverage::default(), Random::new(seed));
    let stages = Stage::up_to::<G>(max);
    let needs: Vec<_> = stages.iter().map(Stage::runs_to_score::<G>).collect();
    let total_need = needs.iter().sum();
    for (index, stage) in stages.iter().enumerate() {
        let (left, stages_left) = (runs - tester.record.runs, stages.len() - index);
        let mut share = left.div_ceil(stages_left).min(match stages_left {
            1 => left,
            _ if stage.is_exhaustive::<G>() => RUNS_IF_EXHAUSTIVE,
            _ => runs.div_ceil(5),
        });
        if runs >= total_need {
            share = share.clamp(
                needs[index],
                left - needs[index + 1..].iter().sum::<usize>(),
            );
        }

        let mut checks_left = MOST_CHECKED;
        let tasks = stage
            .tests::<G>(share, share - share / 3, &mut random)
            .map(|test| {
                let left = checks_left.of(test.kind);
                let is_checked = left.checked_sub(1).map(|fewer| *left = fewer).is_some();
                Ok(Task {
                    test: test.batch.solved::<G>()?,
                    label: test,
                    is_checked,
                })
            });
        if let Some(caught) = tester.first_failure(tasks, runs, |test| coverage.add(test))? {
            return Ok((coverage, Some(caught)));
        }
        match stage.subtask.filter(|_| coverage.shortfall.is_none()) {
            Some(subtask) if share >= needs[index] => coverage.subtasks.push(subtask),
            Some(subtask) => {
                let runs = total_need;
                coverage.shortfall = Some(Shortfall { subtask, runs });
            }
            None => {}
        }
    }
    Ok((coverage, None))
}
