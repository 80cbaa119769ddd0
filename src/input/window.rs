//! A window of bounded size that slides over a source, and shows it as UTF-8.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::mem;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::notation::MAX_DIGITS;
use super::source::{CTRL_Z, Source};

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
        // The decoder waits for three bytes, and a person may type only two. So it gets only the
        // texts that need it. It does not tell which mark it found.
        if window.starts_with(b"\xFF\xFE")? || window.starts_with(b"\xFE\xFF")? {
            window.decode(Encoding::Utf16);
        } else if window.starts_with("\u{FEFF}".as_bytes())? {
            window.decode(Encoding::MarkedUtf8);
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
        if self.passed + self.end as u64 >= FIRST_CAPACITY as u64 {
            self.buffer.resize(CAPACITY, 0);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        self.passed = self.offset();
        self.end -= self.start;
        self.start = 0;

        (self.source.before_read)()?;
        match self.source.bytes.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.ended = true,
            Ok(length) => self.end += length,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error).context(format!("can't read {}", self.source.name)),
        }
        Ok(())
    }

    fn decode(&mut self, encoding: Encoding) {
        let rest = mem::replace(&mut self.source.bytes, Box::new(io::empty()));
        let mut whole: Box<dyn Read> = Box::new(Cursor::new(self.unread().to_vec()).chain(rest));
        if encoding == Encoding::Utf16 {
            whole = Box::new(WithoutHalfCtrlZ {
                bytes: BufReader::new(whole),
                passed: 0,
            });
        }
        let mut decoder = DecodeReaderBytesBuilder::new();
        self.source.bytes = Box::new(decoder.utf8_passthru(true).strip_bom(true).build(whole));
        self.end = self.start;
        self.encoding = encoding;
    }
}

/// DOS tools close even UTF-16 with a Ctrl-Z of one byte, which the decoder would take for a
/// broken character.
struct WithoutHalfCtrlZ<R> {
    bytes: R,
    passed: usize,
}

impl<R: BufRead> Read for WithoutHalfCtrlZ<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        self.passed += length;
        let is_half = self.passed % 2 == 1 && buffer[..length].ends_with(&[CTRL_Z]);
        if is_half && self.bytes.fill_buf()?.is_empty() {
            return Ok(length - 1);
        }
        Ok(length)
    }
}
