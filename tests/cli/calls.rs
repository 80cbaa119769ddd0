//! Help, completions and wrong calls.

use crate::harness::{GAMES, run};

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
