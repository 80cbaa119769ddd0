//! The smallest winning first move is the smallest term of n's Zeckendorf split: the one way to
//! write n as a sum of Fibonacci numbers of which no two are neighbours. Taking the largest that
//! fits, again and again, finds it: 83 = 55 + 21 + 5 + 2, so the answer is 2.
//!
//! Cost: a few multiplications and one division. Tested against the game tree up to 500, and
//! against the plain loop up to thousands of digits.

#[cfg(test)]
use num_bigint::BigUint;

use super::modular::{smallest_index, smallest_word_term};
use crate::bignum::{Fibonacci, Natural};

/// The plain loop, which the tests hold the fast way to. Requires n ≥ 1.
#[cfg(test)]
fn greedy(n: &BigUint) -> BigUint {
    let mut left = n.clone();
    for term in Fibonacci::up_to(n).into_iter().rev() {
        if term == left {
            break;
        } else if term < left {
            left -= term;
        }
    }
    left
}

/// The smallest term with no loop over the terms, by the method of `modular.rs`. Requires n ≥ 1.
pub fn smallest_term(n: &Natural) -> Natural {
    match n {
        Natural::Word(n) => Natural::Word(smallest_word_term(*n)),
        Natural::Long(n) => Natural::from(&Fibonacci::at(smallest_index(&n.to_biguint())).value),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bignum::testing::{edges, fibonacci_numbers, numbers, seeded};

    fn assert_agrees(n: &BigUint) {
        let expected = greedy(n);
        assert_eq!(
            smallest_term(&n.into()),
            Natural::from(&expected),
            "n = {n}"
        );
        assert_eq!(Fibonacci::at(smallest_index(n)).value, expected, "n = {n}");
    }

    #[test]
    fn agrees_with_greedy_on_small_numbers_and_edges() {
        (1..5000u32)
            .map(BigUint::from)
            .chain(edges(400))
            .for_each(|n| assert_agrees(&n));
    }

    #[test]
    fn agrees_with_greedy_on_the_fewest_and_the_most_terms() {
        // The first three lengths reach the last Fibonacci numbers that fit a word.
        for length in [90, 91, 92, 600] {
            let terms: Vec<_> = fibonacci_numbers().take(length).collect();
            for (index, smallest) in terms.iter().enumerate() {
                let every_second = |from| terms.iter().skip(from).step_by(2).sum::<BigUint>();
                assert_agrees(&(&terms[length - 1] + smallest));
                assert_agrees(&every_second(index));
                assert_agrees(&(every_second(index + 3) + smallest));
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn agrees_with_greedy_on_words(n: u64, shift in 0..64u32) {
            assert_agrees(&(n >> shift).max(1).into());
            assert_agrees(&(u64::MAX - (n >> 1 >> shift)).into());
        }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn agrees_with_greedy_on_long_numbers(n in numbers(300)) {
            assert_agrees(&n);
        }
    }
}
