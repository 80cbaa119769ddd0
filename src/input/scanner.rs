//! Splits text into tokens and white space, and knows the line and column.

use anyhow::Result;
use derive_more::Display;

use super::notation::MAX_DIGITS;
use super::source::{CTRL_Z, Source};
use super::token::{Token, digit_run};
use super::window::{Encoding, Window};

const ODD_BLANKS: [(char, &str); 3] = [
    ('\u{A0}', "no-break space (U+00A0)"),
    ('\u{202F}', "narrow no-break space (U+202F)"),
    ('\u{3000}', "ideographic space (U+3000)"),
];

/// Both count from 1. Columns count characters.
#[derive(Clone, Copy, Display)]
#[display("line {line}, column {column}")]
pub struct Place {
    pub line: u64,
    pub column: u64,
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
    window: Window<'a>,
    line: u64,
    /// The offset of the line's first byte, moved on by one for each extra byte of a long
    /// character. So the distance from it counts characters.
    line_start: u64,
    /// Kept between tokens to save allocations.
    text: Vec<u8>,
    /// The first thing in the text that we accept and a judge would reject.
    pub oddity: Option<&'static str>,
}

impl<'a> Scanner<'a> {
    pub fn new(source: Source<'a>) -> Result<Self> {
        let window = Window::new(source)?;
        Ok(Self {
            line: 1,
            line_start: window.offset(),
            text: Vec::new(),
            oddity: (window.encoding == Encoding::Utf16).then_some("UTF-16 encoding"),
            window,
        })
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.window.source.is_terminal
    }

    pub(super) fn has_mark(&self) -> bool {
        self.window.encoding != Encoding::Utf8
    }

    /// The bytes that can be had without waiting.
    pub(super) fn unread(&self) -> &[u8] {
        self.window.unread()
    }

    pub fn place(&self) -> Place {
        Place {
            line: self.line,
            column: self.window.offset() - self.line_start + 1,
        }
    }

    #[inline(always)]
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
            let mut room = [0; 4];
            let bytes = blank.encode_utf8(&mut room).as_bytes();
            if self.window.starts_with(bytes)? {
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
        let start = self.place();
        self.text.clear();
        let length = |scanner: &Self| (scanner.place().column - start.column) as usize;
        // The extra character leaves room for a sign.
        while length(self) <= MAX_DIGITS + 1 && self.peek()? == Symbol::Other {
            let digits = digit_run(self.window.unread());
            let bytes = digits.max(1);
            self.text.extend_from_slice(&self.window.unread()[..bytes]);
            self.window.consume(bytes);
            if digits == 0 && self.ends_inside_character() {
                self.line_start += 1;
            }
        }
        Ok(Token {
            is_cut: length(self) > MAX_DIGITS + 1,
            text: &self.text,
        })
    }

    /// Whether the token's last byte continues a character, and so takes no column. A character has
    /// at most three such bytes. Further ones do take a column, so that an endless run of them
    /// makes the token too long.
    fn ends_inside_character(&self) -> bool {
        let last_four = self.text.iter().copied().rev().take(4);
        let continuing = last_four.take_while(|byte| (0x80..0xC0).contains(byte));
        (1..=3).contains(&continuing.count())
    }

    /// Passes ASCII text whose line breaks are LF or CRLF, and works out the place after it.
    pub(super) fn pass_plain(&mut self, length: usize) {
        let text = &self.window.unread()[..length];
        if let Some(last) = memchr::memrchr(b'\n', text) {
            self.line += memchr::memchr_iter(b'\n', &text[..=last]).count() as u64;
            self.line_start = self.window.offset() + last as u64 + 1;
        }
        self.window.consume(length);
    }
}
