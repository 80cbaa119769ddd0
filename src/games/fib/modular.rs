//! Finds the smallest Zeckendorf term F(k) of n with one modular product. By d'Ocagne's identity,
//!
//!     −F(j)·F(m+1) ≡ (−1)^j·F(m−j)  (mod F(m)),
//!
//! so −n·F(m+1) is congruent to s, the sum of ±F(m−j) over the indices j of n's terms. The smallest
//! term of n gives the largest of s, F(t) with t = m − k. The others move |s| only a little, as
//! F(i) + F(i−2) + … < F(i+1) when such a sum stops at F(2) or above:
//!
//!     those of its own sign add at most    F(t−2) + F(t−4) + … < F(t−1)
//!     those of the other take at most      F(t−3) + F(t−5) + … < F(t−2)
//!
//! So F(t−1) < |s| < F(t+1), and s is positive exactly when k is even. That leaves one k. And as
//! k ≥ 2, s lies between −F(m−2) and F(m−1), which are F(m) apart, so the residue tells s.
//!
//! The bounds are strict only if every m − j is 3 or more, because F(1) = F(2). That means
//! n < F(m−2): m must be 2 above the index of the first Fibonacci number greater than n.
//!
//! For n = 4 = F(4) + F(2), take m = 7. Then −4·21 ≡ 7 (mod 13), and s = 7 = F(3) + F(5) lies
//! between F(4) and F(6). So t = 5, k = 2, and the answer is F(2) = 1.

use std::hint::select_unpredictable;

use num_bigint::BigUint;

use crate::bignum::Fibonacci;

/// The k of n's smallest term F(k).
pub fn smallest_index(n: &BigUint) -> u64 {
    let mut place = Fibonacci::at(Fibonacci::index_above(n) + 2);
    let (m, modulus) = (place.index, &place.value);
    let before = &place.next - modulus;

    // F(m−1) ≡ F(m+1), and s is the residue between −F(m−2) and F(m−1).
    let negated = n * &before % modulus;
    let residue = modulus - &negated;
    let (size, k_is_even) = if residue < before {
        (residue, true)
    } else {
        (negated, false)
    };

    place.move_to_floor(&size);
    index_from(m, place.index, k_is_even)
}

/// With F(floor) ≤ |s| < F(floor + 1), t is `floor` or one more, and k's parity tells which.
fn index_from(m: u64, floor: u64, k_is_even: bool) -> u64 {
    let k = m - floor;
    k - u64::from(k.is_multiple_of(2) != k_is_even)
}

/// The fixed m for words: the last for which 2·F(m) fits a word. It serves n < F(90).
const M: usize = 92;

/// F(0) to F(93): all that fit a word.
static F: [u64; 94] = {
    let mut numbers = [1; 94];
    numbers[0] = 0;
    let mut index = 2;
    while index < numbers.len() {
        numbers[index] = numbers[index - 1] + numbers[index - 2];
        index += 1;
    }
    numbers
};

/// For each b, the index of the largest Fibonacci number up to 2^b.
static FLOORS: [u8; 63] = {
    let (mut floors, mut bit, mut index) = ([0; 63], 0, 2);
    while bit < floors.len() {
        while F[index + 1] <= 1 << bit {
            index += 1;
        }
        floors[bit] = index as u8;
        bit += 1;
    }
    floors
};

/// The same steps on a word. Requires n ≥ 1.
#[inline]
pub fn smallest_word_term(mut n: u64) -> u64 {
    // The plain loop takes off the terms that are too large for M.
    if n >= F[M - 2] {
        for &term in F[M - 2..].iter().rev() {
            if term == n {
                return n;
            }
            n = n.min(n.wrapping_sub(term));
        }
    }
    // A ratio in 2^64ths gives the quotient, or one less, with no division.
    let (modulus, before) = (F[M], F[M - 1]);
    let ratio = (u128::from(before) << 64) / u128::from(modulus);
    let quotient = ((u128::from(n) * ratio) >> 64) as u64;
    let negated = n
        .wrapping_mul(before)
        .wrapping_sub(quotient.wrapping_mul(modulus));
    let negated = negated.min(negated.wrapping_sub(modulus));
    let k_is_even = modulus - negated < before;
    let size = select_unpredictable(k_is_even, modulus - negated, negated);

    // At most two Fibonacci numbers lie between two powers of two.
    let low = usize::from(FLOORS[size.ilog2() as usize]);
    let floor = low + usize::from(F[low + 1] <= size) + usize::from(F[low + 2] <= size);
    F[index_from(M as u64, floor as u64, k_is_even) as usize]
}
