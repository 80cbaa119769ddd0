//! The completion scripts, in real shells. `cargo test -- --ignored` runs these.

use std::path::Path;

use crate::harness::{BINARY, Folder};

/// Types a line and two tabs into an interactive shell, echoes the result, and prints the screen.
const TYPIST: &str = r#"
    zmodload zsh/zpty
    zpty shell "$1"
    zpty -w shell "$2; echo rea''dy"
    zpty -r shell screen '*ready*'
    zpty -n -w shell "$3"$'\t\t\C-aecho \C-e'" do''ne"$'\n'
    zpty -r shell screen '*done*'
    print -r -- $screen"#;

/// What is typed, and something that the shell then offers or fills in.
const LINES: [(&str, &str); 9] = [
    ("laststone ", "nim-range"),
    ("laststone seq-nim ", "validate"),
    ("laststone fib my", "mysol.cpp"),
    ("laststone fib stress --", "--memory-limit"),
    ("laststone nim-range stress --j", "--jobs"),
    ("laststone seq-nim stress ", "mysol.cpp"),
    ("laststone seq-nim stress --jobs 2 my", "mysol.cpp"),
    ("laststone seq-nim stress mysol.cpp --rep", "--replay"),
    ("laststone fib gen --su", "--suite"),
];

fn assert_completes(lines: &[(&str, &str)], script: impl Fn(&str) -> String) {
    let folder = Folder::new();
    folder.write("mysol.cpp", "");
    folder.write("old bugs/1.in", "");
    folder.write("typist", TYPIST);
    let tools = Path::new(BINARY).parent().unwrap().display();
    for (line, offer) in lines {
        let script = format!(
            "export HOME=$TMPDIR TERM=xterm PATH=\"{tools}:$PATH\"; timeout 60 {}",
            script(line)
        );
        let screen = folder.shell(&script).exits(0).stdout;
        // A shell may fill in a word with escape codes inside it.
        let rest = offer.trim_start_matches(line.rsplit(' ').next().unwrap());
        assert!(screen.contains(rest), "{line}: {screen:?}");
    }
}

#[test]
#[ignore = "needs bash, and zsh to type into it"]
fn bash() {
    let set_up = "source <(laststone --completions bash)";
    // The second tab gets into the folder only if the first has quoted it, and added no space.
    let into_a_folder = [("laststone fib stress --replay ol", "old bugs/1.in")];
    let lines = [&LINES[..], &into_a_folder].concat();
    assert_completes(&lines, |line| {
        format!("zsh typist 'bash --norc' '{set_up}' '{line}'")
    });
}

#[test]
#[ignore = "needs zsh"]
fn zsh() {
    let set_up =
        "bindkey -e; autoload compinit; compinit -u; source <(laststone --completions zsh)";
    assert_completes(&LINES, |line| {
        format!("zsh typist 'zsh -f' '{set_up}' '{line}'")
    });
}

#[test]
#[ignore = "needs fish"]
fn fish() {
    let set_up = "laststone --completions fish | source";
    assert_completes(&LINES, |line| {
        format!("fish --no-config -c '{set_up}; complete -C \"{line}\"'")
    });
}
