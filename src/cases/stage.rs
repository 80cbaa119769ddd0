//! The inputs of each subtask: those that are chosen, and those that are drawn by a seed.

use num_bigint::BigUint;

use super::{Batch, Case, Catalogue, Random, Subtask};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Small,
    Extreme(&'static str),
    Pitfall,
    Boundary,
    Random,
    /// An input that the draws have missed.
    Other,
    /// One of the user's files.
    Given,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Extreme(_) => "extreme",
            Self::Pitfall => "pitfall",
            Self::Boundary => "boundary",
            Self::Random => "random",
            Self::Other | Self::Given => "other",
        }
    }

    pub(super) fn of(self, batch: Batch) -> Test {
        Test { kind: self, batch }
    }
}

pub struct Test {
    pub kind: Kind,
    pub batch: Batch,
}

/// The part of a plan that stays within one subtask.
#[derive(Clone)]
pub struct Stage {
    /// The stage before this one covers the numbers up to here.
    covered: BigUint,
    max: BigUint,
    /// The subtask that this stage completes, if any.
    pub subtask: Option<&'static Subtask>,
}

impl Stage {
    /// A stage for each subtask within `max`, and one for what is left.
    pub fn up_to<G: Catalogue>(max: &BigUint) -> Vec<Self> {
        let mut stages = Vec::new();
        let mut covered = BigUint::ZERO;
        let subtasks = G::SUBTASKS
            .iter()
            .map(|subtask| (subtask.max.value(), Some(subtask)));
        for (bound, subtask) in subtasks.chain([(max.clone(), None)]) {
            if covered < bound && bound <= *max {
                let covered = std::mem::replace(&mut covered, bound.clone());
                stages.push(Self {
                    covered,
                    max: bound,
                    subtask,
                });
            }
        }
        stages
    }

    /// Whether the small cases alone try every number of the stage.
    pub fn is_exhaustive<G: Catalogue>(&self) -> bool {
        G::small(&self.max).last() == Some(&Case::of(self.max.clone()))
    }

    /// The inputs that every seed has. The smallest case goes first and alone, to show at once
    /// whether the program works at all.
    pub fn chosen<G: Catalogue>(&self) -> impl Iterator<Item = Test> {
        let mut cases = self.new_among(G::small(&self.max));
        let smallest = cases.next().map(Batch::from);
        let small = smallest.into_iter().chain(Batch::pack::<G>(cases));
        let extremes = G::extremes(&self.max).into_iter();
        let pitfalls = G::pitfalls(&self.max).into_iter();
        (small.map(|batch| Kind::Small.of(batch)))
            .chain(extremes.map(|(name, batch)| Kind::Extreme(name).of(batch)))
            .chain(pitfalls.map(|batch| Kind::Pitfall.of(batch)))
            .filter(|test| *test.batch.largest() > self.covered)
    }

    /// Inputs without end. While the boundaries last, every fifth is a random one. The boundaries
    /// are shuffled, so that a short search meets every family and every size.
    pub fn draws<G: Catalogue>(self, mut random: Random) -> impl Iterator<Item = Test> {
        let mut boundaries = Vec::from_iter(self.new_among(G::boundaries(&self.max)));
        random.shuffle(&mut boundaries);
        let mut boundaries = Batch::pack::<G>(boundaries).into_iter();
        (1u64..).map(
            move |turn| match (turn % 5 != 0).then(|| boundaries.next()).flatten() {
                Some(batch) => Kind::Boundary.of(batch),
                None => Kind::Random.of(G::random(&mut random, &self.max)),
            },
        )
    }

    fn new_among(&self, cases: Vec<Case>) -> impl Iterator<Item = Case> {
        cases
            .into_iter()
            .filter(|case| *case.largest() > self.covered)
    }
}
