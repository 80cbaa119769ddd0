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
}

#[test]
fn a_solution_given_as_the_input_leads_to_stress_but_a_valid_input_is_answered() {
    let folder = Folder::new();
    folder.write("sol.py", "print(1)\n");
    folder
        .run("seq-nim sol.py", "")
        .exits(3)
        .says("`laststone seq-nim stress sol.py`");
    folder.write("in.c", "83\n");
    folder.run("fib in.c", "").answers("2\n");
}

#[test]
fn a_mistaken_call_gets_a_rule_or_the_usage_and_no_guess() {
    let verb_first = "a verb right after the game";
    let calls = [
        (
            "stress --runs 5 seq-nim B.cpp",
            2,
            "the game comes first: laststone seq-nim stress",
        ),
        ("help check", 2, "the game comes first"),
        ("check in out", 3, "FAIL the game comes first"),
        ("fib --lines gen", 2, verb_first),
        ("fib --brute gen --seed 1", 2, "Usage:"),
        ("fib in.txt check", 2, verb_first),
        ("seq-nim 1 2", 2, verb_first),
        ("seq-nim test a.py", 2, verb_first),
        ("fib stress a.cpp b.cpp", 2, "stress [OPTIONS] SOURCE"),
        (
            "fib stress python3 -u a.py",
            2,
            "stress [OPTIONS] -- PROGRAM",
        ),
        ("fib chekc", 3, "can't open chekc"),
        ("fib help", 3, "can't open help"),
    ];
    for (call, status, rule) in calls {
        let message = run(call, "").exits(status).prints("").says(rule).stderr;
        assert!(
            !message.contains("-- a.") && !message.contains("tip:"),
            "{message}"
        );
    }
}

#[test]
fn help_fits_80_columns_and_gives_the_games_own_limits() {
    let limits = [("10^15", 128), ("10^1000", 256), ("10^9", 256)];
    for (game, (max, memory)) in GAMES.into_iter().zip(limits) {
        for verb in ["", "check", "validate", "gen", "stress"] {
            let help =
                run(&format!("help {game} {verb}"), "").exits(0).stdout + &run("help", "").stdout;
            assert!(
                help.lines().all(|line| line.chars().count() <= 80),
                "{help}"
            );
        }
        let shows = |verb, part: String| run(&format!("help {game} {verb}"), "").shows(&part);
        shows("gen", format!("{max}]"));
        shows("stress", format!("{max}]")).shows(&format!("{memory}]"));
    }
}

#[test]
fn a_bad_value_gives_its_cause_once() {
    for (call, cause) in [
        ("gen --max abc", "a whole number"),
        ("gen --seed x", "invalid digit"),
        ("stress --jobs 0 a.c", "1..=256"),
        ("stress --runs 1.5e3 a.c", "1000, 1e15 or 10^15"),
        (
            "stress --memory-limit 256MB a.c",
            "with no unit, such as 256",
        ),
    ] {
        let message = run(&format!("fib {call}"), "").exits(2).stderr;
        assert_eq!(message.matches(cause).count(), 1, "{message}");
    }
}

#[test]
fn the_help_of_gen_and_stress_has_examples_and_that_of_stress_its_statuses() {
    run("fib gen --help", "").shows("Examples:\n  laststone fib gen ");
    let help = run("fib stress --help", "").shows("Examples:\n  laststone fib stress ");
    for status in 0..=3 {
        assert!(help.stdout.contains(&format!("\n  {status}  ")));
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
