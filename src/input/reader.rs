//! Reads an input case by case.

use std::mem;

use anyhow::Result;

use super::format::Format;
use super::framing::{Field, Frame, Framing, Tally};
use super::numbers::{Numbers, Row};
use super::plain::{self, Taken};
use super::scanner::Scanner;
use super::source::Source;
use super::strictness::Strictness;
use crate::bignum::{Natural, word};

pub struct Reader<'a> {
    scanner: Scanner<'a>,
    frame: Frame,
    strictness: Strictness,
    case_line: u64,
    words: Vec<u64>,
}

impl<'a> Reader<'a> {
    pub fn new(
        source: Source<'a>,
        format: &'static Format,
        framing: Framing,
        strictness: Strictness,
    ) -> Result<Self> {
        let mut reader = Self {
            frame: Frame::new(source.name.clone(), format, framing),
            scanner: Scanner::new(source)?,
            strictness,
            case_line: 1,
            words: Vec::new(),
        };
        if framing == Framing::Counts && format.cases.is_some() {
            reader.frame.cases = Tally::new(reader.read(Field::CaseCount)?);
        }
        Ok(reader)
    }

    /// Starts the next case. After the last, it checks that the input ends, and returns false.
    pub fn next_case(&mut self) -> Result<bool> {
        if !self.frame.open_case(&mut self.scanner)? {
            self.strictness.expect_end(&mut self.scanner, &self.frame)?;
            return Ok(false);
        }
        if self.frame.framing == Framing::Counts && self.frame.format.row.is_some() {
            self.frame.numbers = Tally::new(self.read(Field::PileCount)?);
        }
        self.case_line = self.scanner.place().line;
        Ok(true)
    }

    pub fn case_number(&self) -> u64 {
        self.frame.cases.came
    }

    pub fn place_of_case(&self) -> String {
        let file = &self.frame.file;
        let line = self.case_line;
        format!("{file}, line {line}, case {}", self.case_number())
    }

    /// Between cases that are one number, reads many of the plain ones at hand, perhaps none.
    pub fn plain_words(&mut self) -> &mut [u64] {
        let most = self.frame.cases.left().min(word::AT_ONCE as u64);
        let mut room = mem::take(&mut self.words);
        room.resize(most as usize, 0);
        let taken = self.take_plain(|bytes, framing| plain::words(bytes, framing, &mut room));
        let count = taken.unwrap_or(0);
        self.frame.cases.came += count as u64;
        self.words = room;
        &mut self.words[..count]
    }

    /// Between cases that are rows, visits the plain ones at hand, perhaps none.
    pub fn plain_rows(&mut self, visit: impl FnMut(Row)) {
        let most = self.frame.cases.left();
        let count = self.take_plain(|bytes, framing| plain::rows(bytes, framing, most, visit));
        self.frame.cases.came += count.unwrap_or(0);
    }

    /// Within a row, passes the plain piles at hand that equal `pile`, perhaps none.
    pub fn plain_repeats(&mut self, pile: &Natural) -> u64 {
        let Some(value) = pile.to_word() else {
            return 0;
        };
        let most = self.frame.numbers.left();
        let taken = self.take_plain(|bytes, framing| plain::repeats(bytes, framing, value, most));
        let count = taken.unwrap_or(0);
        self.frame.numbers.came += count;
        count
    }

    /// Within a row, adds the plain piles at hand, perhaps none.
    fn with_plain_piles(&mut self, row: Row) -> Row {
        let most = row.piles + self.frame.numbers.left();
        let taken = self.take_plain(|bytes, framing| plain::piles(bytes, framing, row, most));
        let longer = taken.unwrap_or(row);
        self.frame.numbers.came += longer.piles - row.piles;
        longer
    }

    /// The fast path knows nothing of limits or of the exact layout.
    fn take_plain<T>(&mut self, take: impl FnOnce(&[u8], Framing) -> Taken<T>) -> Option<T> {
        if self.strictness != Strictness::Lenient {
            return None;
        }
        let bytes = self.scanner.unread();
        let (rest, taken) = take(bytes, self.frame.framing)?;
        // The white space after the last number stays unread, as the scanner must see a line break
        // there to know that a case or the input has ended.
        let passed = bytes[..bytes.len() - rest.len()].trim_ascii_end();
        self.scanner.pass_plain(passed.len());
        Some(taken)
    }

    fn read(&mut self, field: Field) -> Result<Natural> {
        self.frame.field = field;
        self.strictness.read(&mut self.scanner, &self.frame)
    }
}

impl Numbers for Reader<'_> {
    fn next(&mut self) -> Result<Option<Natural>> {
        if !self.frame.has_number(&mut self.scanner)? {
            return Ok(None);
        }
        let is_row = self.frame.format.row.is_some();
        let number = self.read(if is_row { Field::Pile } else { Field::Number })?;
        self.frame.numbers.came += 1;
        if !is_row {
            self.case_line = self.scanner.place().line;
            if self.frame.has_number(&mut self.scanner)? {
                self.frame.refuse_leftover(&mut self.scanner)?;
            }
        }
        Ok(Some(number))
    }

    /// The fast path takes the plain piles at hand. The slow one takes a single pile wherever that
    /// stops, and finds the end of the row.
    fn rest(&mut self) -> Result<Row> {
        let mut row = Row::default();
        while let Some(pile) = self.next()? {
            let is_one = pile == Natural::ONE;
            row = row.followed_by(Row::pile(is_one));
            row = self.with_plain_piles(row);
        }
        Ok(row)
    }
}
