//! How a program is started, what it is given, and that nothing of it is left.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::{ErrorKind, Read};
use std::net::TcpListener;
use std::time::Duration;

use super::{command, stress};
use crate::harness::{Folder, GAMES, Outcome, contestant, unread_pipe};
use crate::statements::assert_valid;

/// Each stray child of the contestant's holds a connection to this, for as long as it lives.
pub struct Strays(TcpListener);

impl Strays {
    pub fn listen(folder: &Folder) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        folder.write("address", listener.local_addr().unwrap().to_string());
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    pub fn assert_dead(self) {
        let strays: Vec<_> = self.0.incoming().map_while(Result::ok).collect();
        assert!(strays.len() >= 2);
        for mut stray in strays {
            stray.set_nonblocking(false).unwrap();
            stray
                .set_read_timeout(Some(Duration::from_secs(10)))
                .unwrap();
            let end = stray.read(&mut [0]).map_err(|error| error.kind());
            assert!(
                matches!(end, Ok(0) | Err(ErrorKind::ConnectionReset)),
                "{end:?}"
            );
        }
    }
}

fn inputs(folder: &Folder) -> Vec<String> {
    folder
        .read("log")
        .split_terminator(';')
        .map(String::from)
        .collect()
}

#[test]
fn every_input_is_valid_also_while_shrinking() {
    for game in GAMES {
        let folder = Folder::new();
        stress(
            &folder,
            game,
            "--jobs 1 --max 1000 --runs 1000 --time-limit 30",
            "logs-and-fails-at-777",
        )
        .gets("wrong answer");
        for input in inputs(&folder) {
            assert_valid(game, &input);
        }
    }
}

#[test]
fn shrinking_stays_within_max() {
    let folder = Folder::new();
    stress(
        &folder,
        "seq-nim",
        "--jobs 1 --max 1 --save .",
        "logs-and-fails-at-3-cases",
    )
    .exits(1);
    for input in inputs(&folder) {
        assert!(input.lines().skip(1).all(|line| line == "1"));
    }
    assert_eq!(
        folder.read("seq-nim-1.in"),
        format!("3\n{}", "1\n".repeat(6))
    );
}

#[test]
fn the_plan_repeats_for_a_seed() {
    let plan = |seed: u32| {
        let folder = Folder::new();
        stress(
            &folder,
            "nim-range",
            &format!("--jobs 1 --runs 30 --seed {seed}"),
            "logs",
        )
        .exits(0);
        inputs(&folder)
    };
    assert!(plan(7) == plan(7) && plan(7) != plan(8));
}

#[test]
fn a_program_that_reads_nothing_gets_a_verdict() {
    let folder = Folder::new();
    // Each is far more than a pipe holds. The program prints `First` to both.
    folder.write(
        "first",
        format!("1\n100000\n{}", "1000000000 ".repeat(100_000)),
    );
    folder.write(
        "second",
        format!("1\n100000\n1 {}", "1000000000 ".repeat(99_999)),
    );
    stress(&folder, "seq-nim", "--replay first", "reads-nothing").exits(0);
    stress(&folder, "seq-nim", "--replay second", "reads-nothing")
        .gets("wrong answer")
        .shows("\n  1 1000000000 (99999 times)\n")
        .shows("100000 piles: 1 1000000000 (99999 times)\n");
}

#[test]
#[should_panic(expected = "no fault called 16-bit-piles")]
fn a_test_that_names_an_unknown_fault_fails() {
    stress(&Folder::new(), "fib", "--runs 1", "16-bit-piles");
}

#[test]
fn a_program_that_fails_only_in_parallel_passes_with_one_job() {
    stress(&Folder::new(), "fib", "--jobs 4 --runs 12", "needs-a-lock")
        .exits(0)
        .shows("12 runs")
        .shows("one job")
        .shows("either shares something between runs or is not deterministic")
        .shows("this input gave `runtime error`:\n  ");
}

#[test]
fn children_neither_stall_a_run_nor_outlive_it() {
    let folder = Folder::new();
    let strays = Strays::listen(&folder);
    stress(
        &folder,
        "fib",
        "--jobs 1 --runs 3 --time-limit 30",
        "leaves-strays",
    )
    .exits(0);
    stress(&folder, "fib", "", "hangs-with-strays").gets("time limit");
    strays.assert_dead();
}

