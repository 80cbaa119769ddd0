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
    let head = &digits[..END];
    let tail = &digits[length - END..];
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

/// Shows a row, given as stretches of equal words with their lengths, in about `width` characters.
/// A long stretch is counted, so that the place where the row changes stays in view.
pub fn join_stretches(stretches: impl IntoIterator<Item = (String, u64)>, width: usize) -> String {
    let mut pieces = stretches.into_iter().flat_map(|(word, times)| {
        if times > 2 && times * (word.len() as u64 + 1) > 20 {
            vec![format!("{word} ({times} times)")]
        } else {
            vec![word; times as usize]
        }
    });
    let mut shown = pieces.next().unwrap_or_default();
    for piece in pieces {
        if shown.len() >= width {
            return shown + " …";
        }
        shown += &format!(" {piece}");
    }
    shown
}

/// Puts bytes in quotes, escaped and cut short. A backslash is doubled, to tell it from an escape.
pub fn quote(bytes: &[u8]) -> String {
    let parts: Vec<_> = bytes.splitn(WIDTH + 1, |&byte| byte == b'\\').collect();
    format!("\"{}\"", escape(&parts.join(&br"\\"[..]), WIDTH))
}

/// Makes bytes safe for a terminal, and cuts them after about `width` characters.
pub fn escape(bytes: &[u8], width: usize) -> String {
    let pieces = bytes.utf8_chunks().flat_map(|chunk| {
        let text = chunk.valid().chars().map(|character| match character {
            '"' | '\'' | '\\' => character.to_string(),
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
    fn code_keeps_its_backslashes_and_a_quote_doubles_them() {
        assert_eq!(escape(b"\"%lld\\n\"\x07", 40), r#""%lld\n"\u{7}"#);
        assert_eq!(quote(br"1\n"), r#""1\\n""#);
    }

    #[test]
    fn long_stretches_are_counted_and_a_long_row_is_cut() {
        let row = |stretches: &[(&str, u64)]| {
            join_stretches(
                stretches.iter().map(|&(word, times)| (word.into(), times)),
                20,
            )
        };
        assert_eq!(
            row(&[("1", 1000), ("7", 1), ("1", 2)]),
            "1 (1000 times) 7 1 1"
        );
        assert_eq!(row(&[("1", 8), ("2", 8)]), "1 1 1 1 1 1 1 1 2 2 2 …");
    }

    #[test]
    fn quotes_hide_nothing_and_cannot_steer_a_terminal() {
        assert_eq!(quote(b"\x1b[2J\xff"), r#""\u{1b}[2J\xFF""#);
        assert_eq!(quote("1\u{200b}二".as_bytes()), r#""1\u{200b}二""#);
        assert_eq!(quote(&[b'x'; 41]), format!("\"{}…\"", "x".repeat(40)));
    }
}
