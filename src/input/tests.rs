//! The reader gives the same result however its bytes arrive.
//!
//! Fed one byte at a time it can take no fast path, which makes it its own naive twin.

use std::io::{self, Read};

use anyhow::Result;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{Format, Limit, Mode, PowerOfTen, Reader, RowLimits, Source};
use crate::testing::{numbers, seeded};

const ANY: Limit = Limit::new(1, "n", PowerOfTen(30));
const NUMBERS: &Format = &Format {
    cases: Some(ANY),
    row: None,
    value: ANY,
};
const ROWS: &Format = &Format {
    row: Some(RowLimits {
        length: ANY,
        total: PowerOfTen(30),
    }),
    cases: Some(ANY),
    value: ANY,
};

struct Chunked<'a, Sizes>(&'a [u8], Sizes);

impl<Sizes: Iterator<Item = usize>> Read for Chunked<'_, Sizes> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.1.next().unwrap().min(buffer.len());
        self.0.read(&mut buffer[..size])
    }
}

/// A line for each case, and one for the error if there is any.
fn transcript(bytes: &[u8], sizes: &[usize], format: &'static Format, mode: Mode) -> Vec<String> {
    let mut lines = Vec::new();
    let mut read_all = || -> Result<()> {
        let source = Source::new("test", Chunked(bytes, sizes.iter().copied().cycle()));
        let mut reader = Reader::new(source, format, mode)?;
        while reader.next_case()? {
            lines.push(if format.row.is_some() {
                let mut row = reader.row()?;
                let opening = row.ones()?;
                row.check_rest()?;
                format!("{opening:?} of {}", reader.piles.came)
            } else {
                reader.number()?.to_string()
            });
            if format.row.is_none() && mode != Mode::Strict {
                lines.extend(reader.plain_cases(&mut [0; 5]).iter().map(u64::to_string));
            }
        }
        Ok(())
    };
    let error = read_all().err();
    lines.extend(error.map(|error| error.to_string()));
    lines
}

fn assert_chunks_do_not_matter(bytes: &[u8], sizes: &[usize]) {
    for format in [NUMBERS, ROWS] {
        for mode in [Mode::Lenient, Mode::Lines, Mode::Strict] {
            let naive = transcript(bytes, &[1], format, mode);
            assert_eq!(transcript(bytes, sizes, format, mode), naive);
            assert_eq!(transcript(bytes, &[usize::MAX], format, mode), naive);
        }
    }
}

fn encodings(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{FEFF}{text}");
    let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    [text.into(), marked.into(), little, big]
}

fn chunk_sizes() -> impl Strategy<Value = Vec<usize>> {
    vec(prop_oneof![1..8usize, 1..1500usize], 1..6)
}

fn near_text() -> impl Strategy<Value = Vec<u8>> {
    let odd: [&[u8]; 10] = [
        b"\xFF\xFE",
        b"\xFE\xFF",
        b"\xEF\xBB\xBF",
        b"\xC2\xA0",
        b"\x1A",
        b"\r",
        b"\n",
        b"+",
        b"\0",
        b"\xD8",
    ];
    let piece = prop_oneof![
        8 => "[0-9]{1,22}[ \n]".prop_map(String::into_bytes),
        2 => select(odd.to_vec()).prop_map(<[u8]>::to_vec),
        1 => vec(any::<u8>(), 1..4),
    ];
    vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn arbitrary_bytes(bytes in prop_oneof![vec(any::<u8>(), 0..60), near_text()], sizes in chunk_sizes()) {
        assert_chunks_do_not_matter(&bytes, &sizes);
    }

    #[test]
    fn long_rows_with_one_flaw(
        ones in 0..200usize,
        piles in vec("[1-9][0-9]{0,11}", 0..300),
        miscount in select(vec![0, 0, 0, 1, -1, -20]),
        flaw in select(vec!["", " 0 ", " 00", " 01 ", "  ", "\n", "\r", "\t", "x", "/", ":", "\u{A0}", "1"]),
        place: prop::sample::Index,
        sizes in chunk_sizes(),
    ) {
        let count = (ones + piles.len()) as i64 + miscount;
        let mut text = format!("2\n{count}\n{}{} 2 1 1\n", "1 ".repeat(ones), piles.join(" "));
        text.insert_str(place.index(text.len()), flaw);
        assert_chunks_do_not_matter(text.as_bytes(), &sizes);
    }

    #[test]
    fn many_lines_with_one_flaw(
        lines in vec("[1-9][0-9]{0,20}\r?\n", 1..40),
        miscount in select(vec![0, 0, 1, -1, -9]),
        flaw in select(vec!["", "\n0\n", "0", " ", "\n", "\r", "x", "/", ":", "\u{A0}", "\x1A"]),
        place: prop::sample::Index,
        sizes in chunk_sizes(),
    ) {
        let mut text = format!("{}\n{}", lines.len() as i64 + miscount, lines.concat());
        text.insert_str(place.index(text.len()), flaw);
        assert_chunks_do_not_matter(text.as_bytes(), &sizes);
    }

    #[test]
    fn every_spelling_of_a_number_reads_as_that_number(
        cases in vec((numbers(2), "[ \t\r\n\u{A0}\u{3000}]{1,3}\\+?0{0,3}", any::<bool>()), 1..20),
        ending in "[ \r\n]{0,3}\x1A?",
        sizes in chunk_sizes(),
    ) {
        let mut text = cases.len().to_string();
        for (number, before, is_wide) in &cases {
            let widen = |digit: char| char::from_u32(digit as u32 + 0xFEE0 * u32::from(*is_wide));
            text.extend(before.chars().chain(number.to_string().chars().filter_map(widen)));
        }
        let expected: Vec<_> = cases.iter().map(|(number, ..)| number.to_string()).collect();
        for bytes in encodings(&(text + &ending)) {
            prop_assert_eq!(&transcript(&bytes, &sizes, NUMBERS, Mode::Lenient), &expected);
        }
    }
}

#[test]
fn an_error_keeps_its_place_at_every_split() {
    let expected = "test, line 4, column 6, case 3: expected n (a positive integer), \
                    found \"7🎲\": it has a character that is not a digit";
    for bytes in encodings("3\r\n\r\u{A0}5\n\u{3000}１２\t 7🎲\n") {
        for split in 1..bytes.len() {
            let lines = transcript(&bytes, &[split, usize::MAX], NUMBERS, Mode::Lenient);
            assert_eq!(lines, ["5", "12", expected]);
        }
    }
}

#[test]
fn a_zero_pile_is_found_at_every_place_in_a_block() {
    for place in 0..700 {
        let text = format!(
            "1\n701\n22{} 0{}\n",
            " 7".repeat(place),
            " 7".repeat(699 - place)
        );
        let lines = transcript(text.as_bytes(), &[usize::MAX], ROWS, Mode::Lenient);
        let expected = format!(
            "column {}, case 1: expected pile {} ",
            2 * place + 4,
            place + 2
        );
        assert!(lines[0].contains(&expected), "{lines:?}");
    }
}
