//! The fast path. It takes numbers straight from a slice while that is *plain*: ASCII digits with
//! no leading zero, spaces, LF and CRLF. It stops short of anything else, and of the end of the
//! slice, and leaves that to the scanner. So it never waits, and has no errors.
//!
//! Of a row, a game needs only how many piles it has and how many 1s it opens with. So the piles
//! are never parsed. For each 64 bytes we make two masks, with a bit for each byte. A *gap* is the
//! one byte of white space that stands just before a number:
//!
//!     bytes   ↵4↵1 1 25 1↵3↵…
//!     gaps    x x x x  x x x
//!     ones      x x    x         the gaps whose number is 1
//!
//! Passing a number clears the lowest bit of `gaps`. Here the first step passes the count, 4, which
//! is the only number that is parsed, and four more steps pass the piles. The first of their gaps
//! that is not in `ones` comes before 25, and two come before that one. So the row has 4 piles, and
//! opens with 2 ones.
//!
//! A long row with a regular layout needs no masks either: it is checked a *stride* of 256 bytes at
//! a time, and its piles are counted by counting its spaces.
//!
//! These are the hot loops. Where they compute with masks and products, that is to avoid a branch
//! which the processor could not predict.

use bytemuck::cast;
use wide::{CmpEq, CmpGt, i8x16};

use super::framing::Framing;
use super::numbers::Row;
use crate::bignum::word;

/// Up to this many piles are not worth a stride.
const FEW: u64 = 32;
const STRIDE: usize = 256;
/// A mask has a bit for each byte of a block.
const BLOCK: usize = 64;
/// Whether a gap's number is 1 shows in the two bytes after it, so masks need those past the block.
const BLOCK_WITH_LOOKAHEAD: usize = BLOCK + 2;
/// A longer row is read in parts, so that a row which runs past the slice is not scanned twice.
const LONGEST_WHOLE_ROW: u64 = 1000;

/// Each function here is given the bytes that follow the last number read. It returns the bytes
/// that it has left unread, and what it has read. It returns None if it could not begin.
pub type Taken<'b, T> = Option<(&'b [u8], T)>;

/// Fills `room` with cases that are one word, and returns how many.
#[inline(never)]
pub fn words<'b>(bytes: &'b [u8], framing: Framing, room: &mut [u64]) -> Taken<'b, usize> {
    let end_case = |bytes: &'b [u8]| match bytes {
        [b'\n', rest @ ..] | [b'\r' | b' ', b'\n', rest @ ..] => Some(rest),
        [b' ', b'\r', b'\n', rest @ ..] => Some(rest),
        [b' ', rest @ ..] if framing == Framing::Counts => Some(rest),
        _ => None,
    };
    let mut rest = end_case(bytes)?;
    let mut count = 0;
    while count < room.len()
        && let Some(digits) = rest.first_chunk()
        && let (word, length) = word::parse_prefix(digits)
        && let Some(after) = end_case(&rest[length..])
    {
        // A blank line has no digits, and is passed over. A zero is left to the scanner.
        if word > 0 {
            room[count] = word;
            count += 1;
        } else if length > 0 {
            break;
        }
        rest = after;
    }
    Some((rest, count))
}

/// Visits up to `most` whole rows, and returns how many.
#[inline(never)]
pub fn rows(
    bytes: &[u8],
    framing: Framing,
    most: u64,
    mut visit: impl FnMut(Row),
) -> Taken<'_, u64> {
    let mut cursor = Cursor::new(bytes)?;
    let mut rest = bytes;
    let mut count = 0;
    while count < most
        && let Some([_, digits @ ..]) = cursor.unread().first_chunk::<21>()
        && cursor.step(drop)
    {
        let first = match digits {
            [digit, next, ..] if *next < b'0' => (digit - b'0').into(),
            _ => word::parse_prefix(digits).0,
        };
        let row;
        (cursor, row) = match framing {
            Framing::Counts if first <= FEW => cursor.singly(framing, Row::default(), first),
            Framing::Counts if first > LONGEST_WHOLE_ROW => break,
            Framing::Counts => cursor.piles(framing, Row::default(), first),
            Framing::Lines => cursor.piles(framing, Row::pile(first == 1), u64::MAX),
        };
        let is_whole = match framing {
            Framing::Counts => row.piles >= first,
            Framing::Lines => cursor.unread()[0] == b'\n',
        };
        if !is_whole {
            break;
        }
        visit(row);
        rest = cursor.unread();
        count += 1;
    }
    Some((rest, count))
}

