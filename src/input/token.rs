//! Reads a token as an integer, or says why it is none.

use std::str;

use super::notation::{MAX_DIGITS, TOO_LONG, is_digits, typed_number};
use crate::bignum::{Natural, word};

/// The text between two stretches of white space.
pub struct Token<'a> {
    pub text: &'a [u8],
    /// Whether the token is longer than any number, so that `text` may be only its start.
    pub is_cut: bool,
}

/// Why a token is not what was expected.
pub type Cause = &'static str;

pub const SEPARATORS: Cause = "digit separators are not read; leave them out";
const NOT_TEXT: Cause = "these bytes are not text in UTF-8, or in UTF-16 with its mark";

impl Token<'_> {
    pub(super) fn positive_integer(&self, allows_powers: bool) -> Result<Natural, Cause> {
        let number = self.whole_number(allows_powers)?;
        if number == Natural::ZERO {
            return Err("zero is not positive");
        }
        Ok(number)
    }

    /// Takes a leading `+`, leading zeros and full-width digits, and powers if they are allowed.
    pub(super) fn whole_number(&self, allows_powers: bool) -> Result<Natural, Cause> {
        let unsigned = self.text.strip_prefix(b"+").unwrap_or(self.text);
        if is_digits(unsigned) {
            self.written_out(unsigned)
        } else {
            self.unusual(&narrow_digits(unsigned)?, allows_powers)
        }
    }

    /// Whether it is like the `000` of `1 000`, which nobody writes for a number of its own.
    pub(super) fn is_a_group_of_digits(&self) -> bool {
        matches!(self.text, [b'0', _, _]) && is_digits(self.text)
    }

    fn written_out(&self, digits: &[u8]) -> Result<Natural, Cause> {
        if self.is_cut || digits.len() > MAX_DIGITS {
            return Err(TOO_LONG);
        }
        Ok(Natural::from_digits(digits))
    }

    /// For a token that is not all ASCII digits. In `text`, its full-width digits are narrowed.
    fn unusual(&self, text: &str, allows_powers: bool) -> Result<Natural, Cause> {
        if is_digits(text.as_bytes()) {
            self.written_out(text.as_bytes())
        } else if allows_powers && !self.is_cut && is_a_power(text) {
            typed_number(text)
        } else {
            Err(diagnose(text))
        }
    }

    /// What keeps this from being an integer, of either sign, as a judge writes one.
    pub fn flaw_as_integer(&self) -> Option<Cause> {
        let unsigned = self.text.strip_prefix(b"-").unwrap_or(self.text);
        match unsigned {
            [b'+', ..] => return Some("a number has no + sign"),
            b"0" if self.text != b"0" => return Some("zero has no sign"),
            [b'0', b'0'..=b'9', ..] => return Some("a number has no leading zero"),
            _ => {}
        }
        if is_digits(unsigned) {
            return None;
        }
        Some(match narrow_digits(unsigned) {
            Ok(narrowed) if is_digits(narrowed.as_bytes()) => "the digits must be ASCII",
            Ok(narrowed) => diagnose(&narrowed),
            Err(cause) => cause,
        })
    }
}

fn is_a_power(text: &str) -> bool {
    text.starts_with(is_digit) && text.contains(['e', 'E', '^', '*'])
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

/// How many digits `bytes` opens with. For speed, it passes 32 at a time, then a word's worth, and
/// only the rest one by one.
pub fn digit_run(bytes: &[u8]) -> usize {
    let blocks = bytes.chunks_exact(32);
    let mut run = 32 * blocks.take_while(|block| is_digits(block)).count();
    if let Some(next) = bytes[run..].first_chunk() {
        let (_, length) = word::parse_prefix(next);
        run += length;
    }
    let rest = bytes[run..].iter();
    run + rest.take_while(|byte| byte.is_ascii_digit()).count()
}

fn narrow_digits(bytes: &[u8]) -> Result<String, Cause> {
    match str::from_utf8(bytes) {
        Ok(text) => text.chars().map(narrow).collect(),
        // A token that was cut may end inside a character.
        Err(error) if error.error_len().is_none() && bytes.len() > MAX_DIGITS => {
            narrow_digits(&bytes[..error.valid_up_to()])
        }
        Err(_) => Err(NOT_TEXT),
    }
}

/// A cause holds for a file and for a program's output alike, so it tells what is there, and
/// gives no order to save anything.
fn narrow(character: char) -> Result<char, Cause> {
    match character {
        '０'..='９' => Ok(char::from(b'0' + (character as u32 - '０' as u32) as u8)),
        '\0' => Err("a NUL byte is not text; if this is UTF-16, it lacks its byte-order mark"),
        '\x1A' => Err("Ctrl-Z may only close a file"),
        '\x1B' => Err("it has a terminal's escape code, such as one for a colour"),
        '\u{FEFF}' => Err("a byte-order mark may only open a file"),
        char::REPLACEMENT_CHARACTER => Err(NOT_TEXT),
        control if control.is_control() => Err("it has a control character"),
        other => Ok(other),
    }
}

/// Names the notation that `text` seems to be in, by its first character that is no digit.
fn diagnose(text: &str) -> Cause {
    let rest = text.trim_start_matches(is_digit);
    let after_digits = rest.len() < text.len();
    let mut characters = rest.chars();
    let stray = characters.next();
    let after_signs = characters.as_str().trim_start_matches(['+', '-', '*']);
    let more_digits = after_signs.starts_with(is_digit);
    match (stray, after_digits, more_digits) {
        (None, ..) => "a sign needs digits after it",
        (Some('-' | '−' | '－'), false, true) => "a negative number is not allowed",
        (Some('.' | '．'), true, _) | (Some('.'), _, true) => {
            "a whole number has no decimal point"
        }
        (Some('e' | 'E'), true, true) => "exponent notation is not read; write out every digit",
        (Some('^' | '*'), true, true) => "a power or product is not read; write out every digit",
        (Some(',' | '，'), true, _) => {
            "commas are not read; leave them out, and put spaces between numbers"
        }
        (Some('_' | '\''), true, true) => SEPARATORS,
        (Some(first), false, _) if first.is_alphabetic() => {
            "it is a word; leave out headings and labels"
        }
        _ => "it has a character that is not a digit",
    }
}
