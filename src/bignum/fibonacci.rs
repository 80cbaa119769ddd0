//! Fibonacci numbers at any index, with F(1) = F(2) = 1.

use std::mem::swap;

use num_bigint::BigUint;

/// One bit is worth 1 / log2(φ) = 1.44042009041… indices. This is that figure in billionths,
/// rounded down.
const INDICES_PER_BIT: u64 = 1_440_420_090;
const BILLION: u64 = 1_000_000_000;

/// A place in the sequence.
#[derive(Clone, Debug, PartialEq)]
pub struct Fibonacci {
    pub index: u64,
    /// F(index)
    pub value: BigUint,
    /// F(index + 1)
    pub next: BigUint,
}

impl Fibonacci {
    /// Doubles the index with two multiplications, by way of the Lucas numbers L:
    /// F(2k) = F(k)·L(k) and L(2k) = L(k)² − 2(−1)^k.
    pub fn at(index: u64) -> Self {
        if index == 0 {
            let (value, next) = (BigUint::ZERO, BigUint::ONE);
            return Self { index, value, next };
        }
        let half = Self::at(index / 2);
        let lucas = (half.next << 1u8) - &half.value;
        let value = half.value * &lucas;
        let lucas = match half.index % 2 {
            0 => &lucas * &lucas - 2u8,
            _ => &lucas * &lucas + 2u8,
        };
        let mut place = Self {
            index: 2 * half.index,
            next: (lucas + &value) >> 1u8,
            value,
        };
        if place.index < index {
            place.step_up();
        }
        place
    }

    /// 1, 2, 3, 5, 8, … up to `max`.
    pub fn up_to(max: &BigUint) -> Vec<BigUint> {
        let mut place = Self::at(2);
        let mut numbers = Vec::new();
        while place.value <= *max {
            numbers.push(place.value.clone());
            place.step_up();
        }
        numbers
    }

    /// An index whose number is surely greater than `n`, as F(k) ≥ φ^(k−2).
    pub fn index_above(n: &BigUint) -> u64 {
        n.bits() * (INDICES_PER_BIT + 1) / BILLION + 3
    }

    /// Moves to the largest Fibonacci number that is at most `n`. Requires a positive `n`.
    pub fn move_to_floor(&mut self, n: &BigUint) {
        // Up to this distance, adding and subtracting is cheaper than doubling from the start.
        const NEAR: u64 = 200;
        let estimate = n.bits() * INDICES_PER_BIT / BILLION;
        if self.index.abs_diff(estimate) > NEAR {
            *self = Self::at(estimate);
        }
        while self.value > *n {
            self.step_down();
        }
        while self.next <= *n {
            self.step_up();
        }
    }

    fn step_up(&mut self) {
        self.value += &self.next;
        swap(&mut self.value, &mut self.next);
        self.index += 1;
    }

    fn step_down(&mut self) {
        self.next -= &self.value;
        swap(&mut self.value, &mut self.next);
        self.index -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bignum::testing::{edges, fibonacci_numbers};

    #[test]
    fn doubling_agrees_with_adding() {
        for (index, value) in (2..1500).zip(fibonacci_numbers()) {
            assert_eq!(Fibonacci::at(index).value, value);
            assert_eq!(Fibonacci::at(index - 1).next, value);
        }
    }

    #[test]
    fn finds_the_floor_from_near_and_far() {
        let table: Vec<_> = fibonacci_numbers().take(700).collect();
        for n in edges(400) {
            let floor = table.partition_point(|value| *value <= n) as u64 + 1;
            assert!(Fibonacci::index_above(&n) > floor);
            for start in [0, floor, floor + 30, 1000] {
                let mut place = Fibonacci::at(start);
                place.move_to_floor(&n);
                assert_eq!(place, Fibonacci::at(floor));
            }
        }
    }
}
