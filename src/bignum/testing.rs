//! What the unit tests share: a fixed seed, and operands that provoke carries.

use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1382),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Positive numbers made of up to `runs` runs of 0s, of 9s or of mixed digits.
pub fn numbers(runs: usize) -> impl Strategy<Value = BigUint> {
    let run = prop_oneof!["0{1,20}", "9{1,20}", "[0-9]{1,20}"];
    ("[1-9]", vec(run, 0..=runs))
        .prop_map(|(first, runs)| (first + &runs.concat()).parse().unwrap())
}

/// F(2), F(3), … by plain addition.
pub fn fibonacci_numbers() -> impl Iterator<Item = BigUint> {
    let first = (BigUint::from(1u8), BigUint::from(2u8));
    std::iter::successors(Some(first), |(a, b)| Some((b.clone(), a + b))).map(|(a, _)| a)
}

/// The positive numbers within 4 of 2^k, 10^k or F(k), up to `bits` bits.
pub fn edges(bits: u64) -> impl Iterator<Item = BigUint> {
    let fits = move |n: &BigUint| n.bits() <= bits;
    let powers = move |base: u8| {
        (0..)
            .map(move |k| BigUint::from(base).pow(k))
            .take_while(fits)
    };
    let centres = powers(2)
        .chain(powers(10))
        .chain(fibonacci_numbers().take_while(fits));
    centres
        .flat_map(|centre| (0..=8u8).map(move |step| &centre + step))
        .filter(|shifted| *shifted > BigUint::from(4u8))
        .map(|shifted| shifted - 4u8)
}
