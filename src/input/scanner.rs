//! Splits text into tokens and white space, and knows the line and column.

use std::fmt;

use anyhow::Result;

use super::token::{MAX_DIGITS, Token};
use super::window::{CAPACITY, Window};
use super::{Source, plain};

pub const CTRL_Z: u8 = 0x1A;
const ODD_BLANKS: [(char, &str); 3] = [
    ('\u{A0}', "no-break space (U+00A0)"),
    ('\u{202F}', "narrow no-break space (U+202F)"),
    ('\u{3000}', "ideographic space (U+3000)"),
];

/// Both count from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub line: u64,
    pub column: u64,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// What comes next in the text.
#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    End,
    LineBreak,
    Blank(char),
    Other,
}

pub struct Scanner<'a> {
    pub(super) window: Window<'a>,
    line: u64,
    /// The offset of column 1, had every character since been one byte long.
    line_start: u64,
    /// Up to this offset, [`Self::skip_plain_numbers`] has already declined.
    declined_until: u64,
    /// Kept between tokens to save allocations.
    text: Vec<u8>,
    /// The first thing met that we read and a judge does not.
    pub oddity: Option<&'static str>,
}

impl<'a> Scanner<'a> {
    pub fn new(source: Source<'a>) -> Result<Self> {
        let window = Window::new(source)?;
        Ok(Self {
            line: 1,
            line_start: window.offset(),
            declined_until: 0,
            text: Vec::new(),
            oddity: window.is_utf16.then_some("UTF-16 encoding"),
            window,
        })
    }

    pub fn name(&self) -> &str {
        &self.window.source.name
    }

    #[inline]
    pub fn position(&self) -> Position {
        Position {
            line: self.line,
            column: self.window.offset() - self.line_start + 1,
        }
    }

    #[inline]
    pub(super) fn peek(&mut self) -> Result<Symbol> {
        Ok(match self.window.byte(0)? {
            None => Symbol::End,
            Some(b'\n' | b'\r') => Symbol::LineBreak,
            Some(blank @ (b' ' | b'\t')) => Symbol::Blank(blank.into()),
            Some(CTRL_Z | 0x80..) => self.peek_unusual()?,
            Some(_) => Symbol::Other,
        })
    }

    #[cold]
    fn peek_unusual(&mut self) -> Result<Symbol> {
        for (blank, name) in ODD_BLANKS {
            if self
                .window
                .starts_with(blank.encode_utf8(&mut [0; 4]).as_bytes())?
            {
                self.oddity.get_or_insert(name);
                return Ok(Symbol::Blank(blank));
            }
        }
        // Ctrl-Z closes the text only if that drops nothing but a last line break.
        if self.window.starts_with(&[CTRL_Z])? {
            for index in 1..=3 {
                match self.window.byte(index)? {
                    None => {
                        self.oddity.get_or_insert("Ctrl-Z");
                        return Ok(Symbol::End);
                    }
                    Some(b'\r' | b'\n') => {}
                    Some(_) => break,
                }
            }
        }
        Ok(Symbol::Other)
    }

    /// Skips blanks within the line. Returns what follows them.
    #[inline]
    pub(super) fn skip_blanks(&mut self) -> Result<Symbol> {
        loop {
            match self.peek()? {
                Symbol::Blank(blank) => self.pass_character(blank.len_utf8()),
                symbol => return Ok(symbol),
            }
        }
    }

    /// Skips blanks and line breaks. Returns whether a token follows them.
    #[inline]
    pub fn skip_white_space(&mut self) -> Result<bool> {
        loop {
            match self.skip_blanks()? {
                Symbol::LineBreak => {
                    let is_crlf = self.window.starts_with(b"\r\n")?;
                    self.pass_line_break(1 + usize::from(is_crlf));
                }
                symbol => return Ok(symbol == Symbol::Other),
            }
        }
    }

    #[inline]
    pub(super) fn pass_character(&mut self, length: usize) {
        self.window.consume(length);
        self.line_start += length as u64 - 1;
    }

