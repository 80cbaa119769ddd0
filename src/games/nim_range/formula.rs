//! A pile has a winning move, and then exactly one, when it has the top bit of
//! X = 1 xor 2 xor … xor n. With P the largest power of two that is at most n:
//!
//!     n mod 4   X       piles with that bit   answer
//!     0         n       P to n                n − P + 1
//!     1         1       the odd ones          (n + 1) / 2
//!     2         n + 1   P to n                n − P + 1
//!     3         0       none                  0
//!
//! For n = 6, X = 7 and P = 4, so piles 4, 5 and 6 give the answer 3.
//!
//! Cost: linear in the digits, once P is known. Tested against the game tree up to 10, against
//! the xor of every pile up to 2000, and against binary arithmetic past 10^1000.

use crate::bignum::{Decimal, Natural};

/// The table, row by row. Requires n ≥ 1.
pub fn of_word(n: u64) -> u64 {
    let p = 1 << n.ilog2();
    let answers = [n - p + 1, n.div_ceil(2), n - p + 1, 0];
    answers[(n % 4) as usize]
}

/// The table for an n of any length.
pub fn winning_moves(n: &Natural) -> Natural {
    match n {
        Natural::Word(n) => Natural::Word(of_word(*n)),
        Natural::Long(n) => of_long(n),
    }
}

/// It stays in decimal, as changing base would cost more than all the rest.
fn of_long(n: &Decimal) -> Natural {
    match n.mod_4() {
        0 | 2 => n.without_top_bit().plus_one().into(),
        1 => n.half().plus_one().into(),
        _ => Natural::ZERO,
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;
    use proptest::prelude::*;

    use super::*;
    use crate::bignum::testing::{edges, numbers, seeded};

    #[test]
    fn counts_the_piles_that_the_xor_makes_smaller() {
        for n in 1..=2000 {
            let xor = (1..=n).fold(0, |xor, pile| xor ^ pile);
            let winning = (1..=n).filter(|pile| pile ^ xor < *pile).count();
            assert_eq!(
                winning_moves(&Natural::Word(n)),
                Natural::Word(winning as u64)
            );
        }
    }

    /// Counts the numbers up to n with the xor's top bit, which is on for half of each period.
    fn assert_agrees(n: &BigUint) {
        // Each four numbers from a multiple of 4 cancel.
        let last_four = (0..4u8).map(|step| (n >> 2u8 << 2u8) + step);
        let xor = last_four
            .filter(|pile| pile <= n)
            .fold(BigUint::ZERO, |xor, pile| xor ^ pile);
        let expected = xor.bits().checked_sub(1).map_or(BigUint::ZERO, |top| {
            let (bit, period) = (BigUint::ONE << top, BigUint::ONE << (top + 1));
            (n + 1u8) / &period * &bit + ((n + 1u8) % &period).max(bit.clone()) - &bit
        });
        assert_eq!(
            winning_moves(&n.into()),
            Natural::from(&expected),
            "n = {n}"
        );
    }

    #[test]
    fn agrees_with_binary_arithmetic_on_edges() {
        edges(3400).for_each(|n| assert_agrees(&n));
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn agrees_with_binary_arithmetic_on_runs_of_0s_and_9s(n in numbers(120)) {
            assert_agrees(&n);
        }
    }
}
