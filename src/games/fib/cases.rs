//! Test cases for Fibonacci Nim. An input holds one, so each costs a launch.

use num_bigint::BigUint;

use super::Fib;
use crate::bignum::Fibonacci;
use crate::cases::{Batch, Case, Catalogue, Random, landmarks};
use crate::game::Game;

const MIN: u64 = Fib::FORMAT.value.min;

impl Catalogue for Fib {
    const FIRST_ROUND: usize = 170;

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
        let mut numbers = landmarks::around(&landmarks::centres(max), 2, MIN, max);
        numbers.extend(far_pairs.chain(near_pairs(&terms)).filter(|n| n <= max));
        numbers.sort_unstable();
        numbers.dedup();
        numbers.into_iter().map(Case::of).collect()
    }

    fn pitfalls(max: &BigUint) -> Vec<Batch> {
        let terms = Fibonacci::up_to(max);
        let mut numbers = at_the_top(&terms);
        numbers.extend(with_small_low_bits(&terms));
        numbers.extend(in_the_middle(&terms));
        numbers.retain(|n| *n >= MIN.into() && n <= max);
        numbers.into_iter().map(|n| Case::of(n).into()).collect()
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

/// Doubles lose their last digits at the top of the range, so the last Fibonacci numbers come with
/// their neighbours. The sums leave a long rest after one step, and give long answers.
fn at_the_top(terms: &[BigUint]) -> Vec<BigUint> {
    let largest = &terms[terms.len() - 1];
    let last_eight = &terms[terms.len().saturating_sub(8)..];
    let mut numbers = landmarks::around(last_eight, 1, MIN, &(largest + 1u8));
    let lower = terms.iter().rev().skip(3).step_by(20);
    numbers.extend(lower.map(|term| largest + term));
    numbers.extend(landmarks::type_ends());
    numbers.reverse();
    numbers
}

/// In 32 bits, these look like a base case, or seem to leave no rest after their largest term.
fn with_small_low_bits(terms: &[BigUint]) -> Vec<BigUint> {
    let chosen = terms.iter().take(3).chain(terms.last());
    chosen.map(|term| term + (1u64 << 32)).collect()
}

/// A program may change its method at any size, and most often at a power of ten. Each Fibonacci
/// number gives the longest answer of its size.
fn in_the_middle(terms: &[BigUint]) -> Vec<BigUint> {
    let mut numbers = terms.to_vec();
    numbers.extend((1..=15).map(landmarks::power_of_ten));
    numbers.push(BigUint::ONE << 16);
    // A program may return early for a Fibonacci number. These sums have long answers too.
    for bound in [6, 9].map(landmarks::power_of_ten) {
        numbers.extend(near_pairs(terms).take_while(|sum| *sum < bound).last());
    }
    numbers.sort_unstable();
    numbers
}

/// The sums of two terms that are as near to each other as they may be.
fn near_pairs(terms: &[BigUint]) -> impl Iterator<Item = BigUint> {
    terms.windows(3).map(|three| &three[0] + &three[2])
}
