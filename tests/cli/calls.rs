//! Help, completions and wrong calls.

use std::fs::File;

use crate::harness::{Folder, GAMES, run};

#[test]
fn each_game_has_rules_format_and_an_example_that_is_true() {
    for game in GAMES {
        let help = run(&format!("{game} --help"), "")
            .exits(0)
            .shows("Rules:")
            .shows("Input:")
            .stdout;
        let (command, output) = help.split_once("  $ ").unwrap().1.split_once('\n').unwrap();
        let input = command
            .split_once(' ')
            .unwrap()
            .1
            .split_once(" |")
            .unwrap()
            .0;
        run(game, input.trim_matches('\'').replace("\\n", "\n")).answers(&output.replace(' ', ""));
    }
}

#[test]
fn version_and_completions() {
    run("--version", "").answers(&format!("laststone {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        run(&format!("--completions {shell}"), "")
            .exits(0)
            .shows("seq-nim")
            .shows("time-limit");
    }
}

#[test]
fn a_wrong_call_gives_status_2() {
    let calls = [
        "",
        "--",
        "chess",
        "fib --brute --explain",
        "fib --lines gen --seed 1",
        "fib gen --max 1",
        "fib gen --max 1e16",
        "fib gen --max 1.5e3",
        "fib gen --max 1_000",
        "fib gen --max 9^4000000000",
        "seq-nim stress --max 1000000001 -- x",
        "nim-range gen --max 10^1001",
        "fib stress",
        "fib stress a.c -- x",
        "fib stress --jobs 0 a.c",
        "fib stress --memory-limit 1.5 a.c",
        "fib stress --runs 0 -- x",
        "fib stress --time-limit 0 -- x",
        "fib stress --time-limit nan -- x",
        "fib stress --files a -- x",
        "fib stress --files a,a -- x",
        "fib stress --files ../a,b -- x",
    ];
    for call in calls {
        assert_ne!(run(call, "").exits(2).prints("").stderr, "");
    }
}

#[test]
fn a_word_that_is_no_file_gets_a_hint() {
    run("fib 83", "")
        .exits(3)
        .says("no file 83")
        .says("`echo 83 | laststone fib`");
    run("nim-range 83", "")
        .exits(3)
        .says("`echo 83 | laststone nim-range --lines`");
    run("fib chekc", "")
        .exits(3)
        .says("no file chekc")
        .says("`laststone fib check`");
    run("fib chekc in out", "")
        .exits(2)
        .says("`laststone fib check`");
    run("fib in.txt check", "")
        .exits(2)
        .says("a verb right after the game");
}

#[test]
fn a_mistaken_call_is_told_the_right_one() {
    let calls = [
        ("stress fib", 2, "`laststone fib stress`"),
        (
            "stress --runs 5 seq-nim B.cpp",
            2,
            "`laststone seq-nim stress --runs 5 B.cpp`",
        ),
        ("seq-nim 1 2", 2, "`echo 1 2 | laststone seq-nim --lines`"),
        (
            "fib 5 8 --explain",
            2,
            r"`printf '%s\n' 5 8 | laststone fib --lines --explain`",
        ),
        ("fib --lines gen", 2, "`laststone fib gen`"),
        (
            "fib --brute gen --seed 1",
            2,
            "`laststone fib gen --seed 1`",
        ),
        (
            "fib stress --runs 5 python3 a.py",
            2,
            "`laststone fib stress --runs 5 -- python3 a.py`",
        ),
        ("help check", 2, "`laststone fib check --help`"),
        ("fib help", 3, "`laststone fib --help`"),
        (
            "check in out",
            3,
            "FAIL the game comes first: `laststone fib check in out`",
        ),
        (
            "check seq-nim in out",
            3,
            "FAIL the game comes first: `laststone seq-nim check in out`",
        ),
    ];
    for (call, status, hint) in calls {
        let message = run(call, "").exits(status).prints("").says(hint).stderr;
        assert_eq!(message.lines().count(), 1, "{message}");
    }
}

#[test]
fn a_bad_value_gives_its_cause_once() {
    for (call, cause) in [
        ("gen --max abc", "a whole number"),
        ("gen --seed x", "invalid digit"),
        ("stress --jobs 0 a.c", "from 1 to"),
    ] {
        let message = run(&format!("fib {call}"), "").exits(2).stderr;
        assert_eq!(message.matches(cause).count(), 1, "{message}");
    }
}

#[test]
fn help_is_also_a_word() {
    for topic in ["", "seq-nim", "fib check"] {
        let help = run(&format!("{topic} --help"), "")
            .exits(0)
            .shows("Usage")
            .stdout;
        run(&format!("help {topic}"), "").answers(&help);
    }
}

#[test]
fn a_file_that_is_named_like_a_verb_is_still_read() {
    let folder = Folder::new();
    for name in ["gen", "help"] {
        folder.write(name, "83\n");
        folder
            .run(&format!("fib --lines {name}"), "")
            .answers("2\n");
    }
}

#[test]
fn answers_are_never_added_to_their_own_input() {
    let folder = Folder::new();
    folder.write("f", "83\n");
    let status = |call: &str, output: &str| {
        let output = File::options()
            .append(true)
            .create(true)
            .open(folder.path(output));
        let mut command = folder.command(call);
        command.stdin(File::open(folder.path("f")).unwrap());
        command
            .stdout(output.unwrap())
            .output()
            .unwrap()
            .status
            .code()
    };
    for call in ["fib --lines f", "fib --lines", "fib f"] {
        assert_eq!([status(call, "f"), status(call, "g")], [Some(3), Some(0)]);
    }
    assert_eq!([folder.read("f"), folder.read("g")], ["83\n", "2\n2\n2\n"]);
}