/// Adds what it can to a row that has begun, up to `most` piles in all.
pub fn piles(bytes: &[u8], framing: Framing, row: Row, most: u64) -> Taken<'_, Row> {
    let (cursor, row) = Cursor::new(bytes)?.piles(framing, row, most);
    Some((cursor.unread(), row))
}

/// Passes up to `most` piles of this value, each after the same white space, and returns how many.
/// Such a text equals itself one pile later, so only its first pile is parsed.
pub fn repeats(bytes: &[u8], framing: Framing, value: u64, most: u64) -> Taken<'_, u64> {
    let gap = match bytes {
        [b' ', ..] => 1,
        [b'\n', ..] if framing == Framing::Counts => 1,
        [b'\r', b'\n', ..] if framing == Framing::Counts => 2,
        _ => return None,
    };
    let (first, length) = word::parse_prefix(bytes[gap..].first_chunk()?);
    if first != value {
        return None;
    }
    let period = gap + length;
    let (blocks, _) = bytes.as_chunks::<32>();
    let (later, _) = bytes[period..].as_chunks::<32>();
    let alike = blocks.iter().zip(later).take_while(|(a, b)| a == b).count();
    // The last of the equal piles may have more digits after these, so it is left.
    let count = most.min((32 * alike / period) as u64);
    Some((&bytes[count as usize * period..], count))
}

/// Stands at a gap, with all before it known to be plain.
#[derive(Clone, Copy)]
struct Cursor<'b> {
    /// The masks describe its first block.
    bytes: &'b [u8],
    /// The gaps that are still to be passed. The cursor stands at the lowest.
    gaps: u64,
    ones: u64,
}

impl<'b> Cursor<'b> {
    #[inline(always)]
    fn new(bytes: &'b [u8]) -> Option<Self> {
        let block: &[u8; BLOCK_WITH_LOOKAHEAD] = bytes.first_chunk()?;
        let from = |start: usize| block[start..].first_chunk();
        let (gaps, ones) = masks(from(0)?, from(1)?, from(2)?);
        (gaps != 0).then_some(Self { bytes, gaps, ones })
    }

    /// The bytes from the gap on.
    #[inline(always)]
    fn unread(self) -> &'b [u8] {
        &self.bytes[self.gaps.trailing_zeros() as usize % BLOCK..]
    }

    /// Passes a number, if the start of the next is in sight.
    #[inline(always)]
    fn step(&mut self, on_new_masks: impl FnOnce(Self)) -> bool {
        if let gaps @ 1.. = self.gaps & (self.gaps - 1) {
            self.gaps = gaps;
        } else if let Some(next) = Self::new(&self.bytes[BLOCK..]) {
            *self = next;
            on_new_masks(next);
        } else {
            return false;
        }
        true
    }

    /// Adds piles to `row` until it has `most`: a few singly, then in strides, and so on in turns.
    #[inline(never)]
    fn piles(mut self, framing: Framing, mut row: Row, most: u64) -> (Self, Row) {
        let mut goal = most.min(row.piles + 4);
        loop {
            (self, row) = self.singly(framing, row, goal);
            if row.piles < goal || goal == most {
                return (self, row);
            }
            (self, row) = self.in_strides(framing, row, most).unwrap_or((self, row));
            goal = most.min(row.piles + FEW);
        }
    }

    /// Adds piles to `row` by the masks, one at a time, until it has `most` or its line ends.
    #[inline(always)]
    fn singly(mut self, framing: Framing, mut row: Row, most: u64) -> (Self, Row) {
        // The bits below the gap of the first pile that is not 1. A pile whose gap is among them is
        // a leading 1, unless the row has had a larger pile already.
        let leading = |cursor: Self, row: Row| {
            let larger = cursor.gaps & !cursor.ones;
            (larger.wrapping_sub(1) & !larger) * u64::from(row.is_all_ones())
        };
        let mut ones = leading(self, row);
        while row.piles < most && (framing == Framing::Counts || self.unread()[0] == b' ') {
            let longer = Row {
                piles: row.piles + 1,
                ones: row.ones + u64::from(self.gaps & ones != 0),
            };
            if !self.step(|next| ones = leading(next, longer)) {
                break;
            }
            row = longer;
        }
        (self, row)
    }

    /// Goes on while the same single byte separates all the piles. As long as the row has had only
    /// 1s, a stride must be all 1s too, so that the first larger pile is left to [`Self::singly`].
    fn in_strides(self, framing: Framing, row: Row, most: u64) -> Option<(Self, Row)> {
        let rest = self.unread();
        let gap = rest[0];
        if framing == Framing::Lines && gap != b' ' {
            return None;
        }
        let mut checked = 0;
        let mut gaps = 0;
        // The cursor needs new masks after the last stride, so there must be room for those too.
        while let Some(bytes) = rest[checked..].first_chunk::<{ STRIDE + BLOCK_WITH_LOOKAHEAD }>() {
            let stride = bytes.first_chunk()?;
            let next = bytes[1..].first_chunk()?;
            let count = if row.is_all_ones() {
                let (pairs, _) = stride.as_chunks();
                let are_all_ones = pairs == [[gap, b'1']; STRIDE / 2];
                are_all_ones.then_some(STRIDE as u64 / 2)
            } else {
                count_gaps(stride, next, gap)
            };
            match count {
                Some(count) if count <= most - row.piles - gaps => gaps += count,
                _ => break,
            }
            checked += STRIDE;
        }
        // The last number may run on past the checked bytes, so it is left.
        let last_gap = rest[..checked].iter().rposition(|&byte| byte == gap)?;
        let piles = gaps - 1;
        // The 1s count only if the row has had no larger pile, and then these are all 1s.
        let row = row.followed_by(Row { piles, ones: piles });
        Some((Self::new(&rest[last_gap..])?, row))
    }
}

