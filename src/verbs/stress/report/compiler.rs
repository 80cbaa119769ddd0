//! Shows the part of a compiler's message that tells what is wrong, and where the user can mend it.

use super::clip;
use crate::judge::message::{is_a_remark, is_the_users};

const LINES_IN_A_ROW: usize = 16;

/// The lines around the first error, and the user's line that led to it.
pub fn excerpt(message: &str) -> String {
    let lines: Vec<_> = message.trim_end().lines().map(str::trim_end).collect();
    let first_error = lines.iter().position(|line| is_an_error(line)).unwrap_or(0);
    let is_in_view = first_error < LINES_IN_A_ROW / 2;
    let start = if is_in_view { 0 } else { first_error };
    let stretch = start..start + LINES_IN_A_ROW;
    let users = users_line(&lines, first_error);
    clip::with_gaps(&lines, |index| {
        stretch.contains(&index) || users == Some(index)
    })
}

fn is_an_error(line: &str) -> bool {
    line.starts_with("error") || line.contains("error:")
}

/// For an error inside the library, GCC names the user's line before the error, and clang after it.
/// If neither does, the `#include` that led there is the best that there is.
fn users_line(lines: &[&str], first_error: usize) -> Option<usize> {
    let last_remark = lines[..first_error]
        .iter()
        .rposition(|line| is_a_remark(line));
    let own_start = last_remark.map_or(0, |index| index + 1);
    let cause = (own_start..lines.len()).find(|&index| opens_with_a_users_place(lines[index]));
    cause.or_else(|| lines.iter().position(|line| is_a_users_include(line)))
}

fn is_a_users_include(line: &str) -> bool {
    include_place(line).is_some_and(opens_with_a_users_place)
}

/// What follows the words that open a line of a chain of includes.
fn include_place(line: &str) -> Option<&str> {
    let first_link = line.strip_prefix("In file included from ");
    first_link.or_else(|| line.trim_start().strip_prefix("from "))
}

/// A place is `FILE:LINE`.
fn opens_with_a_users_place(line: &str) -> bool {
    let Some((file, rest)) = line.split_once(':') else {
        return false;
    };
    // A quoted line of code opens with a space, and `<built-in>` is no file.
    let is_a_file = !file.starts_with([' ', '<']) && include_place(file).is_none();
    let has_a_number = rest.starts_with(|character: char| character.is_ascii_digit());
    is_a_file && has_a_number && is_the_users(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIBRARY: &str = if cfg!(windows) {
        "C:/lib/set"
    } else {
        "/lib/set"
    };
    const INCLUDE: &str = "In file included from my a.cpp:2:\n";
    const CAUSE: &str = "my a.cpp:6:17: required from here\n";

    fn of_the_library(kind: &str, times: usize) -> String {
        format!("{LIBRARY}:40:2: {kind}: so it is\n   40 | a ? b:1\n").repeat(times)
    }

    fn users_lines(parts: &[&str]) -> String {
        let shown = excerpt(&parts.concat());
        assert!(
            shown.contains(": error: ") && shown.lines().count() <= 19,
            "{shown}"
        );
        let users = shown.lines().filter(|line| line.contains("a.cpp"));
        users.map(|line| format!("{}\n", line.trim())).collect()
    }

    #[test]
    fn the_users_line_is_shown_however_far_it_is_from_the_error() {
        let context = of_the_library("required from", 10);
        let error = of_the_library("error", 1);
        let notes = of_the_library("note", 20);
        assert_eq!(
            users_lines(&[INCLUDE, &context, CAUSE, &error, &notes]),
            CAUSE
        );
        assert_eq!(
            users_lines(&[INCLUDE, &context, &error, &notes, CAUSE, &notes]),
            CAUSE
        );
    }

    #[test]
    fn an_earlier_warning_is_not_taken_for_the_cause() {
        let warning = "my a.cpp:3:1: warning: no return\nmy a.cpp:1:1: note: declared here\n";
        let context = of_the_library("required from", 10);
        let error = of_the_library("error", 1);
        assert_eq!(users_lines(&[warning, CAUSE, &context, &error]), CAUSE);
    }

    #[test]
    fn an_include_is_shown_if_nothing_else_of_the_users_is_named() {
        let chain = format!("In file included from {LIBRARY}:1,\n     from my a.cpp:2:\n");
        let context = of_the_library("required from", 10);
        let error = of_the_library("error", 1);
        let built_in = "<built-in>:181:31: note: expanded from macro\n";
        assert_eq!(users_lines(&[INCLUDE, &context, &error, built_in]), INCLUDE);
        assert_eq!(
            users_lines(&[&chain, &context, &error]),
            "from my a.cpp:2:\n"
        );
    }
}
