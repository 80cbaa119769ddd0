//! Shows the little of a long text that tells the most.

use super::indented;
use crate::judge::{Message, Trace, Warning};
use crate::text::{abridge, count, escape, join_stretches};

const WIDTH: usize = 120;
/// It leaves room for one more pile on a line of 80 columns.
const ROW_WIDTH: usize = 50;
/// Data of up to this many lines is shown whole.
const LINES_OF_SHORT_DATA: usize = 12;
const LINES_OF_LONG_DATA: usize = 6;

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
    with_gaps(&message.lines, &message.excerpt())
}

pub fn errors(text: &[u8], source: Option<&str>) -> String {
    let trace = Trace::new(lines(text), source);
    with_gaps(&trace.lines, &trace.excerpt())
}

/// The lines whose indices are `shown`, with a mark after each stretch that breaks off.
fn with_gaps(lines: &[impl AsRef<[u8]>], shown: &[usize]) -> String {
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        if shown.contains(&index) {
            text += &format!("  {}\n", both_ends(line.as_ref()));
        } else if index > 0 && shown.contains(&(index - 1)) {
            text += "  …\n";
        }
    }
    text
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
        assert!(shown.lines().count() <= 12);
    }

    /// The `trace` is shown after any debugging, and with or without more of it afterwards.
    #[track_caller]
    fn assert_shown(trace: &str, wanted: &[&str], unwanted: &[&str]) {
        for before in [0, 1, 5, 50].map(|lines| repeated("debug", lines)) {
            for after in [0, 3, 50].map(|lines| repeated("debug", lines)) {
                let shown = errors([&before, trace, &after].concat().as_bytes(), None);
                assert!(wanted.iter().all(|part| shown.contains(part)), "{shown}");
                assert!(!unwanted.iter().any(|part| shown.contains(part)), "{shown}");
                assert!(shown.lines().count() <= 12, "{shown}");
            }
        }
    }

    #[test]
    fn javas_trace_keeps_its_exception_and_the_users_innermost_frame() {
        let library = "\tat java.base/java.util.Formatter.parse(Formatter.java:2)\n\
                       \tat sun.nio.cs.StreamDecoder.read(StreamDecoder.java:1)\n";
        let earlier = "java.io.FileNotFoundException: in\n\tat Main.open(Main.java:1)\n";
        let callers = "\tat Main.solve(Main.java:8)\n";
        for depth in [0, 3, 1000] {
            let callers = callers.repeat(depth);
            // A user's class may have the name of a package.
            let frames = library.repeat(9) + "\tat java.read(java.java:4)\n" + &callers;
            let wrapper = format!("Exception in thread \"main\" Outer\n{callers}Caused by: ");
            let unfinished_line = "7 ".repeat(200);
            let far_too_long = format!("java.lang.OopsException: {}", "1 ".repeat(99));
            for (opening, exception) in [
                ("", "Main$Oops"),
                (earlier, "Main$Oops"),
                (&wrapper, "Main$Oops"),
                ("", "OopsException: rows\n1\n2\n3\n4\n5\n6\n7\n8"),
                (&unfinished_line, &far_too_long),
            ] {
                let trace = format!("{opening}{exception}\n{frames}");
                assert_shown(&trace, &["Oops", "java.java:4"], &["Formatter", "sun."]);
            }
            assert_shown(&format!("{wrapper}Oops\n{frames}"), &["Outer"], &[]);
            let shared = format!("Outer\n{frames}Caused by: Oops\n{library}\t... 4 more\n");
            assert_shown(&shared, &["Oops", "java.java:4"], &[]);
        }
        assert_shown(&format!("java.lang.OopsError\n{library}"), &["Oops"], &[]);
    }

    #[test]
    fn pythons_trace_keeps_its_exception_and_the_users_innermost_frame() {
        let home = tempfile::tempdir().unwrap();
        let encodings = home.path().join("python/encodings");
        std::fs::create_dir_all(&encodings).unwrap();
        std::fs::write(encodings.join("aliases.py"), "").unwrap();
        let frame = |name: &str| {
            let file = home.path().join(name);
            format!(
                "  File \"{}\", line 3, in f\n    in {name}\n    ~^~\n",
                file.display()
            )
        };
        let library = frame("python/json/decoder.py")
            + "  [Previous line repeated 9 more times]\n"
            + "  File \"<frozen os>\", line 1, in f\n"
            + &frame("venv/site-packages/sorted.py");
        for depth in [0, 3, 1000] {
            for exception in ["Oops\n", &repeated("Oops", 20)] {
                let callers = frame("a.py").repeat(depth);
                let users = frame("lib/helper.py");
                let trace = format!(
                    "Traceback:\n{callers}{users}{}{exception}",
                    library.repeat(5)
                );
                let wanted = ["helper.py\", line 3", "in lib/helper.py\n  Oops"];
                assert_shown(&trace, &wanted, &["decoder", "frozen", "sorted", "^"]);
            }
        }
        let long_statement = frame("a.py") + &repeated("    argument", 9);
        assert_shown(&(long_statement + "Oops\n"), &["line 3", "Oops"], &[]);
    }

    #[test]
    fn without_a_known_cause_the_end_is_kept() {
        let shown = errors(repeated("debug", 50).as_bytes(), None);
        let end: String = (42..=50).map(|n| format!("  debug {n}\n")).collect();
        assert_eq!(shown, format!("  debug 1\n  debug 2\n  …\n{end}"));
    }

    #[test]
    fn a_long_line_keeps_its_start_and_its_place() {
        let line = format!("#3 in solve<{}> /a/file.c:12", "类".repeat(500));
        let shown = errors(line.as_bytes(), None);
        assert!(shown.starts_with("  #3 in solve") && shown.ends_with("file.c:12\n"));
        assert!(shown.chars().count() < 200 && !shown.contains(r"\x"));
    }
}
