//! The benchmark's inputs, the same on every run.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use num_bigint::BigUint;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::measure::scratch;

pub struct Random(Pcg64);

impl Random {
    pub fn up_to(&mut self, max: u64) -> u64 {
        1 + self.0.next_u64() % max
    }

    pub fn digits(&mut self, length: u64) -> String {
        let first = self.up_to(9);
        let rest = (1..length).map(|_| self.up_to(10) - 1);
        [first]
            .into_iter()
            .chain(rest)
            .map(|digit| char::from(b'0' + digit as u8))
            .collect()
    }

    /// A `nim-range` input.
    pub fn numbers(&mut self, cases: u64, mut n: impl FnMut(&mut Self) -> String) -> String {
        (0..cases).fold(format!("{cases}\n"), |text, _| text + &n(self) + "\n")
    }

    pub fn words(&mut self, cases: u64) -> String {
        self.numbers(cases, |random| random.up_to(10u64.pow(15)).to_string())
    }

    pub fn one_even(&mut self, length: u64) -> String {
        self.numbers(1, |random| random.digits(length - 1) + "6")
    }

    /// A `seq-nim` input as Codeforces has them: a run of 1s, then piles of 1 to 9 digits.
    pub fn short_rows(&mut self, cases: u64) -> String {
        self.numbers(cases, |random| {
            let piles = random.up_to(20);
            let ones = random.up_to(piles + 1) - 1;
            let pile = |index| {
                let length = random.up_to(9);
                if index < ones {
                    "1".into()
                } else {
                    random.digits(length)
                }
            };
            let row: Vec<_> = (0..piles).map(pile).collect();
            format!("{piles}\n{}", row.join(" "))
        })
    }

    /// A `seq-nim` input.
    pub fn rows(&mut self, cases: u64, piles: u64, max: u64) -> String {
        self.numbers(cases, |random| {
            let first = format!("{piles}\n{}", random.up_to(max));
            (1..piles).fold(first, |row, _| row + " " + &random.up_to(max).to_string())
        })
    }
}

/// The Fibonacci number of about `length` digits.
pub fn fibonacci(length: u64) -> BigUint {
    let index = length * 4785 / 1000;
    let (mut value, mut next) = (BigUint::ZERO, BigUint::ONE);
    for bit in (0..=index.ilog2()).rev() {
        (value, next) = (&value * (&next * 2u8 - &value), value.pow(2) + next.pow(2));
        if index >> bit & 1 == 1 {
            (value, next) = (next.clone(), value + next);
        }
    }
    value
}

pub fn write(name: &str, text: impl FnOnce(&mut Random) -> String) -> Result<PathBuf> {
    let path = scratch(name);
    fs::write(&path, text(&mut Random(Pcg64::seed_from_u64(1382))))?;
    // Writing back to the disk must not overlap the timing.
    fs::File::open(&path)?.sync_all()?;
    Ok(path)
}
