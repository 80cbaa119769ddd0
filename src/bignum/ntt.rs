//! Squares a polynomial exactly, by a number-theoretic transform in O(n log n).
//!
//! A polynomial modulo x^2n − r² splits into its remainders modulo x^n − r and x^n + r. Splitting
//! down to single numbers, squaring those and merging back gives the square.

use std::hint::select_unpredictable;

/// 2^64 − 2^32 + 1. Modulo this prime 2^64 = 2^32 − 1 and 2^96 = −1, so nothing needs dividing.
const PRIME: u64 = 0xFFFF_FFFF_0000_0001;
const GENERATOR: u64 = 7;

/// Requires at least one coefficient. The square's coefficients must stay below `PRIME`.
pub fn square(mut values: Vec<u64>) -> Vec<u64> {
    let length = 2 * values.len() - 1;
    let size = length.next_power_of_two();
    values.resize(size, 0);
    let half_widths = (0..size.ilog2()).map(|level| 1 << level);

    let roots = bit_reversed_roots(GENERATOR, size);
    for half in half_widths.clone().rev() {
        butterflies(&mut values, half, &roots, |low, high, root| {
            let turned = mul(high, root);
            (add(low, turned), sub(low, turned))
        });
    }

    // Each merge doubles the values, which this makes up for.
    let scale = inverse(size as u64);
    for value in &mut values {
        *value = mul(mul(*value, *value), scale);
    }

    let roots = bit_reversed_roots(inverse(GENERATOR), size);
    for half in half_widths {
        butterflies(&mut values, half, &roots, |low, high, root| {
            (add(low, high), mul(sub(low, high), root))
        });
    }
    values.truncate(length);
    values
}

/// Combines the two halves of each block of `2 * half` values, using one root a block.
fn butterflies(
    values: &mut [u64],
    half: usize,
    roots: &[u64],
    combine: impl Fn(u64, u64, u64) -> (u64, u64),
) {
    for (block, &root) in values.chunks_exact_mut(2 * half).zip(roots) {
        let (lows, highs) = block.split_at_mut(half);
        for (low, high) in lows.iter_mut().zip(highs) {
            (*low, *high) = combine(*low, *high, root);
        }
    }
}

/// The roots of unity in the order in which the blocks of every level use them.
fn bit_reversed_roots(generator: u64, size: usize) -> Vec<u64> {
    let mut roots = vec![1];
    while roots.len() < size / 2 {
        let known = roots.len();
        let finer = pow(generator, (PRIME - 1) / (4 * known as u64));
        for index in 0..known {
            roots.push(mul(roots[index], finer));
        }
    }
    roots
}

fn add(a: u64, b: u64) -> u64 {
    sub(a, PRIME - b)
}

fn sub(a: u64, b: u64) -> u64 {
    let (difference, borrowed) = a.overflowing_sub(b);
    select_unpredictable(borrowed, difference.wrapping_add(PRIME), difference)
}

fn mul(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    let (low, high) = (product as u64, (product >> 64) as u64);
    let folded = add(sub(low, high >> 32), (high & 0xFFFF_FFFF) * 0xFFFF_FFFF);
    sub(folded, PRIME)
}

fn pow(base: u64, exponent: u64) -> u64 {
    (0..u64::BITS).rev().fold(1, |power, bit| {
        let factor = if exponent >> bit & 1 == 1 { base } else { 1 };
        mul(mul(power, power), factor)
    })
}

fn inverse(value: u64) -> u64 {
    pow(value, PRIME - 2)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::bignum::testing::seeded;

    #[test]
    fn modular_arithmetic_agrees_with_division_at_the_edges() {
        let centres = [2, 1 << 32, 1 << 48, 1 << 63, PRIME / 3, PRIME - 3];
        let edges = centres
            .into_iter()
            .flat_map(|centre| centre - 2..=centre + 2);
        let reduce = |value: u128| (value % u128::from(PRIME)) as u64;
        for a in edges.clone() {
            for b in edges.clone() {
                let (wide_a, wide_b) = (u128::from(a), u128::from(b));
                assert_eq!(add(a, b), reduce(wide_a + wide_b));
                assert_eq!(sub(a, b), reduce(wide_a + u128::from(PRIME) - wide_b));
                assert_eq!(mul(a, b), reduce(wide_a * wide_b));
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn agrees_with_long_multiplication(
            values in vec(prop_oneof![Just(0), Just(999_999), 0..1_000_000u64], 1..140),
        ) {
            let mut expected = vec![0; 2 * values.len() - 1];
            for (i, a) in values.iter().enumerate() {
                for (j, b) in values.iter().enumerate() {
                    expected[i + j] += a * b;
                }
            }
            prop_assert_eq!(square(values), expected);
        }
    }
}
