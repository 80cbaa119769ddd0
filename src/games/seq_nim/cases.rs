//! Test cases for Sequential Nim. Uniform piles nearly always give `First`, so these are built
//! from runs of 1s.

use std::iter::{once, repeat_n};

use num_bigint::BigUint;

use super::{MAX_CASES, MAX_PILES, SeqNim};
use crate::cases::{Batch, Case, Catalogue, Random, landmarks};

/// Lengths at which a counter wraps or an array ends.
const ROUND_LENGTHS: [usize; 12] = [
    8, 10, 16, 32, 64, 100, 128, 256, 1000, 10_000, 32_768, 65_536,
];

impl Catalogue for SeqNim {
    fn cases_per_input(_: &BigUint) -> usize {
        MAX_CASES.count()
    }

    /// Up to 7 piles of up to 3.
    fn small(max: &BigUint) -> Vec<Case> {
        let sizes = landmarks::capped(max, 3);
        let mut cases = vec![Case(Vec::new())];
        let mut shorter = 0;
        while cases[shorter].0.len() < landmarks::capped(max, 7) {
            for pile in 1..=sizes {
                let longer = cases[shorter].0.iter().cloned().chain([pile.into()]);
                cases.push(Case(longer.collect()));
            }
            shorter += 1;
        }
        cases.split_off(1)
    }

    fn extremes(max: &BigUint) -> Vec<(&'static str, Batch)> {
        let n = longest_row(max);
        let piles_per_case = n.min(MAX_PILES.count() / MAX_CASES.count());
        vec![
            ("longest-all-ones", ones(n).into()),
            ("longest-all-ones-but-one-fewer", ones(n - 1).into()),
            ("longest-ones-then-large", row(n - 1, max, 0, n).into()),
            ("longest-large-then-ones", row(0, max, n - 1, n).into()),
            ("longest-large-in-the-middle", row(n / 2, max, n, n).into()),
            ("most-cases", most_cases(1, max)),
            ("most-cases-and-piles", most_cases(piles_per_case, max)),
            ("largest", Case(vec![max.clone(); n]).into()),
        ]
    }

    /// A program may mistake a pile for 1: 257 if it keeps a byte, 10 if it reads one digit, or
    /// eight piles of 2^29 + 1 if it adds them in 32 bits. So each such value is put in the places
    /// where that mistake changes the winner.
    fn boundaries(max: &BigUint) -> Vec<Case> {
        let n = longest_row(max);
        let mut cases = Vec::new();
        for pile in landmarks::around(&landmarks::centres(max), 1, 2, max) {
            let places = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 1)];
            cases.extend(places.map(|(before, after)| row(before, &pile, after, n)));
            cases.push(Case(vec![pile; n.min(8)]));
        }
        let two = max.clone().min(2u8.into());
        let lengths = ROUND_LENGTHS
            .into_iter()
            .flat_map(|round| round - 1..=round + 1);
        for length in lengths.filter(|&length| length <= n) {
            cases.extend([ones(length), row(length, &two, 1, n)]);
            if length < 2000 {
                cases.extend([row(length, max, 0, n), row(0, &two, length, n)]);
                cases.push(row(length, &two, length + 1, n));
            }
        }
        cases
    }

    fn pitfalls(max: &BigUint) -> Vec<Batch> {
        let (n, cases, piles) = (longest_row(max), MAX_CASES.count(), MAX_PILES.count());
        if n < 2 {
            return Vec::new();
        }
        let (half, share) = (n.min(piles / 2), n.min(piles / cases));
        let equal = |pile: &BigUint, length| Case(vec![pile.clone(); length]);
        let (two, distinct) = (2u8.into(), (0..n).map(|step| max - step));
        let inputs = [
            // The longest line, and both answers after it.
            vec![equal(max, n.min(piles - 3)), ones(2), ones(1)],
            // The most bytes in, with either answer at their end, and the most bytes out.
            vec![equal(max, share); cases],
            [vec![equal(max, share); cases - 1], vec![ones(2)]].concat(),
            vec![ones(2); cases],
            // A long row leaves its piles in an array. Each parity hides some of those faults.
            vec![ones(half), ones(half - 1)],
            vec![ones(n.min(half + 1)), ones(n.min(half + 1) - 2)],
            vec![equal(&two, half), ones(half)],
            vec![equal(&two, half), ones(half - 1)],
            // The slowest rows for methods that are quadratic in distinct piles, or in both sorts.
            vec![Case(distinct.clone().collect())],
            vec![Case(distinct.rev().collect())],
            vec![Case([ones(n / 2).0, equal(&two, n - n / 2).0].concat())],
        ];
        // A run of 1s reaches the edge of a bit mask, with each tiny row after it or before it.
        let mut rows = Vec::new();
        for run in [32, 64, 128]
            .into_iter()
            .flat_map(|bits| bits - 2..=bits + 1)
        {
            for Case(tiny) in Self::small(&two).into_iter().chain([equal(max, 1)]) {
                let run = ones(run).0;
                rows.extend([[&run[..], &tiny], [&tiny, &run]].map(|row| Case(row.concat())));
            }
        }
        let masks = Batch::pack::<Self>(rows.into_iter().filter(|row| row.0.len() <= n));
        inputs
            .map(Batch::from_iter)
            .into_iter()
            .chain(masks)
            .collect()
    }

    fn random(random: &mut Random, max: &BigUint) -> Batch {
        let is_large = random.one_in(100);
        let cases = random.count(if is_large { MAX_CASES.count() } else { 64 });
        let share = if is_large {
            MAX_PILES.count() / cases
        } else {
            40
        };
        let room = share.min(longest_row(max));
        let case = |_| {
            let length = if is_large {
                room - random.below(room.min(2))
            } else {
                random.count(room)
            };
            random_row(random, length, max)
        };
        (0..cases).map(case).collect()
    }
}

fn longest_row(max: &BigUint) -> usize {
    landmarks::capped(max, MAX_PILES.count())
}

/// As many rows of this length as an input may have. They hold 1s and one `large` pile, which moves
/// a place on in each row. Past the end it is cut off, which gives a row of only 1s.
fn most_cases(length: usize, large: &BigUint) -> Batch {
    let places = (0..=length).cycle().take(MAX_CASES.count());
    let rows = places.map(|place| row(place, large, length - place, length));
    rows.collect()
}

/// A row has at least one pile.
fn ones(length: usize) -> Case {
    Case(vec![BigUint::ONE; length.max(1)])
}

/// One pile between two runs of 1s, cut to at most `longest` piles.
fn row(before: usize, pile: &BigUint, after: usize, longest: usize) -> Case {
    let ones = |length| repeat_n(BigUint::ONE, length);
    Case(
        ones(before)
            .chain(once(pile.clone()))
            .chain(ones(after))
            .take(longest)
            .collect(),
    )
}

/// Runs of 1s and runs of larger piles, in turns.
fn random_row(random: &mut Random, length: usize, max: &BigUint) -> Case {
    let max = if random.one_in(3) {
        max.clone().min(3u8.into())
    } else {
        max.clone()
    };
    let least = landmarks::capped(&max, 2) as u64;
    let mut piles = Vec::with_capacity(length);
    let mut is_ones = !random.one_in(4);
    while piles.len() < length {
        let run = random.count(length - piles.len());
        piles.extend((0..run).map(|_| {
            if is_ones {
                BigUint::ONE
            } else {
                random.number(least, &max)
            }
        }));
        is_ones = !is_ones;
    }
    Case(piles)
}
