//! The values near which programs break, in any game.

use num_bigint::BigUint;

use crate::bignum::{Fibonacci, PowerOfTen};

/// The integer types end at 2 to these powers.
pub const TYPE_BITS: [u64; 6] = [31, 32, 63, 64, 127, 128];

/// The largest value of each integer type, and the number after it.
pub fn type_ends() -> impl DoubleEndedIterator<Item = BigUint> {
    let powers = TYPE_BITS.into_iter().map(|bits| BigUint::ONE << bits);
    powers.flat_map(|power| [&power - 1u8, power])
}

/// Powers of two and of ten, Fibonacci numbers and the edges of the machine's number types, up to
/// about `max`. Past 128 bits only some powers are kept: those near the sizes that people give to
/// buffers, those near the end of `double`, and the largest few.
pub fn centres(max: &BigUint) -> Vec<BigUint> {
    let is_kept = |exponent: u64, dense: u64, last: u64| {
        let is_round = |round: u64| exponent % round <= 1 || exponent % round == round - 1;
        exponent <= dense || exponent + 2 >= last || is_round(256) || is_round(100)
    };
    let bits = max.bits();
    let digits = max.to_string().len() as u64;
    let twos = (0..=bits).filter(|&exponent| is_kept(exponent, 130, bits));
    let tens = (0..=digits).filter(|&exponent| is_kept(exponent, 40, digits));
    // The first numbers whose squares overflow 32 and 64 bits with a sign.
    let roots = [46_341u64, 3_037_000_500];

    let mut centres = Fibonacci::up_to(&(max * 2u8).min(BigUint::from(u64::MAX) * 2u8));
    centres.extend(twos.map(|exponent| BigUint::ONE << exponent));
    centres.extend(tens.map(power_of_ten));
    centres.extend(roots.map(BigUint::from));
    centres
}

/// The numbers in `min..=max` within `radius` of a centre or of `max`, in rising order.
pub fn around(centres: &[BigUint], radius: u8, min: u64, max: &BigUint) -> Vec<BigUint> {
    let mut numbers = Vec::new();
    for centre in centres.iter().chain([max]) {
        for distance in 0..=radius {
            numbers.push(centre + distance);
            if *centre >= distance.into() {
                numbers.push(centre - distance);
            }
        }
    }
    numbers.retain(|number| *number >= min.into() && number <= max);
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

pub fn power_of_ten(exponent: u64) -> BigUint {
    PowerOfTen(exponent as u32).value()
}

/// `max` as a count, or `most` if that is less.
pub fn capped(max: &BigUint, most: usize) -> usize {
    usize::try_from(max).map_or(most, |max| max.min(most))
}
