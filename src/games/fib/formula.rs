//! The smallest winning first move is the smallest term of n's Zeckendorf split: the one way to
//! write n as a sum of Fibonacci numbers of which no two are neighbours. Taking the largest that
//! fits, again and again, finds it: 83 = 55 + 21 + 5 + 2, so the answer is 2.
//!
//! That loop is quadratic, so a long n goes another way. By d'Ocagne's identity,
//!
//!     −F(k)·F(m+1) ≡ (−1)^k·F(m−k)  (mod F(m)),
//!
//! so multiplying n by −F(m+1) turns its smallest term F(k) into the largest term of a residue s.
//! The other terms cannot move |s| as far as a neighbour of F(m−k), nor change the sign of s.
//!
//! Cost: a few multiplications and one division. Tested against the game tree up to 500, and
//! against the greedy loop up to thousands of digits.

use num_bigint::BigUint;

use crate::bignum::{Fibonacci, Natural};

/// Requires n ≥ 1.
pub fn smallest_term(n: &Natural) -> Natural {
    match n {
        Natural::Word(n) => Natural::Word(smallest_word_term(*n)),
        Natural::Long(n) => Natural::from(&Fibonacci::at(smallest_index(&n.to_biguint())).value),
    }
}

/// F(2) to F(93): all that fit a word.
const WORD_TERMS: [u64; 92] = {
    let mut terms = [1; 92];
    terms[1] = 2;
    let mut index = 2;
    while index < terms.len() {
        terms[index] = terms[index - 1] + terms[index - 2];
        index += 1;
    }
    terms
};

pub fn smallest_word_term(mut n: u64) -> u64 {
    // A bit is worth fewer than one and a half terms.
    let may_fit = (n.ilog2() as usize + 1) * 3 / 2;
    // Takes each term that leaves something, with no branch to mispredict.
    for &term in WORD_TERMS[..may_fit.min(WORD_TERMS.len())].iter().rev() {
        if term == n {
            break;
        }
        n = n.min(n.wrapping_sub(term));
    }
    n
}

/// The k of n's smallest term F(k).
pub fn smallest_index(n: &BigUint) -> u64 {
    let mut place = Fibonacci::at(Fibonacci::index_above(n) + 2);
    let (m, modulus) = (place.index, &place.value);
    let before = &place.next - modulus;

    // F(m−1) ≡ F(m+1), and s is the residue in −F(m−2) ≤ s < F(m−1).
    let negated = n * &before % modulus;
    let residue = modulus - &negated;
    let (size, k_is_even) = if residue < before {
        (residue, true)
    } else {
        (negated, false)
    };

    // F(m−k−1) < |s| < F(m−k+1) leaves two choices of k, and one has the right parity.
    place.move_to_floor(&size);
    let k = m - place.index;
    if k.is_multiple_of(2) == k_is_even {
        k
    } else {
        k - 1
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{edges, fibonacci_numbers, numbers, seeded};

    fn greedy(n: &BigUint) -> BigUint {
        let mut terms: Vec<_> = fibonacci_numbers().take_while(|term| term <= n).collect();
        let mut left = n.clone();
        loop {
            let term = terms.pop().unwrap();
            if term == left {
                return term;
            } else if term < left {
                left -= term;
            }
        }
    }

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
        let terms: Vec<_> = fibonacci_numbers().take(600).collect();
        for (index, smallest) in terms.iter().enumerate() {
            assert_agrees(&(&terms[599] + smallest));
            assert_agrees(&terms[index..].iter().step_by(2).sum());
            assert_agrees(&(terms[index..].iter().skip(3).step_by(2).sum::<BigUint>() + smallest));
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
