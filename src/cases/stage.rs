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
        for subtask in G::SUBTASKS {
            let bound = subtask.max.value();
            if bound > *max {
                break;
            }
            stages.push(Self {
                covered,
                max: bound.clone(),
                subtask: Some(subtask),
            });
            covered = bound;
        }
        if covered < *max {
            stages.push(Self {
                covered,
                max: max.clone(),
                subtask: None,
            });
        }
        stages
    }

    /// Whether the small cases alone try every number of the stage.
    pub fn is_exhaustive<G: Catalogue>(&self) -> bool {
        G::small(&self.max).last() == Some(&Case::of(self.max.clone()))
    }

    /// The inputs that every seed has.
    pub fn chosen<G: Catalogue>(&self) -> Vec<Test> {
        let mut tests = self.small::<G>();
        for (name, batch) in G::extremes(&self.max) {
            let is_its_twin = |test: &Test| test.kind == Kind::Small && test.batch == batch;
            match tests.iter().position(is_its_twin) {
                // It runs among the small ones, but a short search must keep it as an extreme.
                Some(twin) => tests[twin].kind = Kind::Extreme(name),
                None => tests.push(Kind::Extreme(name).of(batch)),
            }
        }
        for batch in G::pitfalls(&self.max) {
            tests.push(Kind::Pitfall.of(batch));
        }
        tests.retain(|test| *test.batch.largest() > self.covered);
        tests
    }

    /// The smallest case goes first and alone, to show at once whether the program works at all.
    fn small<G: Catalogue>(&self) -> Vec<Test> {
        let mut cases = self.new_among(G::small(&self.max)).into_iter();
        let smallest = cases.next().map(Batch::from);
        let batches = smallest.into_iter().chain(Batch::pack::<G>(cases));
        batches.map(|batch| Kind::Small.of(batch)).collect()
    }

    /// Inputs without end. While the boundaries last, every fifth is a random one. The boundaries
    /// are shuffled, so that a short search meets every family and every size.
    pub fn draws<G: Catalogue>(self, mut random: Random) -> impl Iterator<Item = Test> {
        let mut boundaries = self.new_among(G::boundaries(&self.max));
        random.shuffle(&mut boundaries);
        let mut boundaries = Batch::pack::<G>(boundaries).into_iter();
        (1u64..).map(move |turn| {
            if turn % 5 != 0
                && let Some(batch) = boundaries.next()
            {
                return Kind::Boundary.of(batch);
            }
            Kind::Random.of(G::random(&mut random, &self.max))
        })
    }

    fn new_among(&self, mut cases: Vec<Case>) -> Vec<Case> {
        cases.retain(|case| *case.largest() > self.covered);
        cases
    }
}
