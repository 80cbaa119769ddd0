//! Writes commands that can be pasted into the system's usual shells: sh, bash, zsh and fish, or
//! cmd and PowerShell.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::stack_within_reach;
use crate::game::Size;

/// The signs that need no quotes on Windows, in a flag or in the name of a program.
const PLAIN_IN_A_FLAG: &str = r"-_./:\~+=";
/// To cmd's own commands, such as `copy`, a `+` joins two files and a `=` parts them.
const PLAIN_IN_A_PATH: &str = r"-_./:\~";

/// Requires a word at least.
pub fn command_line(words: &[impl AsRef<OsStr>]) -> String {
    let words = words.iter().map(|word| word.as_ref().display().to_string());
    let words: Vec<_> = words.collect();
    if cfg!(windows) {
        for_windows(&words)
    } else {
        for_unix(&words)
    }
}

/// Gives one command these `settings`, which are the arguments of `env`. The shells of Windows have
/// no common way to do that, so there the command stays as it is.
pub fn with_variables(settings: &[impl AsRef<OsStr>], command: String) -> String {
    if cfg!(windows) || settings.is_empty() {
        return command;
    }
    format!("env {} {command}", command_line(settings))
}

/// Windows PowerShell has no `&&`, so there each command gets a line of its own.
pub fn in_sequence(commands: &[String]) -> String {
    commands.join(if cfg!(windows) { "\n" } else { " && " })
}

/// Makes a folder, unless it is there already.
pub fn folder_line(folder: &Path) -> String {
    let folder = command_line(&[folder]);
    if cfg!(windows) {
        format!("cmd /c if not exist {folder} mkdir {folder}")
    } else {
        format!("mkdir -p {folder}")
    }
}

pub fn copy_line(from: &Path, to: &Path) -> String {
    let copy = if cfg!(windows) { "copy" } else { "cp" };
    // cmd would take a `/` for the start of an option, so the path gets the system's separators.
    let from: PathBuf = from.components().collect();
    command_line(&[Path::new(copy), &from, to])
}

/// Gives this stack to the programs that a shell starts. On Windows the linker does that.
pub fn stack_line(stack: Size) -> Option<String> {
    let kibibytes = stack_within_reach(stack).0 >> 10;
    cfg!(unix).then(|| format!("ulimit -Ss {kibibytes}"))
}

fn for_unix(words: &[String]) -> String {
    let words: Vec<_> = words.iter().map(|word| unix_word(word)).collect();
    words.join(" ")
}

/// shlex would put all of `-std=c17` in quotes, for its `=`.
fn unix_word(word: &str) -> String {
    let quote = |part| shlex::try_quote(part).expect("an argument has no NUL");
    let parts: Vec<_> = word.split('=').map(quote).collect();
    parts.join("=")
}

/// cmd and PowerShell agree only on double quotes.
fn for_windows(words: &[String]) -> String {
    // PowerShell takes a line that opens with a quote for a string.
    let mut line = with_odd_characters_quoted(&words[0], PLAIN_IN_A_FLAG);
    for word in &words[1..] {
        line.push(' ');
        line += &windows_argument(word);
    }
    line
}

fn with_odd_characters_quoted(word: &str, plain: &str) -> String {
    let mut quoted = String::new();
    for character in word.chars() {
        if is_safe(character, plain) {
            quoted.push(character);
        } else {
            quoted += &format!("\"{character}\"");
        }
    }
    // Neighbours share one pair of quotes.
    quoted.replace("\"\"", "")
}

fn windows_argument(word: &str) -> String {
    let is_a_flag = word.starts_with('-');
    let plain = if is_a_flag {
        PLAIN_IN_A_FLAG
    } else {
        PLAIN_IN_A_PATH
    };
    // PowerShell would expand `"A$B"`, but leaves `A"$"B` alone.
    if word.contains('$') {
        // A backslash before a quote would escape it, so it is doubled.
        return with_odd_characters_quoted(word, plain).replace("\\\"", "\\\\\"");
    }
    // PowerShell would split `-Dx.y` at the dot.
    let is_split = is_a_flag && word.contains(['.', ':']);
    let is_plain = word.chars().all(|character| is_safe(character, plain));
    if !word.is_empty() && is_plain && !is_split {
        return word.into();
    }
    // Backslashes before the closing quote would escape it, so they are doubled.
    let last_backslashes = &word[word.trim_end_matches('\\').len()..];
    format!("\"{}{last_backslashes}\"", word.replace('"', "\"\""))
}

fn is_safe(character: char, plain: &str) -> bool {
    character.is_alphanumeric() || plain.contains(character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_line_opens_with_no_quote_and_keeps_its_backslashes() {
        let words = [
            r"C:\A (x)\ls.exe",
            r"t\1.in",
            r"my t\",
            "a,b",
            "-Dx.y",
            "--",
        ];
        assert_eq!(
            for_windows(&words.map(String::from)),
            r#"C:\A" ("x")"\ls.exe t\1.in "my t\\" "a,b" "-Dx.y" --"#
        );
    }

    #[test]
    fn on_windows_no_name_follows_a_dollar_within_its_quotes() {
        for (word, written) in [
            ("p.Outer$Inner", r#"p.Outer"$"Inner"#),
            ("my $a.cpp", r#"my" $"a.cpp"#),
            (r"C:\$t\1.in", r#"C:\\"$"t\1.in"#),
        ] {
            assert_eq!(windows_argument(word), written);
        }
    }

    #[test]
    fn on_windows_a_plus_is_quoted_in_a_path_alone() {
        let words = ["g++", "-std=gnu++23", "A+B.cpp", "a=b.cpp", "A+$B"];
        assert_eq!(
            for_windows(&words.map(String::from)),
            r#"g++ -std=gnu++23 "A+B.cpp" "a=b.cpp" A"+$"B"#
        );
    }

    #[cfg(windows)]
    #[test]
    fn on_windows_copy_gets_one_file_and_no_option() {
        let line = copy_line(Path::new("day/A+B.java"), Path::new("Main.java"));
        assert_eq!(line, r#"copy "day\A+B.java" Main.java"#);
    }

    #[cfg(windows)]
    #[test]
    fn on_windows_each_command_has_its_own_line() {
        assert_eq!(in_sequence(&["a".into(), "b".into()]), "a\nb");
    }
}
