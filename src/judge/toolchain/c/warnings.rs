//! Picks the warnings that point to a bug.

use std::path::Path;

use crate::judge::toolchain::language::Warning;

pub const FLAGS: &str = "-Wformat -Wuninitialized -Wreturn-type";

/// GCC and clang end a warning with its flag. These endings cover a wrong format, too many or too
/// few arguments for one, an unset variable and a missing return.
const ENDINGS: [&str; 5] = [
    "[-Wformat=]",
    "[-Wformat]",
    "-args]",
    "uninitialized]",
    "[-Wreturn-type]",
];

/// Habits that get one of those warnings, and work on every judge. A warning must have all the
/// words of a habit.
const HARMLESS: [&[&str]; 4] = [
    // `scanf("%s", &array)`
    &["char (*)["],
    // `%lld` for an `int64_t`, which is as wide.
    &["long long", "int64_t"],
    // `main()` with no `int` before it, in C++ and in C.
    &["with no type"],
    &["return type defaults"],
];

pub fn in_message(message: &str) -> Vec<Warning> {
    let lines = message.lines().filter(|line| points_to_a_bug(line));
    let warning = |line: &str| Warning {
        line: line.into(),
        is_sure: !line.ends_with("-uninitialized]"),
    };
    lines.map(warning).collect()
}

fn points_to_a_bug(line: &str) -> bool {
    let has_an_ending = ENDINGS.iter().any(|ending| line.ends_with(ending));
    let has_all = |words: &&[&str]| words.iter().all(|word| line.contains(word));
    let is_harmless = HARMLESS.iter().any(has_all);
    // The user's own files have bare names in a warning, and the library's do not.
    let is_the_users = !Path::new(line).is_absolute();
    has_an_ending && is_the_users && !is_harmless
}
