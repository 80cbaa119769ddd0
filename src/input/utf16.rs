//! UTF-16 read as UTF-8.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::source::CTRL_Z;

/// Puts two bytes together in the file's byte order.
pub type ByteOrder = fn([u8; 2]) -> u16;

/// Whatever is not UTF-16 becomes U+FFFD, so that the error about it has a line and a column.
pub struct Utf16<R> {
    source: R,
    order: ByteOrder,
    /// The start of a character whose end has not come yet.
    raw: Vec<u8>,
    decoded: VecDeque<u8>,
    ended: bool,
}

impl<R: Read> Utf16<R> {
    pub fn new(source: R, order: ByteOrder) -> Self {
        Self {
            source,
            order,
            raw: Vec::new(),
            decoded: VecDeque::new(),
            ended: false,
        }
    }

    fn decode_more(&mut self) -> io::Result<()> {
        let mut block = [0; 8192];
        let length = self.source.read(&mut block)?;
        self.raw.extend_from_slice(&block[..length]);
        self.ended = length == 0;

        let pairs = self.raw.chunks_exact(2);
        let units = pairs.map(|pair| (self.order)([pair[0], pair[1]]));
        let last = units.clone().next_back();
        let half_done = last.is_some_and(|unit| (0xD800..0xDC00).contains(&unit));
        let whole = units.len() - usize::from(half_done);
        let mut text: String = char::decode_utf16(units.take(whole))
            .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect();
        self.raw.drain(..2 * whole);

        match self.raw[..] {
            // DOS tools append this as one byte, whatever the encoding.
            [CTRL_Z] if self.ended => text.push(CTRL_Z.into()),
            [_, ..] if self.ended => text.push(char::REPLACEMENT_CHARACTER),
            _ => {}
        }
        self.decoded = text.into_bytes().into();
        Ok(())
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() && !self.ended {
            self.decode_more()?;
        }
        self.decoded.read(buffer)
    }
}
