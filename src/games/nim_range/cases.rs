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

    /// Both sides, with every residue, of each place where a program changes its method or its
    /// method fails: the ends of the integer types and of their digit counts, and the powers where
    /// doubles run out of digits or of range.
    fn pitfalls(max: &BigUint) -> Vec<Batch> {
        let twos = (48..63).chain(landmarks::TYPE_BITS);
        let twos = twos.chain([126, 1023, 1024, max.bits() - 1]);
        let tens = [9, 10, 15, 16, 17, 18, 19, 20, 38, 39, 309].map(landmarks::power_of_ten);
        let centres: Vec<_> = twos.map(|bits| BigUint::ONE << bits).chain(tens).collect();
        let numbers = [
            after_larger(max),
            landmarks::around(&centres, 4, MIN, max),
            across_limbs(max),
            with_every_padding(max),
        ];
        let cases = numbers.into_iter().flatten().map(Case::of);
        [vec![ends(max)], Batch::pack::<Self>(cases)].concat()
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

/// The ends of the last subtask under `max`, and of the integer types within it. They share an
/// input, as a slow checked build may get only one run for each subtask.
fn ends(max: &BigUint) -> Batch {
    let mut bounds = NimRange::SUBTASKS.iter().map(|subtask| subtask.max.value());
    let least = bounds.rfind(|bound| bound < max).unwrap_or_default() + 1u8;
    let mut numbers = vec![max.clone()];
    numbers.extend((landmarks::type_ends().rev()).filter(|n| least < *n && n < max));
    numbers.into_iter().chain([least]).map(Case::of).collect()
}

/// Each residue at several lengths, right after each larger such number: 998, 102, 998, 10, and so
/// on. The two of a pair have one residue, so the second takes the same path through a program as
/// the first, and meets what that left behind.
fn after_larger(max: &BigUint) -> Vec<BigUint> {
    let mut kinds = landmarks::around(&[], 3, MIN, max);
    for shortest in [0, 1, 2, 9].map(landmarks::power_of_ten) {
        kinds.extend((0..4u8).map(|step| &shortest + step));
    }
    kinds.retain(|n| n <= max);
    kinds.sort();
    kinds.dedup();

    let mut numbers = Vec::new();
    while let Some(larger) = kinds.pop() {
        for smaller in kinds.iter().rev() {
            if smaller % 4u8 == &larger % 4u8 {
                numbers.extend([larger.clone(), smaller.clone()]);
            }
        }
    }
    numbers
}

/// Numbers whose long arithmetic meets long stretches of empty or full limbs. The stretches end on
/// the edge of a limb of 1, 4, 8, 9 or 18 digits, or of up to 64 bits.
fn across_limbs(max: &BigUint) -> Vec<BigUint> {
    if max.bits() <= 70 {
        return Vec::new();
    }
    let (digits, bits) = (max.to_string().len() as u64 - 2, max.bits() - 2);
    let word = BigUint::ONE << (bits - bits % 64);
    // n and P differ only in the last limb, or n is just short of the next P.
    let mut numbers = vec![&word + 2u8, &word - 2u8];
    let tens = [8, 18].map(|limb| landmarks::power_of_ten(digits - digits % limb));
    for round in tens.into_iter().chain([word]) {
        let power = BigUint::ONE << round.bits();
        numbers.extend([
            // In n − P, a borrow passes through limbs that are equal.
            &power + &round - 2u8,
            // The answer has limbs of zeros, by either formula.
            &power + &round,
            &round * 2u8 + 1u8,
            // In halving, a remainder falls into a limb of zeros.
            &round + 1u8,
        ]);
    }
    numbers.retain(|n| n <= max);
    numbers
}

/// Numbers whose answers, by either formula, have limbs that need every amount of padding: 0001,
/// 0010, 0100 and 1000, and 0009, 0099 and 0999. The patterns are 19 and 37 digits long. Those are
/// primes, so a pattern meets the edge of a limb of up to 18 digits at each of its places.
fn with_every_padding(max: &BigUint) -> Vec<BigUint> {
    let room = max.to_string().len().saturating_sub(3);
    let ones = "1".to_owned() + &"0".repeat(18);
    let nines = "9".repeat(18) + &"0".repeat(19);
    let mut numbers = Vec::new();
    for pattern in [ones, nines] {
        let digits = pattern.repeat(room / pattern.len());
        if let Ok(even) = digits.parse::<BigUint>() {
            // The answer to both is `even` + 1.
            numbers.push(&even * 2u8 + 1u8);
            numbers.push((BigUint::ONE << even.bits()) + even);
        }
    }
    numbers
}
