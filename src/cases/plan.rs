//! The inputs of a search, or of a suite of a given size. They depend on the seed, and never on the
//! clock. Stored suites rely on their bytes.
//!
//! The first round goes subtask by subtask, meets every kind of case, and is enough for a full
//! score. The second round may be stopped anywhere, so its subtasks take turns. When its draws
//! bring nothing new any more, the inputs that are left follow in order. So a plan ends only when
//! it has given every input there is.

use std::iter;

use num_bigint::BigUint;

use super::stage::{Kind, Seen, Stage, Test};
use super::{Batch, Case, Catalogue, Random, Subtask, landmarks};

pub const FIRST_ROUND: usize = 100;

pub struct Plan {
    pub seed: u64,
    pub max: BigUint,
    /// How many inputs are wanted. The first round shrinks to fit.
    pub size: usize,
}

/// The place in a plan where a subtask has had all the inputs that its points need.
pub struct Milestone {
    pub subtask: &'static Subtask,
    /// The number of inputs up to that place. If the plan is too small to have one, the error is
    /// the size that it would need.
    pub after: Result<usize, usize>,
}

impl Plan {
    /// The inputs, all different.
    pub fn tests<G: Catalogue>(&self) -> impl Iterator<Item = Test> + use<G> {
        self.unfold::<G>().0.take(self.size)
    }

    /// These inputs go on past the size, which tells whether any is left.
    pub fn unfold<G: Catalogue>(&self) -> (impl Iterator<Item = Test> + use<G>, Vec<Milestone>) {
        let (stages, mut seen) = (Stage::up_to::<G>(&self.max), Seen::default());
        let (size, mut random) = (self.size.min(FIRST_ROUND), Random::new(self.seed));
        let (first, milestones) = first_round::<G>(&stages, size, &mut random, &mut seen);
        // Most failures come early, so the second round is made only when it is reached.
        let mut second = iter::once_with(|| second_round::<G>(stages, random)).flatten();
        let (mut rest, mut is_drawing) = (every_input::<G>(&self.max), true);
        let later = iter::from_fn(move || {
            let drawn = is_drawing.then(|| seen.next_new(&mut second)).flatten();
            is_drawing = drawn.is_some();
            drawn.or_else(|| rest.find(|test| seen.insert(test)))
        });
        (first.into_iter().chain(later), milestones)
    }
}

fn first_round<G: Catalogue>(
    stages: &[Stage],
    size: usize,
    random: &mut Random,
    seen: &mut Seen,
) -> (Vec<Test>, Vec<Milestone>) {
    let (mut tests, mut milestones) = (Vec::new(), Vec::new());
    let needs: Vec<_> = stages.iter().map(Stage::runs_to_score::<G>).collect();
    let total_need = needs.iter().sum();
    for (index, (stage, &need)) in stages.iter().zip(&needs).enumerate() {
        let (left, later) = (size - tests.len(), &needs[index + 1..]);
        let share = if later.is_empty() {
            // The last stage has the most numbers to try.
            left
        } else if size >= total_need {
            (need * size)
                .div_ceil(total_need)
                .min(left - later.iter().sum::<usize>())
        } else {
            left.min(size.div_ceil(5))
        };
        let drawn = stage.tests::<G>(share, share - share / 3, stage.pitfalls::<G>(), random);
        tests.extend(drawn.filter(|test| seen.insert(test)));
        let after = (share >= need).then_some(tests.len()).ok_or(total_need);
        milestones.extend(stage.subtask.map(|subtask| Milestone { subtask, after }));
    }
    (tests, milestones)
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

/// Every input under `max`, from the smallest up. It would take far too many inputs to reach a row
/// whose piles pass the statement's total.
fn every_input<G: Catalogue>(max: &BigUint) -> impl Iterator<Item = Test> + use<G> {
    let (min, max) = (BigUint::from(G::FORMAT.value.min), max.clone());
    let longest_row =
        (G::FORMAT.row.as_ref()).map_or(1, |row| landmarks::capped(&max, row.total.count()));
    let (most_cases, first_case) = (G::cases_per_input(&max), Case::of(min.clone()));
    let next_number = move |n: &BigUint| (*n < max).then(|| n + 1u8);
    let next_case =
        move |case: &Case| next_list(&case.0, longest_row, &min, &next_number).map(Case);
    let inputs = iter::successors(Some(vec![first_case.clone()]), move |cases| {
        next_list(cases, most_cases, &first_case, &next_case)
    });
    inputs.map(|cases| Test {
        kind: Kind::Other,
        batch: Batch { cases },
    })
}

/// Counts on, as an odometer does whose wheels start at `first` and turn by `next`. When all the
/// wheels have turned over, it gains another, up to the `longest` list.
fn next_list<T: Clone>(
    list: &[T],
    longest: usize,
    first: &T,
    next: impl Fn(&T) -> Option<T>,
) -> Option<Vec<T>> {
    let mut wheels = list.iter().enumerate().rev();
    let (mut turned, length) = match wheels.find_map(|(place, it)| Some((place, next(it)?))) {
        Some((place, item)) => ([&list[..place], &[item]].concat(), list.len()),
        None => (Vec::new(), list.len() + 1),
    };
    turned.resize(length, first.clone());
    (length <= longest).then_some(turned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odometer_gives_every_list_once_and_in_order() {
        let next = |digit: &u8| (*digit < 2).then_some(digit + 1);
        let lists = iter::successors(Some(vec![1]), |list| next_list(list, 2, &1, next));
        let expected: [&[u8]; 6] = [&[1], &[2], &[1, 1], &[1, 2], &[2, 1], &[2, 2]];
        assert_eq!(Vec::from_iter(lists), expected);
    }
}
