//! Fast paths for plain ASCII numbers. Each declines anything unusual, which leaves the verdict
//! on it to the code that reads one character at a time.

use crate::bignum::word;

/// How many bytes [`number`] looks at.
pub const NUMBER_SPAN: usize = 20;
/// How many bytes [`count_numbers`] judges at once.
pub const BLOCK: usize = 256;

/// The value and length of a positive number of up to 19 digits that white space follows.
#[inline]
pub fn number(bytes: &[u8; NUMBER_SPAN]) -> Option<(u64, usize)> {
    let (mut value, mut length) = word::parse_prefix(bytes.first_chunk()?);
    while !matches!(bytes[length], b' ' | b'\n' | b'\r' | b'\t') {
        if length == NUMBER_SPAN - 1 || !bytes[length].is_ascii_digit() {
            return None;
        }
        value = value * 10 + u64::from(bytes[length] - b'0');
        length += 1;
    }
    (value > 0).then_some((value, length))
}

/// How many digits `bytes` opens with.
pub fn digit_run(bytes: &[u8]) -> usize {
    // Without an early exit, the test of a whole chunk vectorises.
    let all_digits = |chunk: &&[u8]| {
        chunk
            .iter()
            .fold(true, |all, byte| all & byte.is_ascii_digit())
    };
    let whole = 32 * bytes.chunks_exact(32).take_while(all_digits).count();
    whole
        + bytes[whole..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count()
}

/// Counts the numbers that start in `block[1..]`, if that holds only spaces and digits and no
/// number opens with 0. The loop has no branch, so it vectorises.
#[inline]
pub fn count_numbers(block: &[u8; BLOCK + 1]) -> Option<u64> {
    let mut starts = 0u8;
    let mut unusual = false;
    for index in 0..BLOCK {
        let (after_space, byte) = (block[index] == b' ', block[index + 1]);
        starts += u8::from(after_space & (byte != b' '));
        unusual |= !(byte.is_ascii_digit() | (byte == b' ')) | (after_space & (byte == b'0'));
    }
    (!unusual).then_some(starts.into())
}

/// How many times `bytes` opens with " 1", to the nearest 16 below, each followed by a space.
pub fn ones(bytes: &[u8]) -> usize {
    const SIXTEEN: &[u8] = b" 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 ";
    let blocks = bytes.windows(SIXTEEN.len()).step_by(32);
    16 * blocks.take_while(|&block| block == SIXTEEN).count()
}