    #[inline]
    pub(super) fn pass_line_break(&mut self, length: usize) {
        self.window.consume(length);
        self.line += 1;
        self.line_start = self.window.offset();
    }

    /// Reads up to the next white space, or until the token is too long for a number.
    pub fn token(&mut self) -> Result<Token<'_>> {
        let start = self.position();
        self.text.clear();
        let length = |scanner: &Self| (scanner.position().column - start.column) as usize;
        // The one character more leaves room for a sign.
        while length(self) <= MAX_DIGITS + 1 && self.peek()? == Symbol::Other {
            let digits = plain::digit_run(self.window.unread());
            let bytes = digits.max(1);
            self.text.extend_from_slice(&self.window.unread()[..bytes]);
            self.window.consume(bytes);
            if self.ends_inside_character() {
                self.line_start += 1;
            }
        }
        Ok(Token {
            is_cut: length(self) > MAX_DIGITS + 1,
            text: &self.text,
        })
    }

    /// Whether the token's last byte continues a character. Counting at most three such bytes
    /// in a row makes an endless run of them a token of growing length.
    fn ends_inside_character(&self) -> bool {
        let continues = |byte: &&u8| (0x80..0xC0).contains(*byte);
        (1..=3).contains(&self.text.iter().rev().take(4).take_while(continues).count())
    }

    /// Reads a plain number after at most one space or line break, or reads nothing.
    #[inline(always)]
    pub(super) fn plain_number(&mut self) -> Option<u64> {
        let bytes: &[u8; plain::NUMBER_SPAN + 2] = self.window.unread().first_chunk()?;
        let (gap, breaks_line) = match bytes {
            [b'\n', ..] => (1, true),
            [b' ', ..] => (1, false),
            [b'\r', b'\n', ..] => (2, true),
            _ => (0, false),
        };
        let (value, length) = plain::number(bytes[gap..].first_chunk()?)?;
        if breaks_line {
            self.pass_line_break(gap);
        } else {
            self.window.consume(gap);
        }
        self.window.consume(length);
        Some(value)
    }

    /// Between two lines, fills `words` from the plain lines ahead, and returns how many it read.
    pub(super) fn plain_lines(&mut self, words: &mut [u64]) -> usize {
        match self.window.unread() {
            [b'\n', ..] => self.pass_line_break(1),
            [b'\r', b'\n', ..] => self.pass_line_break(2),
            _ if self.position().column > 1 => return 0,
            _ => {}
        }
        let (lines, length) = plain::lines(self.window.unread(), words);
        self.window.consume(length);
        self.line += lines as u64;
        self.line_start = self.window.offset();
        lines
    }

    /// Skips at most `most` plain 1s on this line, and returns how many.
    pub(super) fn skip_plain_ones(&mut self, most: u64) -> u64 {
        let unread = self.window.unread();
        let reach = most
            .saturating_mul(2)
            .saturating_add(1)
            .min(unread.len() as u64);
        let ones = plain::ones(&unread[..reach as usize]);
        self.window.consume(2 * ones);
        ones as u64
    }

    /// Skips at most `most` plain positive numbers on this line, and returns how many.
    pub(super) fn skip_plain_numbers(&mut self, most: u64) -> u64 {
        const { assert!(CAPACITY < MAX_DIGITS, "a skipped number is never too long") };
        let unread = self.window.unread();
        if self.window.offset() < self.declined_until || !unread.starts_with(b" ") {
            return 0;
        }
        let (mut checked, mut skipped) = (0, 0);
        while let Some(count) = unread[checked..]
            .first_chunk()
            .and_then(plain::count_numbers)
        {
            if count > most - skipped {
                break;
            }
            checked += plain::BLOCK;
            skipped += count;
        }
        self.declined_until = self.window.offset() + (checked + plain::BLOCK) as u64;

        // The last number may run on past the checked bytes, so it is handed back.
        let last_space = unread[..checked].iter().rposition(|&byte| byte == b' ');
        self.window.consume(last_space.unwrap_or(0));
        skipped.saturating_sub(1)
    }
}
