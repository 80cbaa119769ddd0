//! Orders the cases of each subtask, the likeliest to find a fault first.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::iter;

use num_bigint::BigUint;

use super::{Batch, Case, Catalogue, Random, Subtask};

/// After this many repeats in a row, the draws are taken to bring nothing new.
const MAX_REPEATS: usize = 200;

/// The boundary cases are shuffled, so this many inputs of them meet every family and every size.
const BOUNDARY_RUNS_TO_SCORE: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Small,
    Extreme(&'static str),
    Boundary,
    Random,
    /// An input that was not drawn: one that the draws have missed, or one of the user's.
    Other,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Extreme(_) => "extreme",
            Self::Boundary => "boundary",
            Self::Random => "random",
            Self::Other => "other",
        }
    }
}

pub struct Test {
    pub kind: Kind,
    pub batch: Batch,
}

/// The part of a plan that stays within one subtask.
pub struct Stage {
    /// The stage before this one covers the numbers up to here.
    covered: BigUint,
    pub max: BigUint,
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

    /// The fewest runs in which [`Self::tests`] gives every small case, every extreme and enough
    /// boundaries, if the small cases may take two thirds of them. Without subtasks it is 0.
    pub fn runs_to_score<G: Catalogue>(&self) -> usize {
        if G::SUBTASKS.is_empty() {
            return 0;
        }
        let small = self.small::<G>().count();
        let boundaries = if self.is_exhaustive::<G>() {
            0
        } else {
            Batch::pack::<G>(self.new_among(G::boundaries(&self.max))).len()
        };
        let for_boundaries = boundaries.min(BOUNDARY_RUNS_TO_SCORE).div_ceil(4) * 5;
        (small + G::extremes(&self.max).len() + for_boundaries).max((3 * small).div_ceil(2))
    }

    /// At most `runs` different inputs: up to `most_small` of small cases, then the extremes,
    /// then boundaries in up to four fifths of the runs that are left, then random ones. The
    /// `pitfalls` lead the boundaries, and may take more than that share.
    pub fn tests<G: Catalogue>(
        &self,
        runs: usize,
        most_small: usize,
        pitfalls: Vec<Batch>,
        random: &mut Random,
    ) -> impl Iterator<Item = Test> {
        let test = |kind| move |batch| Test { kind, batch };
        let mut fixed: Vec<_> = self
            .small::<G>()
            .take(most_small)
            .map(test(Kind::Small))
            .collect();

        let extremes = G::extremes(&self.max).into_iter();
        fixed.extend(extremes.map(|(name, batch)| test(Kind::Extreme(name))(batch)));

        let share = (runs.saturating_sub(fixed.len()) / 5 * 4).max(pitfalls.len());
        let boundaries = pitfalls.into_iter().chain(self.boundaries::<G>(random));
        fixed.extend(boundaries.take(share).map(test(Kind::Boundary)));

        let drawn = iter::repeat_with(|| G::random(random, &self.max)).map(test(Kind::Random));
        let (mut tests, mut seen) = (fixed.into_iter().chain(drawn), Seen::default());
        iter::from_fn(move || seen.next_new(&mut tests)).take(runs)
    }

    pub fn pitfalls<G: Catalogue>(&self) -> Vec<Batch> {
        Batch::pack::<G>(self.new_among(G::pitfalls(&self.max)))
    }

    /// Inputs without end. While the boundaries last, every fifth is a random one.
    pub fn more_tests<G: Catalogue>(self, mut random: Random) -> impl Iterator<Item = Test> {
        let mut boundaries = self.boundaries::<G>(&mut random).into_iter();
        (1u64..).map(move |turn| {
            let (kind, batch) = match (turn % 5 != 0).then(|| boundaries.next()).flatten() {
                Some(batch) => (Kind::Boundary, batch),
                None => (Kind::Random, G::random(&mut random, &self.max)),
            };
            Test { kind, batch }
        })
    }

    /// Shuffled, so that a short search meets every family and every size.
    fn boundaries<G: Catalogue>(&self, random: &mut Random) -> Vec<Batch> {
        let mut boundaries: Vec<_> = self.new_among(G::boundaries(&self.max)).collect();
        random.shuffle(&mut boundaries);
        Batch::pack::<G>(boundaries)
    }

    /// The smallest case goes alone, to show at once whether the program works at all.
    fn small<G: Catalogue>(&self) -> impl Iterator<Item = Batch> {
        let mut small = self.new_among(G::small(&self.max));
        let smallest = small.next().map(Batch::from);
        smallest.into_iter().chain(Batch::pack::<G>(small))
    }

    fn new_among(&self, cases: Vec<Case>) -> impl Iterator<Item = Case> {
        cases
            .into_iter()
            .filter(|case| *case.largest() > self.covered)
    }
}

/// The inputs that have been given, by their hashes.
#[derive(Default)]
pub struct Seen {
    hasher: RandomState,
    hashes: HashSet<u64>,
}

impl Seen {
    /// Returns whether the input is new.
    pub fn insert(&mut self, test: &Test) -> bool {
        self.hashes.insert(self.hasher.hash_one(&test.batch))
    }

    /// Gives up after many repeats in a row.
    pub fn next_new(&mut self, draws: &mut impl Iterator<Item = Test>) -> Option<Test> {
        draws.take(MAX_REPEATS).find(|test| self.insert(test))
    }
}
