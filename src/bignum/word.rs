//! Machine words to and from ASCII digits, eight digits at a time.
//!
//! A register holds one digit in each byte, the first digit in the lowest, so that one
//! multiplication works on every digit at once.

/// Has 1 in each byte: `n * EACH_BYTE` has `n` in each.
const EACH_BYTE: u128 = u128::MAX / 0xFF;
const ZEROS: u128 = b'0' as u128 * EACH_BYTE;
const TEN_TO_8: u64 = 100_000_000;

/// The value of ASCII digits, if a word can hold it.
pub fn parse(digits: &[u8]) -> Option<u64> {
    digits.iter().try_fold(0u64, |value, digit| {
        value.checked_mul(10)?.checked_add(u64::from(digit - b'0'))
    })
}

/// The value and the number of the digits that `bytes` opens with.
#[inline]
pub fn parse_prefix(bytes: &[u8; 16]) -> (u64, usize) {
    let digits = u128::from_le_bytes(*bytes) ^ ZEROS;
    // Adding 118 sets the top bit of a byte above 9. A carry spoils only later bytes.
    let above_nine = (digits.wrapping_add(118 * EACH_BYTE) | digits) & (128 * EACH_BYTE);
    let length = above_nine.trailing_zeros() / 8;
    let padded = digits.checked_shl(128 - 8 * length).unwrap_or(0);
    let value = join(padded as u64) * TEN_TO_8 + join((padded >> 64) as u64);
    (value, length as usize)
}

/// Appends `value` in decimal. Below 10^16 it takes no branch on the length.
#[inline]
pub fn push_digits(value: u64, text: &mut Vec<u8>) {
    if value >= TEN_TO_8 * TEN_TO_8 {
        return push_many_digits(value, text);
    }
    let digits = sixteen_digits(value);
    // The last digit stays even if it is 0.
    let padding = (digits | 1 << 120).trailing_zeros() as usize / 8;
    let end = text.len() + 16 - padding;
    text.extend_from_slice(&((digits | ZEROS) >> (8 * padding)).to_le_bytes());
    text.truncate(end);
}

#[inline(never)]
fn push_many_digits(value: u64, text: &mut Vec<u8>) {
    const TEN_TO_16: u64 = TEN_TO_8 * TEN_TO_8;
    push_digits(value / TEN_TO_16, text);
    text.extend_from_slice(&(sixteen_digits(value % TEN_TO_16) | ZEROS).to_le_bytes());
}

#[inline]
fn sixteen_digits(value: u64) -> u128 {
    u128::from(split(value / TEN_TO_8)) | u128::from(split(value % TEN_TO_8)) << 64
}

/// Merges eight digits into four pairs, two quads and one number.
#[inline]
fn join(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let quads = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    quads.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// Undoes [`join`]. In these ranges, 5243 / 2^19 divides by 100 and 103 / 2^10 by 10, exactly.
#[inline]
fn split(value: u64) -> u64 {
    let quads = (value / 10_000) | (value % 10_000) << 32;
    let hundreds = ((quads * 5243) >> 19) & 0x0000_007F_0000_007F;
    let pairs = hundreds | (quads - hundreds * 100) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | (pairs - tens * 10) << 8
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{edges, seeded};

    #[test]
    fn prints_what_the_standard_library_prints() {
        let every_quad_in_every_place = (0..10_000).map(|quad| quad * 1_0001_0001_0001);
        let edges = edges(65).filter_map(|n| u64::try_from(n).ok());
        for value in (0..10_000).chain(every_quad_in_every_place).chain(edges) {
            let mut text = b"x".to_vec();
            push_digits(value, &mut text);
            assert_eq!(text, format!("x{value}").as_bytes());
        }
    }

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn a_prefix_stops_at_any_byte_that_is_no_digit(start in "[0-9]{0,16}", mut bytes: [u8; 16]) {
            bytes[..start.len()].copy_from_slice(start.as_bytes());
            let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit());
            let naive = digits.fold((0, 0), |(value, length), digit| {
                (value * 10 + u64::from(digit - b'0'), length + 1)
            });
            prop_assert_eq!(parse_prefix(&bytes), naive);
        }
    }
}
