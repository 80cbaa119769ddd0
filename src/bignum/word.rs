//! Machine words to and from ASCII digits, many digits at a time.
//!
//! For reading, a register holds one digit in each byte, the first digit in the lowest, so that
//! one multiplication works on eight digits. For writing, a table gives four at once.

/// Has 1 in each byte: `n * EACH_BYTE` has `n` in each.
pub(super) const EACH_BYTE: u64 = u64::MAX / 0xFF;
pub(super) const ZEROS: u64 = b'0' as u64 * EACH_BYTE;
/// How many words are read, solved and written together.
pub const AT_ONCE: usize = 512;
const MAX_LENGTH: usize = 20;
const TEN_TO_8: u64 = 10u64.pow(8);
const TEN_TO_16: u64 = 10u64.pow(16);

static POWERS_OF_TEN: [u64; MAX_LENGTH] = {
    let mut powers = [1; MAX_LENGTH];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// "0000" to "9999".
static QUADS: [[u8; 4]; 10_000] = {
    const fn digit(value: usize) -> u8 {
        b'0' + (value % 10) as u8
    }
    let mut quads = [[0; 4]; 10_000];
    let mut n = 0;
    while n < quads.len() {
        quads[n] = [digit(n / 1000), digit(n / 100), digit(n / 10), digit(n)];
        n += 1;
    }
    quads
};

/// The value of ASCII digits, if a word can hold it.
pub fn parse(digits: &[u8]) -> Option<u64> {
    if digits.len() < MAX_LENGTH {
        return Some(
            digits
                .iter()
                .fold(0, |value, digit| value * 10 + u64::from(digit - b'0')),
        );
    } else if digits.len() > MAX_LENGTH && digits[0] != b'0' {
        return None;
    }
    digits.iter().try_fold(0u64, |value, digit| {
        value.checked_mul(10)?.checked_add(u64::from(digit - b'0'))
    })
}

/// The value and the number of the digits that `bytes` opens with, up to 19 of them.
#[inline(always)]
pub fn parse_prefix(bytes: &[u8; MAX_LENGTH]) -> (u64, usize) {
    let eight_from = |start: usize| {
        u64::from_le_bytes(*bytes[start..].first_chunk().expect("eight bytes")) ^ ZEROS
    };
    let first = eight_from(0);
    if non_digits(first) != 0 {
        let length = non_digits(first).trailing_zeros() / 8;
        return (join(first.unbounded_shl(64 - 8 * length)), length as usize);
    }
    let more = non_digits(eight_from(8)).trailing_zeros() / 8;
    let high = join(first.unbounded_shl(64 - 8 * more));
    let (mut value, mut length) = (
        high * TEN_TO_8 + join(eight_from(more as usize)),
        8 + more as usize,
    );
    while (16..19).contains(&length) && bytes[length].is_ascii_digit() {
        (value, length) = (value * 10 + u64::from(bytes[length] - b'0'), length + 1);
    }
    (value, length)
}

/// Sets the top bit of each byte that is above 9, by adding 118 to it. The sum may carry into later
/// bytes, but callers want only the first marked byte.
#[inline(always)]
fn non_digits(digits: u64) -> u64 {
    (digits.wrapping_add(118 * EACH_BYTE) | digits) & (128 * EACH_BYTE)
}

/// Appends `value` in decimal.
pub fn push_digits(value: u64, text: &mut Vec<u8>) {
    let mut room = [0; MAX_LENGTH];
    let length = write_at_end(value, &mut room);
    text.extend_from_slice(&room[MAX_LENGTH - length..]);
}

/// Appends up to [`AT_ONCE`] values, each on a line of its own. It works from the last to the
/// first, so that each line covers the padding of the one after it.
pub fn push_lines(values: &[u64], text: &mut Vec<u8>) {
    const LINE: usize = MAX_LENGTH + 1;
    let mut lines = [0; AT_ONCE * LINE];
    let mut start = lines.len();
    for &value in values.iter().rev() {
        let line: &mut [u8; LINE] = lines[..start].last_chunk_mut().expect("they all fit");
        let [digits @ .., newline] = line;
        start -= write_at_end(value, digits) + 1;
        *newline = b'\n';
    }
    text.extend_from_slice(&lines[start..]);
}

/// Writes `value` with padding before it, and returns the number of its digits. Below 10^16, no
/// branch depends on that number.
#[inline(always)]
fn write_at_end(mut value: u64, room: &mut [u8; MAX_LENGTH]) -> usize {
    let length = digit_count(value);
    let (top, sixteen) = room.split_at_mut(MAX_LENGTH - 16);
    if value >= TEN_TO_16 {
        top.copy_from_slice(&QUADS[(value / TEN_TO_16) as usize]);
        value %= TEN_TO_16;
    }
    sixteen.copy_from_slice(&sixteen_digits(value));
    length
}

/// 1233 / 4096 is just under log10(2), so the guess from the bits is right or one short.
#[inline(always)]
fn digit_count(value: u64) -> usize {
    let positive = value | 1;
    let guess = (positive.ilog2() as usize + 1) * 1233 / 4096;
    guess + usize::from(positive >= POWERS_OF_TEN[guess])
}

#[inline(always)]
fn sixteen_digits(value: u64) -> [u8; 16] {
    let (high, low) = ((value / TEN_TO_8) as usize, (value % TEN_TO_8) as usize);
    let quads = [high / 10_000, high % 10_000, low / 10_000, low % 10_000];
    let mut digits = [0; 16];
    for (place, quad) in digits.as_chunks_mut().0.iter_mut().zip(quads) {
        *place = QUADS[quad];
    }
    digits
}

/// Merges eight digits into four pairs. Two multiplications then scale two pairs each, and sum
/// them in the upper half of the word.
#[inline]
fn join(digits: u64) -> u64 {
    const TWO_PAIRS: u64 = 0x0000_00FF_0000_00FF;
    let pairs = digits * 10 + (digits >> 8);
    let first_and_third = (pairs & TWO_PAIRS).wrapping_mul(1_000_000 << 32 | 100);
    let second_and_fourth = (pairs >> 16 & TWO_PAIRS).wrapping_mul(10_000 << 32 | 1);
    first_and_third.wrapping_add(second_and_fourth) >> 32
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bignum::testing::{edges, seeded};

    #[test]
    fn prints_what_the_standard_library_prints() {
        let every_quad_in_every_place = (0..10_000).map(|quad| quad * 1_0001_0001_0001);
        let edges = edges(65).filter_map(|n| u64::try_from(n).ok());
        let values: Vec<_> = (0..10_000)
            .chain(every_quad_in_every_place)
            .chain(edges)
            .collect();
        for three in values.windows(3) {
            let mut text = b"x".to_vec();
            push_digits(three[0], &mut text);
            push_lines(&three[1..], &mut text);
            assert_eq!(
                text,
                format!("x{}{}\n{}\n", three[0], three[1], three[2]).as_bytes()
            );
        }
    }

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn a_prefix_stops_at_any_byte_that_is_no_digit(start in "[0-9]{0,20}", mut bytes: [u8; 20]) {
            bytes[..start.len()].copy_from_slice(start.as_bytes());
            let digits = bytes[..19].iter().take_while(|byte| byte.is_ascii_digit());
            let naive = digits.fold((0, 0), |(value, length), digit| {
                (value * 10 + u64::from(digit - b'0'), length + 1)
            });
            prop_assert_eq!(parse_prefix(&bytes), naive);
        }
    }
}
