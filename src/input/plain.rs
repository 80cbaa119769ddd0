//! Fast paths for plain ASCII numbers. Each declines anything unusual, which leaves the verdict
//! on it to the code that reads one character at a time.

use crate::bignum::word;

/// How many bytes [`number`] looks at.
pub const NUMBER_SPAN: usize = 20;
/// How many bytes [`count_numbers`] judges at once.
pub const BLOCK: usize = 256;

/// The value and length of a positive number of up to 19 digits that white space follows.
#[inline(always)]
pub fn number(bytes: &[u8; NUMBER_SPAN]) -> Option<(u64, usize)> {
    if let [digit @ b'1'..=b'9', b' ' | b'\n', ..] = *bytes {
        return Some(((digit - b'0').into(), 1));
    }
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

/// Fills `words` from whole lines that each hold a positive number of up to 16 digits and no
/// more. Returns the count of those lines and of their bytes.
#[inline(never)]
pub fn lines(bytes: &[u8], words: &mut [u64]) -> (usize, usize) {
    let (mut rest, mut count) = (bytes, 0);
    while count < words.len()
        && let Some(line @ [digits @ .., _, _]) = rest.first_chunk::<18>()
    {
        let (value, length) = word::parse_prefix(digits);
        rest = match line[length..] {
            _ if value == 0 => break,
            [b'\n', ..] => &rest[length + 1..],
            [b'\r', b'\n', ..] => &rest[length + 2..],
            _ => break,
        };
        words[count] = value;
        count += 1;
    }
    (count, bytes.len() - rest.len())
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

/// Counts the spaces in `block[..BLOCK]`, if each opens a number with no leading zero and the
/// rest are digits. The loop has no branch, so it vectorises.
#[inline]
pub fn count_numbers(block: &[u8; BLOCK + 1]) -> Option<u64> {
    // If the compiler saw that these overlap, it would shuffle bytes to save a cheaper load.
    #[inline(never)]
    fn count(bytes: &[u8; BLOCK], next_bytes: &[u8; BLOCK]) -> Option<u64> {
        let mut spaces = 0u8;
        let mut is_plain = true;
        for (&byte, &next) in bytes.iter().zip(next_bytes) {
            spaces = spaces.wrapping_add(u8::from(byte == b' '));
            is_plain &= byte.is_ascii_digit() | ((byte == b' ') & (next as i8 > b'0' as i8));
        }
        is_plain.then_some(spaces.into())
    }
    count(block.first_chunk()?, block.last_chunk()?)
}

/// How many 1s, each between two spaces, `bytes` opens with, rounded down to a multiple of 16.
pub fn ones(bytes: &[u8]) -> usize {
    const SIXTEEN: &[u8] = b" 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 ";
    let blocks = bytes.windows(SIXTEEN.len()).step_by(32);
    16 * blocks.take_while(|&block| block == SIXTEEN).count()
}
