//! The round numbers that statements use as limits.

use std::fmt;

use num_bigint::BigUint;

use super::Natural;

#[derive(Clone, Copy, Debug)]
pub struct PowerOfTen(pub u32);

impl PowerOfTen {
    pub fn value(self) -> BigUint {
        BigUint::from(10u8).pow(self.0)
    }

    /// For the limits on counts, which are small.
    pub const fn count(self) -> usize {
        10usize.pow(self.0)
    }

    pub fn admits(self, number: &Natural) -> bool {
        match number {
            Natural::Word(word) => 10u64.checked_pow(self.0).is_none_or(|max| *word <= max),
            Natural::Long(long) => {
                long.digits().len() <= self.0 as usize || *number == Natural::from(&self.value())
            }
        }
    }
}

impl fmt::Display for PowerOfTen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            0..=3 => self.value().fmt(f),
            exponent => write!(f, "10^{exponent}"),
        }
    }
}
