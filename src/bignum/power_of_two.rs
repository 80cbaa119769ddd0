//! The top bit of a number that stays in decimal.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::f64::consts::LOG2_10;
use std::rc::Rc;

use num_bigint::BigUint;

use super::{Decimal, ntt, word};

/// The cache empties itself when it would hold more digits than this.
const CACHE_DIGITS: usize = 4 << 20;
/// From this exponent on, squaring in decimal beats converting from binary.
const SQUARE_FROM: u64 = 30_000;
const LIMB_DIGITS: usize = 6;
const LIMB: u64 = 10u64.pow(LIMB_DIGITS as u32);

impl Decimal {
    /// What is left without the largest power of two that fits. Requires a positive number.
    pub fn without_top_bit(&self) -> Self {
        let mut exponent = self.estimate_log2();
        // The estimate only saves steps: power <= self < 2 * power is checked exactly.
        loop {
            let power = cached_power(exponent);
            if *power > *self {
                exponent -= 1;
                continue;
            }
            let rest = self.minus(&power);
            if rest < *power {
                return rest;
            }
            exponent += 1;
        }
    }

    /// Nearly always the exact floor. `f64::log2` would do, but loading the maths library for it
    /// slows down every start of the program.
    fn estimate_log2(&self) -> u64 {
        let (head, tail) = self.digits().split_at(self.digits().len().min(16));
        let head = word::parse(head).expect("16 digits fit a word");
        // The binary exponent of x^512 is log2(x) in 512ths.
        let mantissa = head as f64 / (1u64 << head.ilog2()) as f64;
        let fraction = ((mantissa.powi(512).to_bits() >> 52) - 1023) as f64 / 512.0;
        (f64::from(head.ilog2()) + fraction + tail.len() as f64 * LOG2_10) as u64
    }
}

#[derive(Default)]
struct Cache {
    powers: BTreeMap<u64, Rc<Decimal>>,
    digits: usize,
}

fn cached_power(exponent: u64) -> Rc<Decimal> {
    thread_local!(static CACHE: RefCell<Cache> = RefCell::default());
    CACHE.with_borrow_mut(|cache| {
        if let Some(power) = cache.powers.get(&exponent) {
            return Rc::clone(power);
        }
        let power = Rc::new(power(exponent));
        if cache.digits + power.digits().len() > CACHE_DIGITS {
            *cache = Cache::default();
        }
        cache.digits += power.digits().len();
        cache.powers.insert(exponent, Rc::clone(&power));
        power
    })
}

fn power(exponent: u64) -> Decimal {
    if exponent < SQUARE_FROM {
        return Decimal::from(&(BigUint::ONE << exponent));
    }
    let limbs = power_in_limbs(exponent);
    let mut digits = vec![0; limbs.len() * LIMB_DIGITS];
    for (place, mut limb) in digits.rchunks_exact_mut(LIMB_DIGITS).zip(limbs) {
        for digit in place.iter_mut().rev() {
            *digit = b'0' + (limb % 10) as u8;
            limb /= 10;
        }
    }
    Decimal::new(digits)
}

/// 2^exponent in base `LIMB`, the lowest limb first. Up to 10^8 digits, a doubled coefficient
/// of the square, at most 2 * limbs * LIMB^2, is exact in a word.
fn power_in_limbs(exponent: u64) -> Vec<u64> {
    if exponent == 0 {
        return vec![1];
    }
    let mut limbs = ntt::square(power_in_limbs(exponent / 2));
    let mut carry = 0;
    for limb in &mut limbs {
        carry += *limb << (exponent % 2);
        (*limb, carry) = (carry % LIMB, carry / LIMB);
    }
    while carry > 0 {
        limbs.push(carry % LIMB);
        carry /= LIMB;
    }
    limbs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bignum::testing::edges;

    #[test]
    fn the_top_bit_is_exact_where_the_estimate_is_not() {
        for n in edges(700) {
            let rest = &n - (BigUint::ONE << (n.bits() - 1));
            assert_eq!(Decimal::from(&n).without_top_bit(), Decimal::from(&rest));
        }
    }

    #[test]
    fn squaring_in_decimal_agrees_with_shifting_in_binary() {
        for exponent in (SQUARE_FROM - 1..SQUARE_FROM + 45).chain([65_535, 65_536, 400_001]) {
            let shifted = BigUint::ONE << exponent;
            assert_eq!(power(exponent), Decimal::from(&shifted), "2^{exponent}");
        }
    }
}
