//! The inputs of a search or of a suite. They depend on the seed, and never on the clock.
//!
//! The first round has every chosen input, and is filled up with draws. It runs subtask by subtask,
//! and is enough for a full score. The second round goes on with the draws, and may be stopped
//! anywhere. When the draws bring nothing new any more, the inputs that are left follow in order.
//! So a plan ends only when it has given every input there is.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::iter;

use num_bigint::BigUint;

use super::stage::{Kind, Stage, Test};
use super::{Batch, Case, Catalogue, Random, Subtask, landmarks};

pub const FIRST_ROUND: usize = 100;
/// After this many duplicates in a row, the draws are taken to bring nothing new.
const MOST_DUPLICATES: usize = 200;

pub struct Plan {
    pub seed: u64,
    pub max: BigUint,
    /// How many inputs are wanted. The first round shrinks to fit.
    pub size: usize,
}

/// A subtask that lies within the plan's bound.
pub struct Milestone {
    pub subtask: &'static Subtask,
    /// If the plan is too small to score this subtask: the size that a full score needs.
    pub needs: Option<usize>,
}

/// An input, after the index of its stage.
type Staged = (usize, Test);

impl Plan {
    /// The inputs, all different.
    pub fn tests<G: Catalogue>(&self) -> impl Iterator<Item = Test> + use<G> {
        self.unfold::<G>().0.take(self.size)
    }

    /// These inputs go on past the size, which tells whether any is left.
    pub fn unfold<G: Catalogue>(&self) -> (impl Iterator<Item = Test> + use<G>, Vec<Milestone>) {
        let stages = Stage::up_to::<G>(&self.max);
        let mut later = self.chosen_then_drawn::<G>(&stages);
        let mut first = Vec::from_iter(later.by_ref().take(FIRST_ROUND).enumerate());
        let ranks = ranks(first.iter().map(|(_, staged)| staged));
        first.sort_by_key(|&(index, _)| ranks[index]);
        let (kept, left_out) = first.split_at_mut(self.size.min(ranks.len()));
        kept.sort_by_key(|&(index, (stage, _))| (stage, index));

        let is_needed = |(_, (_, test)): &&(usize, Staged)| test.kind != Kind::Random;
        let for_a_full_score = kept.iter().chain(&*left_out).filter(is_needed).count();
        let milestone = |(index, stage): (usize, &Stage)| {
            let is_cut = (left_out.iter().filter(is_needed)).any(|(_, (stage, _))| *stage <= index);
            let needs = is_cut.then_some(for_a_full_score);
            stage.subtask.map(|subtask| Milestone { subtask, needs })
        };
        let milestones = stages.iter().enumerate().filter_map(milestone).collect();
        let all = first.into_iter().map(|(_, staged)| staged).chain(later);
        (all.map(|(_, test)| test), milestones)
    }

    /// Every input once. In the draws the stages take turns.
    fn chosen_then_drawn<G: Catalogue>(
        &self,
        stages: &[Stage],
    ) -> impl Iterator<Item = Staged> + use<G> {
        let (mut chosen, mut sources, last) = (Vec::new(), Vec::new(), stages.len() - 1);
        let mut random = Random::new(self.seed);
        for (index, stage) in stages.iter().enumerate() {
            chosen.extend(iter::repeat(index).zip(stage.chosen::<G>()));
            if index == last || !stage.is_exhaustive::<G>() {
                sources.push(iter::repeat(index).zip(stage.clone().draws::<G>(random.fork())));
            }
        }
        let draws = (0..sources.len()).cycle();
        let draws = draws.map_while(move |turn| sources[turn].next());
        let mut planned = Some(chosen.into_iter().chain(draws));
        let mut rest = iter::repeat(last).zip(every_input::<G>(&self.max));

        let (hasher, mut seen) = (RandomState::new(), HashSet::new());
        let mut is_new = move |(_, test): &Staged| seen.insert(hasher.hash_one(&test.batch));
        iter::from_fn(move || {
            let next = (planned.as_mut()).and_then(|it| it.take(MOST_DUPLICATES).find(&mut is_new));
            planned.take_if(|_| next.is_none());
            next.or_else(|| rest.find(&mut is_new))
        })
    }
}

/// A plan that is smaller than the first round keeps the inputs of the lowest ranks: the very
/// first, then the extremes of every stage, then stage by stage the other kinds in turns, and last
/// the random inputs.
fn ranks<'a>(round: impl Iterator<Item = &'a Staged>) -> Vec<[usize; 3]> {
    let mut turns = HashMap::new();
    let rank = |(index, (stage, test)): (usize, &Staged)| {
        let turn = turns.entry((*stage, test.kind.name())).or_insert(0);
        *turn += 1;
        match test.kind {
            _ if index == 0 => [0; 3],
            Kind::Extreme(_) => [1, *turn, usize::MAX - stage],
            Kind::Random => [3, *turn, *stage],
            _ => [2, *stage, *turn],
        }
    };
    round.enumerate().map(rank).collect()
}

/// Every input under `max`, from the smallest up. The statement's limit on all the piles together
/// is not checked here, as no search is long enough to reach it.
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
    inputs.map(|cases| Kind::Other.of(Batch { cases }))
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
