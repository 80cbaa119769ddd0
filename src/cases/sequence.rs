//! Every input once: the chosen ones, then the draws, and then all that the draws have missed.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use num_bigint::BigUint;

use super::odometer::every_input;
use super::stage::{Kind, Stage, Test};
use super::{Catalogue, Random};

/// After this many duplicates in a row, the draws are taken to bring nothing new.
const MOST_DUPLICATES: usize = 200;
/// The laps of draws for the stages that have new numbers, after each lap for all stages.
const EXTRA_LAPS: usize = 3;

/// An input, and the index of the stage that gave it.
pub struct Staged {
    pub stage: usize,
    pub test: Test,
}

pub struct Sequence {
    /// The chosen inputs, and then draws without end. None once those bring nothing new.
    planned: Option<Box<dyn Iterator<Item = Staged>>>,
    missed: Box<dyn Iterator<Item = Staged>>,
    seen: Seen,
}

impl Sequence {
    pub fn new<G: Catalogue>(stages: &[Stage], seed: u64, max: &BigUint) -> Self {
        let planned = chosen::<G>(stages).into_iter();
        let planned = planned.chain(draws::<G>(stages, seed));
        let last_stage = stages.len() - 1;
        let missed = every_input::<G>(max).map(|batch| Kind::Other.of(batch));
        Self {
            planned: Some(Box::new(planned)),
            missed: Box::new(in_stage(last_stage, missed)),
            seen: Seen::default(),
        }
    }
}

impl Iterator for Sequence {
    type Item = Staged;

    fn next(&mut self) -> Option<Staged> {
        if let Some(planned) = &mut self.planned {
            let mut candidates = planned.take(MOST_DUPLICATES);
            if let Some(new) = candidates.find(|staged| self.seen.insert(staged)) {
                return Some(new);
            }
            self.planned = None;
        }
        self.missed.find(|staged| self.seen.insert(staged))
    }
}

/// It keeps only hashes, as the inputs may be large.
#[derive(Default)]
struct Seen {
    hashes: HashSet<u64>,
    hasher: RandomState,
}

impl Seen {
    /// Returns whether the input is new.
    fn insert(&mut self, staged: &Staged) -> bool {
        self.hashes.insert(self.hasher.hash_one(&staged.test.batch))
    }
}

fn chosen<G: Catalogue>(stages: &[Stage]) -> Vec<Staged> {
    let mut chosen = Vec::new();
    for (index, stage) in stages.iter().enumerate() {
        chosen.extend(in_stage(index, stage.chosen::<G>().into_iter()));
    }
    chosen
}

/// The stages take turns. One whose numbers were all chosen has only their order left to try, so it
/// takes part in fewer laps.
fn draws<G: Catalogue>(stages: &[Stage], seed: u64) -> impl Iterator<Item = Staged> + use<G> {
    let mut random = Random::new(seed);
    let mut sources = Vec::new();
    let mut with_new_numbers = Vec::new();
    for (index, stage) in stages.iter().enumerate() {
        sources.push(in_stage(index, stage.clone().draws::<G>(random.fork())));
        if !stage.is_exhaustive::<G>() {
            with_new_numbers.push(index);
        }
    }
    let mut turns: Vec<_> = (0..stages.len()).collect();
    turns.extend(with_new_numbers.repeat(EXTRA_LAPS));
    let turns = turns.into_iter().cycle();
    turns.map_while(move |turn| sources[turn].next())
}

fn in_stage(stage: usize, tests: impl Iterator<Item = Test>) -> impl Iterator<Item = Staged> {
    tests.map(move |test| Staged { stage, test })
}