#[test]
fn the_program_and_its_children_die_even_if_we_are_killed() {
    let folder = Folder::new();
    let strays = Strays::listen(&folder);
    let mut tool = command(&folder, "fib", "--time-limit 600", "hangs-with-strays")
        .spawn()
        .unwrap();
    folder.wait_for("ready", &mut tool);
    tool.kill().unwrap();
    tool.wait().unwrap();
    strays.assert_dead();
}

#[test]
fn a_failure_keeps_its_status_when_nobody_reads_the_report() {
    let folder = Folder::new();
    let mut tool = command(&folder, "fib", "", "is-silent");
    assert_eq!(tool.stdout(unread_pipe()).status().unwrap().code(), Some(1));
}

#[test]
fn with_files_the_users_own_are_untouched_and_words_keep_their_meaning() {
    let folder = Folder::new();
    let sol = format!("sol{EXE_SUFFIX}");
    folder.link(&contestant(), &sol);
    folder.write("nim.in", "mine");
    // As a path, this word would name no game.
    fs::create_dir(folder.path("nim-range")).unwrap();
    let programs: &[_] = if cfg!(windows) {
        &["sol", r".\sol", "sol.exe"]
    } else {
        &["./sol"]
    };
    for program in programs {
        let call = format!("nim-range stress --runs 4 --files nim.in,nim.out -- {program}");
        folder
            .run(&format!("{call} nim-range nim.in+nim.out"), "")
            .exits(0);
        folder
            .run(&format!("fib stress --runs 2 -- {program} fib none"), "")
            .exits(0);
    }
    assert_eq!(folder.read("nim.in"), "mine");
    assert_eq!(folder.list("."), ["nim-range", "nim.in", &sol, "tmp"]);
}

#[test]
fn a_failure_is_saved_in_a_new_temporary_folder_by_default() {
    let folder = Folder::new();
    let report = stress(&folder, "fib", "", "is-silent").exits(1);
    let saved = folder.list("tmp").concat();
    report.shows(&saved);
    assert_eq!(folder.read(&format!("tmp/{saved}/fib-1.in")), "2\n");
}

#[test]
fn saving_never_overwrites_and_is_tried_before_the_search() {
    let folder = Folder::new();
    folder.write("fib-1.out", "mine");
    stress(&folder, "fib", "--save .", "is-silent")
        .exits(1)
        .shows("fib-2.in");
    for save in ["fib-1.out", "fib-1.out/new"] {
        stress(&folder, "fib", &format!("--save {save}"), "logs")
            .exits(3)
            .says("not a folder");
    }
    stress(&folder, "fib", "--runs 1 --save not/needed", "none").exits(0);
    assert_eq!(
        folder.list("."),
        ["fib-1.out", "fib-2.in", "fib-2.out", "tmp"]
    );
    assert_eq!(folder.read("fib-1.out"), "mine");
}

#[test]
fn calls_that_save_at_once_each_keep_their_failure() {
    let folder = Folder::new();
    let start = |_| {
        command(&folder, "fib", "--save found", "is-silent")
            .spawn()
            .unwrap()
    };
    // Wine is too slow for them to meet.
    let calls = if cfg!(windows) { 2 } else { 40 };
    let started: Vec<_> = (0..calls).map(start).collect();
    for call in started {
        Outcome::from(call).exits(1);
    }
    assert_eq!(folder.list("found").len(), 2 * calls);
}

#[test]
fn help_runs_no_program() {
    let folder = Folder::new();
    let mut command = folder.command("help fib stress --");
    Outcome::of(command.arg(contestant()).args(["fib", "logs"]), "")
        .exits(0)
        .shows("Usage");
    assert_eq!(folder.list("."), ["tmp"]);
}

#[test]
fn what_cannot_be_run_gives_status_3() {
    let folder = Folder::new();
    folder
        .run("fib stress -- ./absent", "")
        .exits(3)
        .prints("")
        .says("can't start ./absent");
    folder.write("my-solution", "1\n");
    folder
        .run("fib stress -- my-solution", "")
        .exits(3)
        .says("write ./my-solution");
    fs::remove_dir(folder.path("tmp")).unwrap();
    stress(&folder, "fib", "", "none")
        .exits(3)
        .says("can't write temporary files");
}