/// Makes `gaps` and `ones` for `bytes`, or no gaps at all if it is not plain. `next` and `third`
/// are the same text from one and two bytes later, so each byte can be tested with those that
/// follow it. Neither this nor [`count_gaps`] is inlined: the compiler would see that the three
/// overlap, and replace cheap loads by slow shuffles.
#[inline(never)]
fn masks(bytes: &[u8; BLOCK], next: &[u8; BLOCK], third: &[u8; BLOCK]) -> (u64, u64) {
    let all = |byte: u8| i8x16::splat(byte as i8);
    let mut is_plain = all(0xFF);
    let mut gaps = 0;
    let mut ones = 0;
    for lane in 0..4 {
        let load = |block: &[u8; BLOCK]| cast::<[u8; 16], i8x16>(block.as_chunks().0[lane]);
        let mask = |test: i8x16| u64::from(test.move_mask() as u16) << (16 * lane);
        let byte = load(bytes);
        let next = load(next);
        let is_crlf = byte.cmp_eq(all(b'\r')) & next.cmp_eq(all(b'\n'));
        // An indented line is not plain: its first gap is a space, which would hide the line break.
        let is_lf = byte.cmp_eq(all(b'\n')) & !next.cmp_eq(all(b' '));
        let is_white = byte.cmp_eq(all(b' ')) | is_lf | is_crlf;
        // The sum moves the digits to the ten highest signed values, so one comparison finds them.
        let is_digit = (byte + all(0x7F - b'9')).cmp_gt(all(0x7F - 10));
        is_plain &= is_digit | is_white & !next.cmp_eq(all(b'0'));
        gaps |= mask(is_white & next.cmp_gt(all(b'0')));
        ones |= mask(next.cmp_eq(all(b'1')) & all(b'0').cmp_gt(load(third)));
    }
    (if is_plain.all() { gaps } else { 0 }, ones)
}

/// Counts the gaps, if each opens a number with no leading zero, and all else is digits. The loop
/// has no branch, so it vectorises.
#[inline(never)]
fn count_gaps(bytes: &[u8; STRIDE], next: &[u8; STRIDE], gap: u8) -> Option<u64> {
    let mut gaps = 0u8;
    let mut highest = 0;
    for (&byte, &next) in bytes.iter().zip(next) {
        gaps = gaps.wrapping_add(u8::from(byte == gap));
        // A gap is tested as if it were the byte after it, less one. So a gap before 1 to 9 passes
        // for a digit from 0 to 8, and a gap before 0 or before another gap passes for no digit.
        let shift = next.wrapping_sub(gap + 1) * u8::from(byte == gap);
        highest = highest.max(byte.wrapping_add(shift).wrapping_sub(b'0'));
    }
    (highest <= 9).then_some(gaps.into())
}
