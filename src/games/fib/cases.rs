//! Test cases for Fibonacci Nim. An input holds one, so each costs a launch.

use num_bigint::BigUint;

use super::Fib;
use crate::bignum::Fibonacci;
use crate::cases::{Batch, Case, Catalogue, Random, landmarks};
use crate::game::Game;

const MIN: u64 = Fib::FORMAT.value.min;

impl Catalogue for Fib {
    fn cases_per_input(_: &BigUint) -> usize {
        1
    }

    fn small(max: &BigUint) -> Vec<Case> {
        (MIN..=landmarks::capped(max, 60) as u64)
            .map(Case::of)
            .collect()
    }

    fn extremes(max: &BigUint) -> Vec<(&'static str, Batch)> {
        let last = Fibonacci::up_to(max).pop().expect("1 is at most max");
        let extremes = [
            ("largest", max.clone()),
            ("most-terms", &last - 1u8),
            ("past-last-fibonacci", &last + 1u8),
            ("last-fibonacci", last),
        ];
        let allowed = extremes
            .into_iter()
            .filter(|(_, n)| *n >= MIN.into() && n <= max);
        allowed
            .map(|(name, n)| (name, Case::of(n).into()))
            .collect()
    }

    /// F(k) − 1 has the most terms for its size. The sums of two terms give every answer, with
    /// the other term as near and as far as it can be.
    fn boundaries(max: &BigUint) -> Vec<Case> {
        let terms = Fibonacci::up_to(max);
        let far = &terms[terms.len() - 2];
        let far_pairs = terms.iter().map(|term| far + term);
        let near_pairs = terms.windows(3).map(|three| &three[0] + &three[2]);
        let mut numbers = landmarks::around(&landmarks::centres(max), 2, MIN, max);
        numbers.extend(far_pairs.chain(near_pairs).filter(|n| n <= max));
        numbers.sort_unstable();
        numbers.dedup();
        numbers.into_iter().map(Case::of).collect()
    }

    /// Doubles lose their last digits at the top of the range, so the last Fibonacci numbers come
    /// with their neighbours. The sums leave a long rest after one step, and give long answers.
    fn pitfalls(max: &BigUint) -> Vec<Batch> {
        let terms = Fibonacci::up_to(max);
        let (_, last) = terms.split_at(terms.len().saturating_sub(8));
        let mut numbers = landmarks::around(last, 1, MIN, &(&last[last.len() - 1] + 1u8));
        let lower = terms.iter().rev().skip(3).step_by(20);
        numbers.extend(lower.map(|term| term + &last[last.len() - 1]));
        numbers.extend(landmarks::type_ends());
        let allowed = numbers.into_iter().rev().filter(|n| n <= max);
        allowed.map(|n| Case::of(n).into()).collect()
    }

    fn random(random: &mut Random, max: &BigUint) -> Batch {
        let mut n = random.number(MIN, max);
        // Most numbers have a tiny smallest term, so half are built from the terms instead.
        if random.one_in(2) {
            let terms = Fibonacci::up_to(&n);
            let lowest = random.below(terms.len()) * random.below(4).min(1);
            let widest_gap = random.count(terms.len());
            let mut index = terms.len() - 1;
            n = terms[index].clone();
            while let Some(lower) = index.checked_sub(2 + random.below(widest_gap))
                && lower >= lowest
            {
                index = lower;
                n += &terms[index];
            }
        }
        Case::of(n.min(max.clone())).into()
    }
}
