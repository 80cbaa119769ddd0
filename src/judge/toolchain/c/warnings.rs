//! Picks the warnings that point to a bug.

use std::ffi::{c_long, c_longlong};

use crate::judge::toolchain::language::Warning;
use crate::judge::toolchain::message::{Message, is_a_remark, is_the_users};

pub const FLAGS: &str = "-Wformat -Wuninitialized -Wreturn-type -Wmain";
/// These follow the user's flags, so that a message is plain lines whatever those ask for.
pub const PLAIN_TEXT: &str =
    "-fdiagnostics-color=never -fdiagnostics-show-option -fmessage-length=0";

/// GCC and clang end a warning with its flag. These endings cover a wrong format, too many or too
/// few arguments for one, an unset variable, and a `return` that is missing or of the wrong kind.
const ENDINGS: [&str; 8] = [
    "[-Wformat=]",
    "[-Wformat]",
    "[-Wformat-invalid-specifier]",
    "-args]",
    "uninitialized]",
    "[-Wuninitialized-const-reference]",
    "[-Wreturn-type]",
    "[-Wreturn-mismatch]",
];

/// `main()` with no `int` before it works on every judge. These are its words in C++ and in C.
const IMPLICIT_INT: [&str; 2] = ["with no type", "return type defaults"];

const QUOTES: [char; 3] = ['\'', '‘', '’'];

const LONG_IS_WIDE: bool = size_of::<c_long>() == size_of::<c_longlong>();

pub fn in_message(message: &str) -> Vec<Warning> {
    let lines = Message::new(message).said;
    let mut warnings: Vec<Warning> = Vec::new();
    for (index, &line) in lines.iter().enumerate() {
        if points_to_a_bug(line)
            && let Some(line) = in_the_users_file(line, &lines[index + 1..])
            // A function that is inlined may get its warning twice.
            && warnings.iter().all(|earlier| earlier.line != line)
        {
            let is_sure = !line.ends_with("-uninitialized]");
            warnings.push(Warning { line, is_sure });
        }
    }
    warnings
}

fn points_to_a_bug(line: &str) -> bool {
    let has_an_ending = ENDINGS.iter().any(|ending| line.ends_with(ending));
    // `void main` leaves the exit status to chance. The flag's other warnings do no harm.
    let is_of_mains_type = line.contains("[-Wmain") && line.contains("return type of");
    (has_an_ending || is_of_mains_type) && !is_harmless(line)
}

/// None for a warning about the library's own code.
///
/// GCC may place the warning for `max(best, x)` inside `max`. A note then follows that says where
/// `best` was declared, and the warning gets that place.
fn in_the_users_file(warning: &str, following: &[&str]) -> Option<String> {
    if is_the_users(warning) {
        return Some(warning.into());
    }
    let (_, complaint) = warning.split_once(": warning: ")?;
    let next = following.iter().find(|line| is_a_remark(line))?;
    let (place, note) = next.split_once(": note: ")?;
    let opening = note.strip_suffix(" declared here")?;
    // The note for an array or a struct lacks this word.
    let variable = opening.trim_end_matches(" was");
    // The insides of an `optional` get such warnings for no fault, but have no plain name.
    let name = variable.trim_matches(QUOTES);
    let is_plain = name
        .chars()
        .all(|character| character.is_alphanumeric() || character == '_');
    let is_about_it = is_plain && complaint.starts_with(variable) && is_the_users(place);
    is_about_it.then(|| format!("{place}: warning: {complaint}"))
}

fn is_harmless(line: &str) -> bool {
    let is_implicit_int = IMPLICIT_INT.iter().any(|words| line.contains(words));
    is_implicit_int || FormatTypes::in_warning(line).is_some_and(|types| types.are_alike())
}

/// The type that a format wants, and the one that it gets.
struct FormatTypes {
    wanted: String,
    given: String,
}

impl FormatTypes {
    fn in_warning(line: &str) -> Option<Self> {
        let (wanted, given) = line.rsplit_once(" but ")?;
        Some(Self {
            wanted: real_type(wanted)?,
            given: real_type(given)?,
        })
    }

    fn are_alike(&self) -> bool {
        match (self.wanted.as_str(), self.given.as_str()) {
            // `%lld` for an `int64_t`.
            ("longlong", "long") | ("longlong*", "long*") => LONG_IS_WIDE,
            // `scanf("%s", &array)`
            ("char*", given) => given.starts_with("char(*)["),
            _ => false,
        }
    }
}

