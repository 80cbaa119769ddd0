//! The inputs of a search or of a suite. They depend on the seed, and never on the clock.
//!
//! The first round has every chosen input, and is filled up with draws. It runs subtask by subtask,
//! and is enough for a full score. The second round goes on with the draws, and may be stopped
//! anywhere. When the draws bring nothing new any more, the inputs that are left follow in order.
//! So a plan ends only when it has given every input there is.

use num_bigint::BigUint;

use super::Catalogue;
use super::first_round::{FirstRound, Milestone};
use super::sequence::Sequence;
use super::stage::{Stage, Test};

#[derive(Clone)]
pub struct Plan {
    pub seed: u64,
    pub max: BigUint,
    /// How many inputs are wanted. The first round shrinks to fit.
    pub size: usize,
}

pub struct Unfolded {
    /// They go on past the plan's size, which tells whether any is left.
    pub tests: Box<dyn Iterator<Item = Test>>,
    pub milestones: Vec<Milestone>,
    /// Whether the plan leaves out an input that a score needs.
    pub is_too_small: bool,
}

impl Plan {
    /// The inputs, all different.
    pub fn tests<G: Catalogue>(&self) -> impl Iterator<Item = Test> + use<G> {
        self.unfold::<G>().tests.take(self.size)
    }

    pub fn unfold<G: Catalogue>(&self) -> Unfolded {
        let stages = Stage::up_to::<G>(&self.max);
        let mut sequence = Sequence::new::<G>(&stages, self.seed, &self.max);
        let first_round = FirstRound::new(sequence.by_ref().take(G::FIRST_ROUND), self.size);
        let milestones = first_round.milestones(&stages);
        let second_round = sequence.map(|staged| staged.test);
        Unfolded {
            is_too_small: first_round.needed_size().is_some(),
            tests: Box::new(first_round.into_tests().chain(second_round)),
            milestones,
        }
    }
}
