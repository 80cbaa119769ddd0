//! Test cases for Nim on piles 1, 2, …, n.

use num_bigint::BigUint;

use super::NimRange;
use crate::bignum::PowerOfTen;
use crate::cases::{Batch, Case, Catalogue, Random, Subtask, landmarks};
use crate::game::Game;

const MIN: u64 = NimRange::FORMAT.value.min;
/// Past this, programs do long arithmetic.
const WORD_SUBTASK: PowerOfTen = PowerOfTen(15);

impl Catalogue for NimRange {
    #[rustfmt::skip]
    const SUBTASKS: &[Subtask] = &[
        Subtask { max: PowerOfTen(1), points: 20 },
        Subtask { max: PowerOfTen(3), points: 50 },
        Subtask { max: WORD_SUBTASK, points: 90 },
        Subtask { max: Self::FORMAT.max_value(), points: 100 },
    ];

    /// The real bound on T is unknown. With these, no fair program is too slow.
    fn cases_per_input(largest: &BigUint) -> usize {
        if *largest <= WORD_SUBTASK.value() {
            100
        } else {
            10
        }
    }

    fn small(max: &BigUint) -> Vec<Case> {
        (MIN..=landmarks::capped(max, 1000) as u64)
            .map(Case::of)
            .collect()
    }

    fn extremes(max: &BigUint) -> Vec<(&'static str, Batch)> {
        let cases = landmarks::capped(max, Self::cases_per_input(max));
        vec![
            ("largest-n", Case::of(max.clone()).into()),
            (
                "many-largest-n",
                (0..cases).map(|step| Case::of(max - step)).collect(),
            ),
        ]
    }

    /// A radius of 4 gives every residue mod 4 on both sides of a centre. The answer is n/2 or n −
    /// P, roughly, with P a power of two. So for n near 2·10^k or P + 10^k it is the answer that is
    /// near a power of ten, where a program's long arithmetic must carry, or pad a limb with zeros.
    fn boundaries(max: &BigUint) -> Vec<Case> {
        let mut centres = landmarks::centres(max);
        for round in (1..=40).map(landmarks::power_of_ten) {
            centres.push((BigUint::ONE << round.bits()) + &round);
            centres.push(round * 2u8);
        }
        let numbers = landmarks::around(&centres, 4, MIN, max);
        numbers.into_iter().map(Case::of).collect()
    }

    fn random(random: &mut Random, max: &BigUint) -> Batch {
        let most = Self::cases_per_input(max);
        let cases = if random.one_in(2) {
            most
        } else {
            random.count(most)
        };
        (0..cases)
            .map(|_| Case::of(random.number(MIN, max)))
            .collect()
    }
}
