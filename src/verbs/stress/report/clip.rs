//! Shows the little of a long text that tells the most.

use super::indented;
use crate::judge::{Message, Warning};
use crate::text::{abridge, count, escape, join_stretches};

const WIDTH: usize = 120;
/// It leaves room for one more pile on a line of 80 columns.
const ROW_WIDTH: usize = 50;
/// Data of up to this many lines is shown whole.
const LINES_OF_SHORT_DATA: usize = 12;
const LINES_OF_LONG_DATA: usize = 6;

/// A line with one of these says why a program died, whatever it printed before.
const CAUSES: [&str; 4] = [
    "Exception in thread",
    "Sanitizer: ",
    ": runtime error: ",
    "panicked at",
];

/// An input or its right output, or the first lines of a long one.
pub fn numbers(text: &[u8]) -> String {
    let most = lines_to_show(text);
    let text = String::from_utf8_lossy(text);
    let mut shown = indented(text.lines().take(most).map(row));
    let more = text.lines().skip(most).count();
    if more > 0 {
        shown += &format!("  … and {}\n", count(more, "more line"));
    }
    shown
}

pub fn is_short(data: &[u8]) -> bool {
    lines(data).len() <= LINES_OF_SHORT_DATA
}

fn lines_to_show(data: &[u8]) -> usize {
    if is_short(data) {
        LINES_OF_SHORT_DATA
    } else {
        LINES_OF_LONG_DATA
    }
}

fn row(line: &str) -> String {
    let words: Vec<_> = line.split(' ').collect();
    let stretches = words.chunk_by(|one, other| one == other);
    let counted = stretches.map(|same| (abridge(same[0]), same.len() as u64));
    join_stretches(counted, ROW_WIDTH)
}

/// What a program printed, or the first lines of a long output. Only a part of such a text is kept,
/// so nothing in it can be counted.
pub fn printed(text: &[u8]) -> String {
    let most = lines_to_show(text);
    let lines = lines(text);
    let mut shown = indented(lines.iter().take(most).map(|line| escape(line, ROW_WIDTH)));
    if lines.len() > most {
        shown += "  …\n";
    }
    shown
}

pub fn warnings(warnings: &[&Warning]) -> String {
    let first = warnings.iter().take(3);
    indented(first.map(|warning| both_ends(warning.line.as_bytes())))
}

/// The cause of a compile error.
pub fn refusal(text: &str) -> String {
    let message = Message::new(text);
    let excerpt = message.excerpt();
    with_gaps(&message.lines, |index| excerpt.contains(&index))
}

/// The start and the end of standard error, and the cause if it lies between them.
pub fn errors(text: &[u8], source: Option<&str>) -> String {
    let lines = without_noise(lines(text), source);
    let is_cause = |line: &&[u8]| CAUSES.iter().any(|cause| holds(line, cause));
    let cause = lines.iter().position(is_cause).unwrap_or(0);
    let is_shown = |index: usize| {
        let is_at_an_end = index < 2 || index + 4 >= lines.len();
        is_at_an_end || (cause..cause + 7).contains(&index)
    };
    with_gaps(&lines, is_shown)
}

/// The lines whose index `is_shown`, with a mark after each stretch that breaks off.
fn with_gaps(lines: &[impl AsRef<[u8]>], is_shown: impl Fn(usize) -> bool) -> String {
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        if is_shown(index) {
            text += &format!("  {}\n", both_ends(line.as_ref()));
        } else if index > 0 && is_shown(index - 1) {
            text += "  …\n";
        }
    }
    text
}

/// A sanitizer's trace is cut below `main`, and above it the libraries' frames are left out.
fn without_noise<'a>(lines: Vec<&'a [u8]>, source: Option<&str>) -> Vec<&'a [u8]> {
    let mut kept = Vec::new();
    for line in lines {
        let is_banner = line.iter().all(|&byte| byte == b'=') || holds(line, ":DEADLYSIGNAL");
        let is_frame = line.starts_with(b"    #") && holds(line, " 0x");
        let is_a_librarys = is_frame && source.is_some_and(|name| !holds(line, name));
        if !is_banner && !is_a_librarys {
            kept.push(line);
        }
        if is_frame && holds(line, " in main ") {
            break;
        }
    }
    kept
}

fn holds(line: &[u8], part: &str) -> bool {
    memchr::memmem::find(line, part.as_bytes()).is_some()
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii_end).collect()
}

/// A long line has its kind at the start, and its file and line or its message at the end.
fn both_ends(line: &[u8]) -> String {
    const END: usize = 3 * WIDTH / 4;
    if line.len() <= 2 * END {
        return escape(line, 2 * WIDTH);
    }
    // The cut falls between characters.
    let mut tail = &line[line.len() - END..];
    while let [0x80..0xC0, rest @ ..] = tail {
        tail = rest;
    }
    escape(line, END) + &escape(tail, WIDTH)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn repeated(word: &str, times: usize) -> String {
        (1..=times).map(|n| format!("{word} {n}\n")).collect()
    }

    #[test]
    fn standard_error_shows_both_ends_and_a_cause_between_them() {
        let cause = "Exception in thread \"main\" java.lang.StackOverflowError\n";
        let text = repeated("debug", 50) + cause + &repeated("at", 1000);
        let shown = errors(text.as_bytes(), None);
        for part in ["debug 1\n", cause, "at 1\n", "at 1000\n"] {
            assert!(shown.contains(part), "{shown}");
        }
        assert!(shown.lines().count() <= 15);
    }

    #[test]
    fn a_long_line_keeps_its_start_and_its_place() {
        let line = format!("#3 in solve<{}> /a/file.c:12", "类".repeat(500));
        let shown = errors(line.as_bytes(), None);
        assert!(shown.starts_with("  #3 in solve") && shown.ends_with("file.c:12\n"));
        assert!(shown.chars().count() < 200 && !shown.contains(r"\x"));
    }
}
