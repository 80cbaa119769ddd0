//! A window of bounded size that slides over a source, and shows it as UTF-8.

use std::io::{self, Cursor, ErrorKind, Read};
use std::mem;

use anyhow::{Context, Result};

use super::source::Source;
use super::token::MAX_DIGITS;
use super::utf16::{ByteOrder, Utf16};

const CAPACITY: usize = 64 << 10;
const _: () = assert!(CAPACITY < MAX_DIGITS, "a skipped pile is never too long");
/// Most inputs are tiny, and clearing the full buffer would show in the start-up time.
const FIRST_CAPACITY: usize = 1 << 10;

/// The window does not show a byte-order mark.
#[derive(PartialEq)]
pub enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16,
}

pub struct Window<'a> {
    pub source: Source<'a>,
    pub encoding: Encoding,
    buffer: Vec<u8>,
    /// The unread bytes are `buffer[start..end]`.
    start: usize,
    end: usize,
    /// How many bytes have slid out of the buffer.
    passed: u64,
    ended: bool,
}

impl<'a> Window<'a> {
    pub fn new(source: Source<'a>) -> Result<Self> {
        let mut window = Self {
            source,
            encoding: Encoding::Utf8,
            buffer: vec![0; FIRST_CAPACITY],
            start: 0,
            end: 0,
            passed: 0,
            ended: false,
        };
        if window.skip_mark(b"\xFF\xFE")? {
            window.decode_utf16(u16::from_le_bytes);
        } else if window.skip_mark(b"\xFE\xFF")? {
            window.decode_utf16(u16::from_be_bytes);
        } else if window.skip_mark("\u{FEFF}".as_bytes())? {
            window.encoding = Encoding::MarkedUtf8;
        }
        Ok(window)
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[inline]
    pub fn consume(&mut self, length: usize) {
        self.start += length;
    }

    #[inline]
    pub fn offset(&self) -> u64 {
        self.passed + self.start as u64
    }

    /// Waits for the unread byte at `index`, which must be a few bytes ahead at most.
    #[inline]
    pub fn byte(&mut self, index: usize) -> Result<Option<u8>> {
        while self.start + index >= self.end && !self.ended {
            self.read_more()?;
        }
        Ok(self.unread().get(index).copied())
    }

    /// Waits for no byte past the first that differs: a person may not have typed it yet.
    pub fn starts_with(&mut self, expected: &[u8]) -> Result<bool> {
        for (index, &byte) in expected.iter().enumerate() {
            if self.byte(index)? != Some(byte) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[cold]
    fn read_more(&mut self) -> Result<()> {
        if self.end == FIRST_CAPACITY {
            self.buffer.resize(CAPACITY, 0);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        self.passed = self.offset();
        (self.start, self.end) = (0, self.end - self.start);

        (self.source.before_read)()?;
        match self.source.bytes.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.ended = true,
            Ok(length) => self.end += length,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error).context(format!("can't read {}", self.source.name)),
        }
        Ok(())
    }

    fn skip_mark(&mut self, mark: &[u8]) -> Result<bool> {
        let has_mark = self.starts_with(mark)?;
        self.consume(if has_mark { mark.len() } else { 0 });
        Ok(has_mark)
    }

    fn decode_utf16(&mut self, order: ByteOrder) {
        let rest = mem::replace(&mut self.source.bytes, Box::new(io::empty()));
        let whole = Cursor::new(self.unread().to_vec()).chain(rest);
        self.source.bytes = Box::new(Utf16::new(whole, order));
        (self.end, self.encoding) = (self.start, Encoding::Utf16);
    }
}