/// The last type in quotes, which is the one behind any alias. It loses the words and the spaces
/// that GCC and clang place differently, so `long unsigned int *` becomes `long*`.
fn real_type(text: &str) -> Option<String> {
    let quoted = text.rsplit(QUOTES).nth(1)?;
    let spaced = quoted.replace('*', " * ");
    let words = spaced.split_whitespace();
    let telling = words.filter(|word| !["int", "unsigned"].contains(word));
    Some(telling.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_shown(warning: &str) -> bool {
        !in_message(&format!("it's but a.c:7:1: warning: {warning}")).is_empty()
    }

    #[test]
    fn a_format_is_excused_only_for_a_type_of_the_same_width_and_depth() {
        let gcc = |wanted, given| {
            let wish = format!("format ‘%’ expects argument of type ‘{wanted}’");
            format!("{wish}, but argument 2 has type {given} [-Wformat=]")
        };
        let clang = |wanted, given| {
            let wish = format!("format specifies type '{wanted}'");
            format!("{wish} but the argument has type {given} [-Wformat]")
        };
        for warning in [
            gcc("long long int*", "‘ll*’ {aka ‘long int*’}"),
            gcc("long long int", "‘long int’"),
            gcc("long long unsigned int", "‘u’ {aka ‘long unsigned int’}"),
            clang("long long *", "'ll *' (aka 'long *')"),
            clang("unsigned long long", "'uint64_t' (aka 'unsigned long')"),
        ] {
            assert_eq!(is_shown(&warning), cfg!(windows), "{warning}");
        }
        assert!(!is_shown(&gcc("char*", "‘char (*)[9]’")));
        assert!(!is_shown(&clang("char *", "'char (*)[9]'")));
        for warning in [
            // An `&` too few, and one too many.
            gcc("long long int*", "‘int64_t’ {aka ‘long int’}"),
            clang("long long", "'int64_t *' (aka 'long *')"),
            // `%d` for an `int64_t`, on Windows and on a Mac.
            gcc("int", "'int64_t' {aka 'long long int'}"),
            clang("int *", "'int64_t *' (aka 'long long *')"),
            gcc("long long int", "‘int’"),
            gcc("long int", "‘long long int’"),
            gcc("int*", "‘char (*)[9]’"),
            clang("char *", "'char'"),
        ] {
            assert!(is_shown(&warning), "{warning}");
        }
    }

    #[test]
    fn other_warnings_are_shown_if_a_judge_may_fail_the_program_for_them() {
        for warning in [
            "return type of ‘main’ is not ‘int’ [-Wmain]",
            "return type of 'main' is not 'int' [-Wmain-return-type]",
            "'return' with no value, in function returning non-void [-Wreturn-mismatch]",
            "control reaches end of non-void function [-Wreturn-type]",
            "too many arguments for format [-Wformat-extra-args]",
            "invalid conversion specifier 'y' [-Wformat-invalid-specifier]",
        ] {
            assert!(is_shown(warning), "{warning}");
        }
        for warning in [
            "‘main’ takes only zero or two arguments [-Wmain]",
            "ISO C++ forbids declaration of ‘main’ with no type [-Wreturn-type]",
            "return type defaults to ‘int’ [-Wreturn-type]",
            "unused variable ‘n’ [-Wunused-variable]",
        ] {
            assert!(!is_shown(warning), "{warning}");
        }
    }

    #[test]
    fn an_unset_variable_is_a_sure_bug_unless_the_compiler_doubts_it() {
        for (flag, is_sure) in [
            ("uninitialized", true),
            ("uninitialized-const-reference", true),
            ("maybe-uninitialized", false),
            ("sometimes-uninitialized", false),
        ] {
            let warnings = in_message(&format!("a.c:7:1: warning: 'n' is unset [-W{flag}]"));
            assert_eq!(warnings[0].is_sure, is_sure, "{flag}");
        }
    }

    #[test]
    fn a_warning_in_the_library_is_shown_only_for_a_variable_of_the_users() {
        let root = if cfg!(windows) { "C:/" } else { "/" };
        let header = format!("{root}include/stl_algobase.h:263:7");
        let shown = |name: &str, next: &str| -> Vec<String> {
            let warning =
                format!("{header}: warning: ‘{name}’ is used uninitialized [-Wuninitialized]");
            let message =
                format!("{warning}\n  263 | if (a < b)\na.cpp: In function ‘f()’:\n{next}\n");
            let warnings = in_message(&message.repeat(2)).into_iter();
            warnings.map(|warning| warning.line).collect()
        };
        let note = |place: &str, name: &str| format!("{place}: note: ‘{name}’ was declared here");
        assert_eq!(
            shown("best", &note("a.cpp:4:18", "best")),
            ["a.cpp:4:18: warning: ‘best’ is used uninitialized [-Wuninitialized]"]
        );
        assert_eq!(
            shown("terms", "a.cpp:6:18: note: ‘terms’ declared here"),
            ["a.cpp:6:18: warning: ‘terms’ is used uninitialized [-Wuninitialized]"]
        );
        let inside = "*(int*)((char*)&o + 4)";
        for (name, next) in [
            ("best", String::new()),
            ("best", note(&header, "best")),
            ("best", note("a.cpp:4:18", "other")),
            (
                "best",
                format!(
                    "a.cpp:2:1: warning: other [-Wother]\n{}",
                    note("a.cpp:4:18", "best")
                ),
            ),
            (inside, note("a.cpp:4:18", inside)),
        ] {
            assert!(shown(name, &next).is_empty(), "{next}");
        }
    }
}
