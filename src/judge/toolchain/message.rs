//! Reads a compiler's message, and picks the lines that tell what is wrong and where to mend it.

use std::ops::Range;
use std::path::Path;

const LINES_IN_A_ROW: usize = 16;

/// How GCC and clang close a failed link. The cause is in the linker's own lines, which come before.
const FAILED_LINK: [&str; 2] = ["error: ld returned", "error: linker command failed"];

pub struct Message<'a> {
    pub lines: Vec<&'a str>,
    /// The same lines, but empty where they quote code, which may look like an error or a place.
    pub(super) said: Vec<&'a str>,
}

impl<'a> Message<'a> {
    pub fn new(text: &'a str) -> Self {
        let lines: Vec<_> = text.trim_end().lines().map(str::trim_end).collect();
        let mut said = Vec::new();
        for (index, &line) in lines.iter().enumerate() {
            let is_underlined = lines.get(index + 1).is_some_and(|next| is_carets(next));
            let is_quoted = has_a_margin(line) || is_underlined;
            said.push(if is_quoted { "" } else { line });
        }
        Self { lines, said }
    }

    pub(super) fn first_error(&self) -> Option<&'a str> {
        Some(self.said[self.index_of_first_error()?])
    }

    fn index_of_first_error(&self) -> Option<usize> {
        self.said.iter().position(|line| is_an_error(line))
    }

    /// The indices of the lines around the first error, and of the user's line that led to it.
    pub fn excerpt(&self) -> Vec<usize> {
        let Some(error) = self.index_of_first_error() else {
            return self.stretch_from(0).collect();
        };
        if is_a_failed_link(self.said[error]) {
            return self.stretch_up_to(error).collect();
        }
        let is_in_view = error < LINES_IN_A_ROW / 2;
        let start = if is_in_view { 0 } else { error };
        let stretch = self.stretch_from(start);
        stretch.chain(self.users_line(error)).collect()
    }

    fn stretch_from(&self, first: usize) -> Range<usize> {
        first..self.lines.len().min(first + LINES_IN_A_ROW)
    }

    fn stretch_up_to(&self, last: usize) -> Range<usize> {
        let end = last + 1;
        let earliest = end.saturating_sub(LINES_IN_A_ROW);
        let first = (earliest..last).find(|&index| opens_a_message(self.said[index]));
        first.unwrap_or(last)..end
    }

    /// For an error inside the library, GCC names the user's line before the error, and clang after
    /// it. If neither does, the `#include` that led there is the best that there is.
    fn users_line(&self, error: usize) -> Option<usize> {
        let said = &self.said;
        let last_remark = said[..error].iter().rposition(|line| is_a_remark(line));
        let own_start = last_remark.map_or(0, |index| index + 1);
        let cause = (own_start..said.len()).find(|&index| opens_with_a_users_place(said[index]));
        cause.or_else(|| said.iter().position(|line| is_a_users_include(line)))
    }
}

/// As in `   12 | int n;`.
fn has_a_margin(line: &str) -> bool {
    let is_in_a_margin = |character: char| character.is_ascii_digit() || " +".contains(character);
    line.trim_start_matches(is_in_a_margin).starts_with('|')
}

fn is_carets(line: &str) -> bool {
    line.contains('^') && line.chars().all(|character| "^~ ".contains(character))
}

/// The word must stand by itself, and not within a warning. An assembler gives it a capital.
fn is_an_error(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    match line.find(" error: ") {
        Some(space) => !is_a_remark(&line[..=space]),
        None => line.starts_with("error: ") || line.starts_with("error["),
    }
}

fn is_a_failed_link(error: &str) -> bool {
    FAILED_LINK.iter().any(|words| error.contains(words))
}

/// A warning or a note, as GCC and clang word them.
pub(super) fn is_a_remark(line: &str) -> bool {
    line.contains(": note: ") || line.contains(": warning: ")
}

/// Carets and suggested code have no colon, and a note belongs to the message before it.
fn opens_a_message(line: &str) -> bool {
    line.contains(':') && !line.contains(": note:")
}

/// For a text that opens with a path. `SourceFile::shorten_paths` has left only the library's paths
/// absolute.
pub(super) fn is_the_users(text: &str) -> bool {
    !Path::new(text).is_absolute()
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
    // An indented line only goes on from the one before, and `<built-in>` is no file.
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

    fn excerpt(parts: &[&str]) -> String {
        let text = parts.concat();
        let message = Message::new(&text);
        let mut indices = message.excerpt();
        indices.sort();
        indices.dedup();
        assert!(indices.len() <= 17);
        let line = |index: usize| format!("{}\n", message.lines[index]);
        indices.into_iter().map(line).collect()
    }

    fn users_lines(parts: &[&str]) -> String {
        let shown = excerpt(parts);
        assert!(shown.contains(": error: "), "{shown}");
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

    /// Each has words that would be an error or a place, if the compiler had meant them so.
    const NOISE: [&str; 6] = [
        "a.c:5:9: warning: format\n    5 | printf(\"input: error: %d\", n);\n      |        ^~\n",
        "a.c:5:9: warning: format\nerror: printf(\"%d\", n);\n       ^~\n       %lld\n",
        "a.c:6:1: warning: unused\nx>0?x:0;\n^\na.c:2:1: note: declared\nint x;\n    ^\n",
        "error.c: In function 'main':\nerror.c:7:1: warning: unused\n",
        "a.c: In member function 'int error::f()':\na.c:7:1: warning: no return\n",
        "a.c:1:2: warning: #warning error: mend this\n",
    ];

    #[test]
    fn no_noise_hides_the_cause_or_opens_the_excerpt_inside_a_quotation() {
        let undefined = "a.c:(.text+0x1e): undefined reference to `max'\n";
        let of_a_mac = "Undefined symbols for architecture arm64:\n  \
                        \"_max\", referenced from:\n      _main\n";
        for (cause, closing) in [
            ("a.c:9:1: error: expected ';'\n", ""),
            (
                "a.c:9:1: fatal error: no header\n",
                "compilation terminated.\n",
            ),
            ("a.s:9: Error: no such instruction\n", ""),
            ("error[E0425]: cannot find value\n", "error: aborting\n"),
            (undefined, "collect2: error: ld returned 1 exit status\n"),
            (of_a_mac, "clang: error: linker command failed\n"),
        ] {
            for noise in NOISE {
                for times in 0..20 {
                    let shown = excerpt(&[&noise.repeat(times), cause, closing]);
                    assert!(shown.contains(cause), "{shown}");
                    let opening = shown.lines().next().unwrap();
                    let is_whole = opening.contains(": warning: ") || opening.contains(": In ");
                    assert!(is_whole || shown.starts_with(cause), "{shown}");
                }
            }
        }
    }

    #[test]
    fn quoted_code_does_not_displace_the_users_line() {
        let context = of_the_library("required from", 10);
        let error = format!("{LIBRARY}:40:2: error: no match\nx>0?x:0;\n~~^\n");
        let notes = of_the_library("note", 20);
        assert_eq!(users_lines(&[&context, &error, &notes, CAUSE]), CAUSE);
    }
}
