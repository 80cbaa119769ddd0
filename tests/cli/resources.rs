//! Memory, terminals and failing writes.

use std::fs::File;
use std::io::{Read, Write};

use rustix::pty::{self, OpenptFlags};

use crate::harness::{Folder, Outcome, contestant};

/// Pipes `source` into a call whose heap is capped.
fn within(mebibytes: u32, source: &str, call: &str) -> Outcome {
    let cap = mebibytes * 1024;
    Folder::new().shell(&format!(
        "({source}) | (ulimit -d {cap}; \"$LASTSTONE\" {call})"
    ))
}

#[test]
fn an_endless_token_is_refused() {
    within(64, "yes 7 | tr -d '\\n'", "fib")
        .exits(3)
        .says("2,000,000 digits");
    within(64, "yes 0 | tr -d '\\n'", "nim-range")
        .exits(3)
        .says("2,000,000 digits");
    within(64, "cat /dev/zero", "seq-nim")
        .exits(3)
        .says("not text");
    within(64, "tr '\\0' '\\200' </dev/zero", "fib")
        .exits(3)
        .says("not text");
}

#[test]
fn memory_does_not_grow_with_cases_or_piles() {
    let row = "echo 1 5000000; yes 12345 | head -n 5000000 | tr '\\n' ' '";
    within(4, row, "seq-nim").answers("First\n");
    within(4, row, "seq-nim --explain")
        .exits(0)
        .shows("5000000 piles");
    // A pipe into `tail` would hide our status, and each last case has an answer of its own.
    within(4, "seq 3000001", "nim-range --lines >out && tail -n 1 out").answers("1500001\n");
    within(
        4,
        "yes 1 | head -n 300000; echo 83",
        "fib --lines --explain >out && tail -n 8 out",
    )
    .exits(0)
    .shows("Case 300001, n = 83\n  Answer: 2\n");
}

#[test]
fn memory_does_not_grow_with_the_answers_to_short_lines() {
    // Each answer is nearly as long as its n, so together they take 100 MB.
    let call = "nim-range --lines >out && wc -l <out";
    within(16, "yes 1e99999 | head -n 1000", call).answers("1000\n");
}

#[test]
fn brute_force_refuses_in_bounded_memory() {
    let cases = [
        ("fib", "echo 1000000"),
        ("fib", "echo 4000000000"),
        ("fib", "echo 100000000000000000000000"),
        ("nim-range", "echo 16"),
        ("nim-range", "echo 100000"),
        ("seq-nim", "echo 1000000000 1000000000"),
        ("seq-nim", "yes 1 | tr '\\n' ' '"),
    ];
    for (game, source) in cases {
        let outcome = within(200, source, &format!("{game} --lines --brute")).exits(3);
        outcome.says("line 1, case 1: the game tree is too large");
    }
}

#[test]
fn a_failed_write_gives_status_3() {
    let calls = [
        "fib",
        "fib --brute",
        "fib --explain",
        "fib gen",
        "--help",
        "--completions zsh",
    ];
    for call in calls {
        let script = format!("echo 83 | \"$LASTSTONE\" {call} >/dev/full");
        Folder::new()
            .shell(&script)
            .exits(3)
            .says("can't write to standard output");
    }
    Folder::new()
        .shell("echo x | \"$LASTSTONE\" fib 2>/dev/full")
        .exits(3);
}

/// The keyboard and screen of a new terminal, and the device that a program uses.
fn terminal() -> (File, File) {
    let user = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    pty::unlockpt(&user).unwrap();
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let device = pty::ioctl_tiocgptpeer(&user, flags).unwrap();
    (user.into(), device.into())
}

#[test]
fn at_a_terminal_the_last_case_ends_the_program() {
    let dialogues = [
        ("fib", "8\n", "8\n", 0),
        ("nim-range", "2\n2\n3 \n", "1\n0\n", 0),
        ("seq-nim", "1\n2\n1 5\n", "Second\n", 0),
        ("fib", "83 8\n", "2\n", 3),
    ];
    for (game, typed, expected, status) in dialogues {
        let (mut user, device) = terminal();
        user.write_all(typed.as_bytes()).unwrap();
        let output = Folder::new().command(game).stdin(device).output().unwrap();
        assert_eq!(
            (output.status.code(), output.stdout),
            (Some(status), expected.into())
        );
    }
}

/// What a terminal gets from a call of `stress` in which the program fails.
fn screen_of(folder: &Folder, options: &str, fault: &str) -> String {
    let (mut user, device) = terminal();
    let mut command = folder.command(&format!("fib stress {options} --"));
    command.arg(contestant()).args(["fib", fault]);
    let mut tool = command.stderr(device).spawn().unwrap();
    drop(command);
    let mut screen = Vec::new();
    // Linux ends the read with an error once the device is closed.
    user.read_to_end(&mut screen).unwrap_err();
    assert_eq!(tool.wait().unwrap().code(), Some(1));
    String::from_utf8(screen).unwrap()
}

#[test]
fn at_a_terminal_stress_shows_a_bar_with_the_news_and_takes_it_down() {
    let screen = screen_of(&Folder::new(), "--runs 3 --time-limit 30", "reads-32-bits");
    for part in ["] 0/3", "found: wrong answer; shrinking [", "Ctrl-C"] {
        assert!(screen.contains(part), "{screen:?}");
    }
    assert!(screen.ends_with("        \r"));
}

#[test]
fn the_bar_of_a_slow_count_says_how_to_end_it() {
    let folder = Folder::new();
    folder.write("t/1.in", "2");
    folder.write("t/2.in", "3");
    let screen = screen_of(&folder, "--replay t --time-limit 0.1", "spins");
    let news = "counting [########--------] 1/2; Ctrl-C gives the report now";
    assert!(screen.contains(news), "{screen:?}");
}

#[test]
fn a_folder_is_not_held_in_memory() {
    let folder = Folder::new();
    let row = format!("1\n100000\n{}\n", "2 ".repeat(100_000));
    for number in 0..60 {
        folder.write(&format!("t/{number}.in"), &row);
    }
    folder
        .shell("ulimit -d 65536; \"$LASTSTONE\" seq-nim stress --jobs 8 --replay t -- echo First")
        .exits(0)
        .shows("Tests: 60 of 60 pass");
}
