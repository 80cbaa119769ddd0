//! Shows the little of a long text that tells the most.

use std::collections::BTreeSet;

use super::indented;
use crate::text::{abridge, count, escape, join_runs};

const WIDTH: usize = 120;
/// It leaves room for one more pile on a line of 80 columns.
const ROW_WIDTH: usize = 50;

/// A line with one of these says why a program died, whatever it printed before.
const CAUSES: [&str; 4] = [
    "Exception in thread",
    "Sanitizer: ",
    ": runtime error: ",
    "panicked at",
];

/// The first lines of an input or an output.
pub fn numbers(text: &[u8]) -> String {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let shorten = |line: &[u8]| match str::from_utf8(line) {
        Ok(row) if row.split(' ').all(is_number) => {
            let piles: Vec<_> = row.split(' ').collect();
            let runs = piles.chunk_by(|one, other| one == other);
            let runs = runs.map(|run| (abridge(run[0]), run.len() as u64));
            join_runs(runs, ROW_WIDTH)
        }
        _ => escape(line, ROW_WIDTH),
    };
    start(text, 6, shorten)
}

/// The first lines of a compiler's message, from just before its first error.
pub fn compiler_message(text: &str) -> String {
    let lines: Vec<_> = text.lines().collect();
    let is_error = |line: &&str| line.starts_with("error") || line.contains("error:");
    let first = lines.iter().position(is_error).unwrap_or(0);
    let skipped = if first < 8 { 0 } else { first };
    start(lines[skipped..].join("\n").as_bytes(), 16, both_ends)
}

pub fn warnings(lines: &[String]) -> String {
    indented(lines.iter().take(3).map(|line| both_ends(line.as_bytes())))
}

/// The start and the end of standard error, and the cause if it lies between them.
pub fn errors(text: &[u8], source: Option<&str>) -> String {
    let holds = |line: &[u8], part: &str| memchr::memmem::find(line, part.as_bytes()).is_some();
    let is_noise = |line: &[u8]| line.iter().all(|&it| it == b'=') || holds(line, ":DEADLYSIGNAL");
    let mut lines: Vec<_> = lines(text).filter(|line| !is_noise(line)).collect();
    // A sanitizer's trace is cut below `main`, and above it the libraries' frames are left out.
    let is_frame = |line: &[u8]| line.starts_with(b"    #") && holds(line, " 0x");
    let is_main = |line: &&[u8]| is_frame(line) && holds(line, " in main ");
    lines.truncate(1 + lines.iter().position(is_main).unwrap_or(lines.len()));
    lines.retain(|line| !is_frame(line) || source.is_none_or(|name| holds(line, name)));
    let is_cause = |line: &&[u8]| CAUSES.iter().any(|cause| holds(line, cause));
    let cause = lines.iter().position(is_cause).unwrap_or(0);
    let end = lines.len().saturating_sub(4)..lines.len();
    let shown: BTreeSet<_> = (0..2).chain(cause..cause + 7).chain(end).collect();

    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        if shown.contains(&index) {
            text += &format!("  {}\n", both_ends(line));
        } else if shown.contains(&(index - 1)) {
            text += "  …\n";
        }
    }
    text
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii_end)
}

fn start(text: &[u8], most: usize, shorten: impl Fn(&[u8]) -> String) -> String {
    let more = lines(text).skip(most).count();
    let closing = (more > 0).then(|| format!("… and {}", count(more, "more line")));
    indented(lines(text).take(most).map(shorten).chain(closing))
}

/// A long line has its kind at the start, and its file and line or its message at the end.
fn both_ends(line: &[u8]) -> String {
    if line.len() <= 3 * WIDTH / 2 {
        return escape(line, 2 * WIDTH);
    }
    // The cut falls between characters.
    let mut starts = line.len() - 3 * WIDTH / 4..line.len();
    let tail = starts
        .find(|&start| line[start] & 0xC0 != 0x80)
        .unwrap_or(line.len());
    escape(line, 3 * WIDTH / 4) + &escape(&line[tail..], WIDTH)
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
