//! Random numbers that are the same for a seed on every machine, and that favour the awkward.

use num_bigint::BigUint;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::landmarks::power_of_ten;
use crate::bignum::Fibonacci;

pub struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    /// A second source, whose numbers do not depend on how far this one is drawn later.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    /// Uniform in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    /// In `1..=max`, with every length in bits as likely, and often `max` itself.
    pub fn count(&mut self, max: usize) -> usize {
        let low = 1 << self.below(max.ilog2() as usize + 1);
        (low + self.below(low)).min(max)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// In `min..=max`. The length is drawn first: uniform numbers are nearly all of full length.
    pub fn number(&mut self, min: u64, max: &BigUint) -> BigUint {
        let full = max.bits() as usize;
        let bits = match self.below(4) {
            0 => full - self.below(full.min(4)),
            1 => self.count(full),
            _ => 1 + self.below(full),
        };
        let digits = (bits * 3).div_ceil(10);
        let number = match self.below(8) {
            0 => self.near(BigUint::ONE << bits),
            1 => {
                let leading = 1 + self.below(2) * self.below(9);
                self.near(power_of_ten(digits as u64) * leading)
            }
            2 => self.near(Fibonacci::at(bits as u64 * 3 / 2).value),
            3 => self.runs(bits, 2),
            4 => self.runs(digits, 10),
            _ => self.bits(bits),
        };
        (number % (max + 1u8)).max(min.into())
    }

    fn near(&mut self, centre: BigUint) -> BigUint {
        let radius = if self.one_in(4) {
            self.count(1 << 12)
        } else {
            4
        };
        (centre + self.below(2 * radius + 1)).max(radius.into()) - radius
    }

    /// Uniform among the numbers of exactly this length.
    fn bits(&mut self, length: usize) -> BigUint {
        let words = length.div_ceil(32);
        let noise = BigUint::new((0..words).map(|_| self.0.next_u32()).collect());
        (noise >> (32 * words - length)) | BigUint::ONE << (length - 1)
    }

    /// Long runs of the lowest and the highest digit, which carries and borrows must cross.
    fn runs(&mut self, length: usize, base: usize) -> BigUint {
        let mut digits = vec![1 + self.below(base - 1) as u8];
        while digits.len() < length {
            let digit = [0, base - 1, self.below(base)][self.below(3)];
            let run = self.count(length - digits.len());
            digits.resize(digits.len() + run, digit as u8);
        }
        BigUint::from_radix_be(&digits, base as u32).expect("the digits are below the base")
    }
}
