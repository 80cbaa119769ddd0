//! Arithmetic on a number as it is written, one pass over the digits for each operation.

use std::cmp::Ordering;

use derive_more::Display;
use num_bigint::BigUint;

use super::word::{self, EACH_BYTE, ZEROS};

/// ASCII digits, the most significant first, with no leading zero.
#[derive(Clone, Debug, PartialEq, Eq, Display)]
#[display("{}", String::from_utf8_lossy(_0))]
pub struct Decimal(Vec<u8>);

impl Decimal {
    /// Takes one or more ASCII digits, and drops their leading zeros.
    pub fn new(mut digits: Vec<u8>) -> Self {
        let first = digits.iter().position(|&digit| digit != b'0');
        digits.drain(..first.unwrap_or(digits.len() - 1));
        Self(digits)
    }

    pub fn digits(&self) -> &[u8] {
        &self.0
    }

    /// 100 is a multiple of 4, so the last two digits decide.
    pub fn mod_4(&self) -> u8 {
        let last_two = &self.0[self.0.len().saturating_sub(2)..];
        last_two
            .iter()
            .fold(0, |value, digit| value * 10 + (digit - b'0'))
            % 4
    }

    /// Rounds down. Each digit of the half depends on two digits only, so the loop vectorises.
    pub fn half(&self) -> Self {
        let halve = |before: u8, digit: u8| b'0' + (before & 1) * 5 + (digit & 0xF) / 2;
        let mut half = Vec::with_capacity(self.0.len());
        half.push(halve(0, self.0[0]));
        half.extend(self.0.iter().zip(&self.0[1..]).map(|(&a, &b)| halve(a, b)));
        Self::new(half)
    }

    pub fn plus_one(mut self) -> Self {
        for digit in self.0.iter_mut().rev() {
            if *digit != b'9' {
                *digit += 1;
                return self;
            }
            *digit = b'0';
        }
        self.0.insert(0, b'1');
        self
    }

    /// Requires `other <= self`.
    pub fn minus(&self, other: &Self) -> Self {
        let eight = |digits: &[u8]| u64::from_be_bytes(digits.try_into().expect("eight digits"));
        debug_assert!(other <= self);

        let mut digits = self.0.clone();
        let mut borrow = 0;
        // A binary subtraction borrows from byte to byte just as a decimal one does from digit
        // to digit, except that it lends 256 where 10 was due.
        for (ours, theirs) in digits.rchunks_exact_mut(8).zip(other.0.rchunks_exact(8)) {
            let difference = eight(ours).wrapping_sub(eight(theirs)).wrapping_sub(borrow);
            let borrowed = (difference >> 7) & EACH_BYTE;
            let ascii = difference - 246 * borrowed + ZEROS;
            ours.copy_from_slice(&ascii.to_be_bytes());
            borrow = difference >> 63;
        }

        let done = other.0.len() / 8 * 8;
        let mut theirs = other.0.iter().rev().skip(done);
        for ours in digits.iter_mut().rev().skip(done) {
            let due = theirs.next().map_or(0, |digit| digit - b'0') + borrow as u8;
            borrow = u64::from(*ours - b'0' < due);
            *ours = *ours + 10 * borrow as u8 - due;
        }
        Self::new(digits)
    }

    /// Joins the values of the two halves, as num-bigint's own parser takes quadratic time.
    pub fn to_biguint(&self) -> BigUint {
        // 10^k is 5^k shifted, and the shorter factor is cheaper. `fives[i]` is 5^(LEAF << i).
        const LEAF: usize = 19;
        fn join(digits: &[u8], fives: &[BigUint]) -> BigUint {
            let Some((five, smaller)) = fives.split_last() else {
                return word::parse(digits).expect("a leaf fits a word").into();
            };
            let places = LEAF << smaller.len();
            if digits.len() <= places {
                return join(digits, smaller);
            }
            let (high, low) = digits.split_at(digits.len() - places);
            ((join(high, smaller) * five) << places) + join(low, smaller)
        }

        let mut fives = vec![BigUint::from(5u64.pow(LEAF as u32))];
        while LEAF << fives.len() < self.0.len() {
            fives.push(fives[fives.len() - 1].pow(2));
        }
        join(&self.0, &fives)
    }
}

impl From<&BigUint> for Decimal {
    fn from(number: &BigUint) -> Self {
        Self(number.to_str_radix(10).into_bytes())
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.0.len(), &self.0).cmp(&(other.0.len(), &other.0))
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bignum::testing::{numbers, seeded};

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn agrees_with_binary_arithmetic(a in numbers(8), b in numbers(8)) {
            let sum = &a + &b;
            let decimal = Decimal::from(&a);
            prop_assert_eq!(BigUint::from(decimal.mod_4()), &a % 4u8);
            prop_assert_eq!(decimal.half(), Decimal::from(&(&a / 2u8)));
            prop_assert_eq!(decimal.cmp(&Decimal::from(&b)), a.cmp(&b));
            prop_assert_eq!(Decimal::from(&sum).minus(&decimal), Decimal::from(&b));
            prop_assert_eq!(decimal.minus(&decimal).to_string(), "0");
            prop_assert_eq!(decimal.plus_one(), Decimal::from(&(&a + 1u8)));
        }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn parsing_by_halves_agrees_with_parsing_in_order(n in numbers(300)) {
            prop_assert_eq!(Decimal::from(&n).to_biguint(), n);
        }
    }
}
