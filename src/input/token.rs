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

impl Token<'_> {
    /// Takes a leading `+`, leading zeros and full-width digits, and powers if they are allowed.
    pub(super) fn positive_integer(&self, allows_powers: bool) -> Result<Natural, Cause> {
        let unsigned = self.text.strip_prefix(b"+").unwrap_or(self.text);
        let whole = |digits: &[u8]| match self.is_cut || digits.len() > MAX_DIGITS {
            true => Err(TOO_LONG),
            false => Ok(Natural::from_digits(digits)),
        };
        let number = match is_digits(unsigned) {
            true => whole(unsigned)?,
            false => match narrow_digits(unsigned)? {
                text if is_digits(text.as_bytes()) => whole(text.as_bytes())?,
                text if allows_powers && !self.is_cut && is_a_power(&text) => typed_number(&text)?,
                text => return Err(diagnose(&text)),
            },
        };
        match number {
            Natural::ZERO => Err("zero is not positive"),
            number => Ok(number),
        }
    }

    /// What keeps this from being an integer, of either sign, as a judge writes one.
    pub fn flaw_as_integer(&self) -> Option<Cause> {
        let unsigned = self.text.strip_prefix(b"-").unwrap_or(self.text);
        match unsigned {
            [b'+', ..] => Some("a number has no + sign"),
            b"0" if self.text != b"0" => Some("zero has no sign"),
            [b'0', b'0'..=b'9', ..] => Some("a number has no leading zero"),
            _ if is_digits(unsigned) => None,
            _ => Some(match narrow_digits(unsigned) {
                Ok(narrowed) if is_digits(narrowed.as_bytes()) => "the digits must be ASCII",
                Ok(narrowed) => diagnose(&narrowed),
                Err(cause) => cause,
            }),
        }
    }
}

fn is_a_power(text: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_digit()) && text.contains(['e', 'E', '^', '*'])
}

/// How many digits `bytes` opens with.
pub fn digit_run(bytes: &[u8]) -> usize {
    let whole = 32
        * bytes
            .chunks_exact(32)
            .take_while(|chunk| is_digits(chunk))
            .count();
    let short = bytes[whole..].first_chunk().map(word::parse_prefix);
    let run = whole + short.map_or(0, |(_, length)| length);
    run + bytes[run..]
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count()
}

fn narrow_digits(bytes: &[u8]) -> Result<String, Cause> {
    const NOT_TEXT: Cause = "these bytes are not text; save the file as UTF-8";
    let text = match str::from_utf8(bytes) {
        Ok(text) => text,
        // A token that was cut may end inside a character.
        Err(error) if error.error_len().is_none() && bytes.len() > MAX_DIGITS => {
            return narrow_digits(&bytes[..error.valid_up_to()]);
        }
        Err(_) => return Err(NOT_TEXT),
    };
    let narrow = |character| match character {
        '０'..='９' => Ok(char::from(b'0' + (character as u32 - '０' as u32) as u8)),
        '\0' => Err("a NUL byte is not text; UTF-16 needs its byte-order mark"),
        '\x1A' => Err("Ctrl-Z may only close a file"),
        '\u{FEFF}' => Err("a byte-order mark may only open a file"),
        _ if character.is_control() || character == char::REPLACEMENT_CHARACTER => Err(NOT_TEXT),
        _ => Ok(character),
    };
    text.chars().map(narrow).collect()
}

/// Names the notation that `text` seems to be in, by its first character that is no digit.
fn diagnose(text: &str) -> Cause {
    let is_digit = |character: char| character.is_ascii_digit();
    let rest = text.trim_start_matches(is_digit);
    let after_digits = rest.len() < text.len();
    let mut characters = rest.chars();
    let stray = characters.next();
    let more_digits = characters
        .as_str()
        .trim_start_matches(['+', '-', '*'])
        .starts_with(is_digit);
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
        (Some('_' | '\''), true, true) => "digit separators are not read; leave them out",
        (Some(first), false, _) if first.is_alphabetic() => {
            "it is a word; leave out headings and labels"
        }
        _ => "it has a character that is not a digit",
    }
}
