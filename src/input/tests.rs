//! The reader gives the same result however its bytes arrive.
//!
//! Fed one byte at a time it can take no fast path, which makes it its own naive twin.

use std::io::{self, Read};

use anyhow::Result;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{Bounds, Format, Framing, Numbers, Reader, RowBounds, Source, Strictness};
use crate::bignum::PowerOfTen;
use crate::bignum::testing::{numbers, seeded};

const ANY: Bounds = Bounds::new(1, "n", PowerOfTen(30));
const NUMBERS: &Format = &Format {
    cases: Some(ANY),
    row: None,
    value: ANY,
};
const ROWS: &Format = &Format {
    row: Some(RowBounds {
        length: ANY,
        total: PowerOfTen(30),
    }),
    cases: Some(ANY),
    value: ANY,
};

type Mode = (Framing, Strictness);
const LENIENT: Mode = (Framing::Counts, Strictness::Lenient);
const LINES: Mode = (Framing::Lines, Strictness::Lenient);
const EXACT: Mode = (Framing::Counts, Strictness::Exact);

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
        let mut reader = Reader::new(source, format, mode.0, mode.1)?;
        while reader.next_case()? {
            if format.row.is_some() {
                lines.push(format!("{:?}", reader.rest()?));
                reader.plain_rows(|row| lines.push(format!("{row:?}")));
            } else {
                lines.push(reader.only()?.to_string());
                lines.extend(reader.plain_words().iter().map(u64::to_string));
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
        for mode in [LENIENT, LINES, EXACT] {
            let naive = transcript(bytes, &[1], format, mode);
            assert_eq!(transcript(bytes, sizes, format, mode), naive);
            assert_eq!(transcript(bytes, &[usize::MAX], format, mode), naive);
        }
    }
}

/// Every pile and the error, if there is any. With `in_runs`, repeats go by the fast path.
fn piles(text: &str, sizes: &[usize], framing: Framing, in_runs: bool) -> Vec<String> {
    let mut piles = Vec::new();
    let mut read_all = || -> Result<()> {
        let source = Source::new(
            "test",
            Chunked(text.as_bytes(), sizes.iter().copied().cycle()),
        );
        let mut reader = Reader::new(source, ROWS, framing, Strictness::Lenient)?;
        while reader.next_case()? {
            while let Some(pile) = reader.next()? {
                let repeats = if in_runs {
                    reader.plain_repeats(&pile)
                } else {
                    0
                };
                piles.extend((0..=repeats).map(|_| format!("{}: {pile}", reader.case_number())));
            }
        }
        Ok(())
    };
    let error = read_all().err();
    piles.extend(error.map(|error| error.to_string()));
    piles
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

#[rustfmt::skip]
const FLAWS: [&str; 14] =
    ["", " 0 ", "\n0\n", " 01 ", "0", "1", " ", "\n", "\r", "x", "/", ":", "\u{A0}", "\x1A"];

fn row(most: usize) -> impl Strategy<Value = Vec<String>> {
    let pile = prop_oneof!["[12]", "1[01]", "[1-9][0-9]{0,11}"];
    let row = (vec("1", 0..most), vec(pile, 0..most)).prop_map(|(a, b)| [a, b].concat());
    row.prop_filter("a row has a pile", |row| !row.is_empty())
}

fn near_text() -> impl Strategy<Value = Vec<u8>> {
    let odd = b"\xFF\xFE|\xFE\xFF|\xEF\xBB\xBF|\xC2\xA0|\x1A|\r|\n|+|\0|\xD8";
    let odd: Vec<_> = odd.split(|&byte| byte == b'|').collect();
    let piece = prop_oneof![
        8 => "[0-9]{1,22}[ \n]".prop_map(String::into_bytes),
        2 => select(odd).prop_map(<[u8]>::to_vec),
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
    fn rows_with_one_flaw(
        rows in prop_oneof![vec(row(4), 1..60), vec(row(25), 1..12), vec(row(700), 1..3)],
        ending in select(vec!["\n", " \r\n", "\r", "\t\n\n"]),
        miscount in select(vec![0, 0, 1, -1, -9]),
        (flaw, place) in (select(&FLAWS), any::<prop::sample::Index>()),
        sizes in chunk_sizes(),
    ) {
        let rows = rows.iter().map(|row| format!("{}\n{}{ending}", row.len(), row.join(" ")));
        let count = rows.len() as i64 + miscount;
        let mut text = format!("{count}\n{}", rows.collect::<String>());
        text.insert_str(place.index(text.len()), flaw);
        assert_chunks_do_not_matter(text.as_bytes(), &sizes);
    }

    #[test]
    fn runs_of_equal_piles_with_one_flaw(
        runs in vec(("0?1{1,2}|0?77|1{18,21}", 1..90usize), 1..6),
        gap in select(vec![" ", " ", "\n", "\r\n", "  "]),
        first_row in any::<prop::sample::Index>(),
        (flaw, place) in (select(&FLAWS), any::<prop::sample::Index>()),
        sizes in chunk_sizes(),
    ) {
        let row: Vec<_> = runs.iter().flat_map(|(pile, times)| vec![&**pile; *times]).collect();
        let mut text = format!("2\n{}{gap}{}\n", 1 + first_row.index(row.len()), row.join(gap));
        text.insert_str(place.index(text.len()), flaw);
        for framing in [Framing::Counts, Framing::Lines] {
            let singly = piles(&text, &[1], framing, false);
            prop_assert_eq!(&piles(&text, &sizes, framing, true), &singly);
            prop_assert_eq!(&piles(&text, &[usize::MAX], framing, true), &singly);
        }
    }

    #[test]
    fn many_lines_with_one_flaw(
        lines in vec("[1-9][0-9]{0,20} ?\r?\n\n?", 1..40),
        miscount in select(vec![0, 0, 1, -1, -9]),
        (flaw, place) in (select(&FLAWS), any::<prop::sample::Index>()),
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
            prop_assert_eq!(&transcript(&bytes, &sizes, NUMBERS, LENIENT), &expected);
        }
    }
}

#[test]
fn an_error_keeps_its_place_at_every_split() {
    let expected = "test, line 4, column 6, case 3: expected n (a positive integer), \
                    found \"7🎲\": it has a character that is not a digit";
    for bytes in encodings("3\r\n\r\u{A0}5\n\u{3000}１２\t 7🎲\n") {
        for split in 1..bytes.len() {
            let lines = transcript(&bytes, &[split, usize::MAX], NUMBERS, LENIENT);
            assert_eq!(lines, ["5", "12", expected]);
        }
    }
}

#[test]
fn an_odd_pile_is_found_at_every_place_in_a_long_row() {
    for place in 0..700 {
        let read = |usual: &str, odd: &str| {
            let row = [usual.repeat(place), odd.into(), usual.repeat(999 - place)].concat();
            let text = format!("1\n1000\n{row}");
            transcript(text.as_bytes(), &[usize::MAX], ROWS, LENIENT).concat()
        };
        let column = 2 * place + 1;
        let pile = place + 1;
        let error = format!("line 3, column {column}, case 1: expected pile {pile} ");
        assert!(read("7 ", "0 ").contains(&error));
        assert!(read("1 ", "11 ").ends_with(&format!("piles: 1000, ones: {place} }}")));
    }
}
