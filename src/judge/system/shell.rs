//! Joins words into a line that can be pasted into the system's shells.

use std::ffi::OsStr;
use std::path::Path;

use super::stack_within_reach;
use crate::game::Size;

/// Requires a word at least.
pub fn command_line(words: &[impl AsRef<OsStr>]) -> String {
    let words = Vec::from_iter(words.iter().map(|word| word.as_ref().to_string_lossy()));
    let words = Vec::from_iter(words.iter().map(AsRef::as_ref));
    if cfg!(windows) {
        for_windows(&words)
    } else {
        for_unix(&words)
    }
}

/// Makes a folder, unless it is there already.
pub fn folder_line(folder: &Path) -> String {
    let folder = command_line(&[folder]);
    match cfg!(windows) {
        true => format!("cmd /c if not exist {folder} mkdir {folder}"),
        false => format!("mkdir -p {folder}"),
    }
}

pub fn copy_line(from: &Path, to: &Path) -> String {
    let copy = if cfg!(windows) { "copy" } else { "cp" };
    command_line(&[copy.as_ref(), from, to])
}

/// Gives this stack to the programs that a shell starts. On Windows the linker does that.
pub fn stack_line(stack: Size) -> Option<String> {
    cfg!(unix).then(|| format!("ulimit -Ss {}", stack_within_reach(stack).0 >> 10))
}

/// shlex would put all of `-std=c17` in quotes, for its `=`.
fn for_unix(words: &[&str]) -> String {
    let quote = |part| shlex::try_quote(part).expect("an argument has no NUL");
    let quote = |word| Vec::from_iter(str::split(word, '=').map(quote)).join("=");
    Vec::from_iter(words.iter().copied().map(quote)).join(" ")
}

/// cmd and PowerShell agree only on double quotes.
fn for_windows(words: &[&str]) -> String {
    let is_safe = |character: char| character.is_alphanumeric() || r"-_./:+=\~".contains(character);
    let quote = |word: &&str| {
        // PowerShell would split `-Dx.y` at the dot.
        let is_split = word.starts_with('-') && word.contains(['.', ':']);
        if !word.is_empty() && word.chars().all(is_safe) && !is_split {
            return word.to_string();
        }
        // Backslashes before the closing quote would escape it.
        let closing = &word[word.trim_end_matches('\\').len()..];
        format!("\"{}{closing}\"", word.replace('"', "\"\""))
    };
    // PowerShell takes a line that opens with a quote for a string, so in the program's own path
    // only the odd characters are quoted.
    let program = words[0].chars().map(|character| match character {
        _ if is_safe(character) => character.to_string(),
        _ => format!("\"{character}\""),
    });
    let mut line = vec![program.collect::<String>().replace("\"\"", "")];
    line.extend(words[1..].iter().map(quote));
    line.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_line_opens_with_no_quote_and_keeps_its_backslashes() {
        assert_eq!(
            for_windows(&[
                r"C:\A (x)\ls.exe",
                r"t\1.in",
                r"my t\",
                "a,b",
                "-Dx.y",
                "--"
            ]),
            r#"C:\A" ("x")"\ls.exe t\1.in "my t\\" "a,b" "-Dx.y" --"#
        );
    }
}
