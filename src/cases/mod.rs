//! The one source of test cases, for `gen` and for `stress`.

mod batch;
mod draft;
mod first_round;
mod folder;
pub mod landmarks;
mod odometer;
pub mod pairs;
mod plan;
mod random;
mod sequence;
mod solved;
mod stage;
mod stored;

use num_bigint::BigUint;

pub use self::batch::{Batch, Case};
pub use self::first_round::Milestone;
pub use self::folder::{TestFiles, stored_answers};
pub use self::plan::Plan;
pub use self::random::Random;
pub use self::solved::Solved;
pub use self::stage::{Kind, Test};
pub use self::stored::{ChangedTest, StoredTest};
use crate::bignum::PowerOfTen;
use crate::game::Game;

/// The cases that a game knows to be worth trying. They all obey the statement, and have no n and
/// no pile above `max`.
pub trait Catalogue: Game + Sized + 'static {
    /// In rising order. A game without partial scores has none.
    const SUBTASKS: &[Subtask] = &[];
    /// How many inputs the first round of a search has, and so the default suite.
    const FIRST_ROUND: usize = 100;

    /// How many cases may share an input whose largest number is `largest`.
    fn cases_per_input(largest: &BigUint) -> usize;

    /// Every case up to some small size, from the smallest up.
    fn small(max: &BigUint) -> Vec<Case>;

    /// The few largest and slowest inputs, each with a name fit for a file.
    fn extremes(max: &BigUint) -> Vec<(&'static str, Batch)>;

    /// Cases at the values where programs break.
    fn boundaries(max: &BigUint) -> Vec<Case>;

    /// The inputs that show the known slips, which `games/tests/slips/` lists. Every seed has them
    /// all in its first round.
    fn pitfalls(max: &BigUint) -> Vec<Batch>;

    fn random(random: &mut Random, max: &BigUint) -> Batch;
}

pub struct Subtask {
    pub max: PowerOfTen,
    pub points: u32,
}

/// The index of the first subtask that allows this input. It is 0 in a game without subtasks.
pub fn subtask_of<G: Catalogue>(batch: &Batch) -> usize {
    subtask_for::<G>(batch.largest())
}

fn subtask_for<G: Catalogue>(largest: &BigUint) -> usize {
    G::SUBTASKS.partition_point(|subtask| subtask.max.value() < *largest)
}
