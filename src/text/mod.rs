//! Short, printable forms of values that may be huge or not text at all.

pub mod output;

use std::fmt::Display;

/// The most characters of one value that a message shows.
const WIDTH: usize = 40;

/// Shows a number whole, or its two ends and its length.
pub fn abridge(number: impl Display) -> String {
    const END: usize = 12;
    let digits = number.to_string();
    let length = digits.len();
    if length <= WIDTH {
        return digits;
    }
    let (head, tail) = (&digits[..END], &digits[length - END..]);
    format!("{head}…{tail} ({length} digits)")
}

/// Shows a number whole, or the digits around the one at `index` and its length.
pub fn abridge_around(digits: &str, index: usize) -> String {
    let length = digits.len();
    if length <= WIDTH {
        return digits.into();
    }
    let start = index.saturating_sub(WIDTH / 4).min(length - WIDTH / 2);
    let end = start + WIDTH / 2;
    let [before, after] = [start > 0, end < length].map(|is_cut| if is_cut { "…" } else { "" });
    format!("{before}{}{after} ({length} digits)", &digits[start..end])
}

/// Puts bytes in quotes, escaped and cut short.
pub fn quote(bytes: &[u8]) -> String {
    format!("\"{}\"", escape(bytes, WIDTH))
}

/// Makes bytes safe for a terminal, and cuts them after about `width` characters.
pub fn escape(bytes: &[u8], width: usize) -> String {
    let pieces = bytes.utf8_chunks().flat_map(|chunk| {
        let text = chunk.valid().chars().map(|character| match character {
            '"' | '\'' => character.to_string(),
            '\t' => " ".into(),
            _ => character.escape_debug().to_string(),
        });
        text.chain(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")))
    });
    let mut shown = String::new();
    for piece in pieces {
        if shown.chars().count() >= width {
            shown.push('…');
            break;
        }
        shown += &piece;
    }
    shown
}

/// "1 pile", "2 piles".
pub fn count(number: impl Display, noun: &str) -> String {
    let number = abridge(number);
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_number_keeps_its_ends_and_its_length() {
        assert_eq!(abridge("9".repeat(40)), "9".repeat(40));
        let long = format!("12{}34", "0".repeat(37));
        assert_eq!(abridge(long), "120000000000…000000000034 (41 digits)");
    }

    #[test]
    fn quotes_hide_nothing_and_cannot_steer_a_terminal() {
        assert_eq!(quote(b"\x1b[2J\xff"), r#""\u{1b}[2J\xFF""#);
        assert_eq!(quote("1\u{200b}二".as_bytes()), r#""1\u{200b}二""#);
        assert_eq!(quote(&[b'x'; 41]), format!("\"{}…\"", "x".repeat(40)));
    }
}
