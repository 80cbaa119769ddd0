//! Programs that misbehave get a verdict, and leave nothing behind.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::{Folder, GAMES, Outcome};

/// Starts one child in the program's group and one outside it. Both hold its output open.
const STRAYS: &str = "sleep 600 & echo $! >>$TMPDIR/../pids
    setsid sh -c 'echo $$ >>$TMPDIR/../pids; touch $TMPDIR/../left; exec sleep 600' &
    until rm $TMPDIR/../left 2>/dev/null; do sleep 0.01; done";

fn stress(folder: &Folder, call: &str, script: &str) -> Outcome {
    let mut command = folder.command(call);
    let outcome = Outcome::of(
        command.args(["--save", "found", "--", "sh", "-c", script]),
        "",
    );
    assert_eq!(folder.list("tmp"), [""; 0]);
    outcome
}

fn stress_fib(script: &str) -> Outcome {
    stress(
        &Folder::new(),
        "fib stress --runs 5 --time-limit 30",
        script,
    )
}

fn assert_strays_are_dead(folder: &Folder) {
    let pids = folder.read("pids");
    assert!(pids.lines().count() >= 2);
    for pid in pids.lines() {
        assert!(
            !Path::new("/proc").join(pid).exists(),
            "process {pid} is left"
        );
    }
}

#[test]
fn every_input_is_valid_also_while_shrinking() {
    for game in GAMES {
        let script = format!(
            "cat >in; \"$LASTSTONE\" {game} validate in || touch invalid
            grep -q '[0-9][0-9][0-9]7' in || \"$LASTSTONE\" {game} in"
        );
        let folder = Folder::new();
        stress(&folder, &format!("{game} stress"), &script)
            .exits(1)
            .shows("wrong answer");
        assert!(!folder.path("invalid").exists());
    }
}

#[test]
fn shrinking_stays_within_max() {
    let folder = Folder::new();
    let script =
        "cat >in; tail -n +2 in >>log; [ $(head -n 1 in) -lt 3 ] && \"$LASTSTONE\" seq-nim in";
    stress(&folder, "seq-nim stress --max 1", script).exits(1);
    assert!(folder.read("log").lines().all(|line| line == "1"));
    assert_eq!(
        folder.read("found/seq-nim-1.in"),
        format!("3\n{}", "1\n".repeat(6))
    );
}

#[test]
fn the_plan_repeats_for_a_seed() {
    let inputs = |seed: u32| {
        let folder = Folder::new();
        let call = format!("nim-range stress --runs 30 --seed {seed}");
        stress(&folder, &call, "tee -a log | \"$LASTSTONE\" nim-range").exits(0);
        folder.read("log")
    };
    assert!(inputs(7) == inputs(7) && inputs(7) != inputs(8));
}

#[test]
fn a_crash_after_the_right_output_is_a_runtime_error() {
    let right = "\"$LASTSTONE\" fib; seq 1000 >&2; echo last words >&2";
    stress_fib(&format!("{right}; exit 7"))
        .exits(1)
        .shows("runtime error: exit status: 7")
        .shows("last words");
    stress_fib(&format!("{right}; kill -SEGV $$"))
        .exits(1)
        .shows("SIGSEGV");
}

#[test]
fn large_input_and_output_do_not_deadlock_and_the_input_ends() {
    let script =
        "head -c 1000000 /dev/zero | tr '\\0' ' '; tee /dev/stderr | \"$LASTSTONE\" seq-nim";
    stress(
        &Folder::new(),
        "seq-nim stress --runs 15 --time-limit 30",
        script,
    )
    .exits(0)
    .shows("100000 piles");
}

#[test]
fn a_program_that_reads_nothing_gets_a_verdict() {
    stress(&Folder::new(), "seq-nim stress", "exec <&-; echo First")
        .exits(1)
        .shows("wrong answer");
}

#[test]
fn endless_output_meets_the_output_limit() {
    stress_fib("yes")
        .exits(1)
        .shows("output limit: more than 4 MiB on standard output");
    stress_fib("yes >&2")
        .exits(1)
        .shows("output limit: more than 64 MiB on standard error");
    let call = "fib stress --files a,b --time-limit 30";
    stress(&Folder::new(), call, "yes >b")
        .exits(1)
        .shows("output limit");
}

#[test]
fn a_megabyte_of_debugging_is_no_failure() {
    stress_fib("head -c 1500000 /dev/zero >&2; \"$LASTSTONE\" fib").exits(0);
}

#[test]
fn output_that_is_not_text_is_escaped() {
    stress_fib("printf '\\377\\033'")
        .exits(1)
        .shows("wrong format")
        .shows(r#""\xFF\u{1b}""#);
    stress_fib("printf '\\377\\033' >&2; exit 1")
        .exits(1)
        .shows(r"  \xFF\u{1b}");
}

#[test]
fn a_failure_that_does_not_repeat_is_called_so() {
    stress_fib("mkdir once || \"$LASTSTONE\" fib")
        .exits(1)
        .shows("not deterministic");
}

#[test]
fn silence_on_the_first_input_suggests_files() {
    stress_fib("true").exits(1).shows("--files");
    stress(&Folder::new(), "fib stress --time-limit 0.1", "sleep 600")
        .exits(1)
        .shows("time limit")
        .shows("--files");
    assert!(!stress_fib("echo 2").exits(1).stdout.contains("--files"));
}

#[test]
fn children_neither_stall_a_run_nor_outlive_it() {
    let folder = Folder::new();
    let script = format!("{STRAYS}; \"$LASTSTONE\" fib");
    stress(&folder, "fib stress --runs 3 --time-limit 30", &script).exits(0);
    stress(
        &folder,
        "fib stress --time-limit 0.3",
        &format!("{STRAYS}; sleep 600"),
    )
    .exits(1);
    assert_strays_are_dead(&folder);
}

#[test]
fn a_child_that_the_shell_left_us_is_spared() {
    let folder = Folder::new();
    let script = "(until [ -e go ]; do sleep 0.01; done; echo alive) &
        exec \"$LASTSTONE\" fib stress --runs 3 -- sh -c '[ $(cat) = 2 ] && echo 2 || touch go'";
    folder.shell(script).exits(1).shows("alive");
}

#[test]
fn a_signal_leaves_no_process_and_no_file() {
    for signal in [Signal::INT, Signal::TERM] {
        let folder = Folder::new();
        let script = format!("{STRAYS}; touch $TMPDIR/../ready; sleep 600");
        let mut command = folder.command("fib stress --time-limit 600 --files a,b -- sh -c");
        let mut child = command.arg(script).spawn().unwrap();
        while !folder.path("ready").exists() {
            assert_eq!(child.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(5));
        }
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_strays_are_dead(&folder);
        assert!(folder.list("tmp").is_empty());
    }
}

#[test]
fn a_failure_keeps_its_status_when_nobody_reads_the_report() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(
        folder
            .command("fib stress -- true")
            .stdout(writer)
            .status()
            .unwrap()
            .code(),
        Some(1)
    );
}

#[test]
fn the_replay_command_survives_awkward_paths() {
    let folder = Folder::new();
    let name = "./it's my $HOME 程序";
    folder.write(name, "[ $(cat a) = 2 ] && echo 2 >b || echo 9 >b");
    let mut command = folder.command("fib stress --files a,b --time-limit 2.5 --save");
    let report = Outcome::of(command.args(["答案 $1", "--", "sh", name]), "")
        .exits(1)
        .stdout;
    let replay = report.split_once("Replay: ").unwrap().1;
    folder
        .shell(replay)
        .exits(1)
        .shows("Expected: 3\nFound:    9\n");
}

#[test]
fn with_files_the_users_own_are_untouched_and_paths_still_resolve() {
    let folder = Folder::new();
    folder.write("nim.in", "mine");
    folder.write(
        "sol.sh",
        "\"$LASTSTONE\" nim-range ${1:-nim.in} >nim.out; echo chatter",
    );
    // A script that this process wrote may be busy in another test's fork; a link never is.
    std::os::unix::fs::symlink("/bin/sh", folder.path("sol")).unwrap();
    for program in ["sh sol.sh", "./sol sol.sh", "sh ./sol.sh ./nim.in"] {
        folder
            .run(
                &format!("nim-range stress --runs 8 --files nim.in,nim.out -- {program}"),
                "",
            )
            .exits(0);
    }
    assert_eq!(folder.read("nim.in"), "mine");
    assert_eq!(folder.list("."), ["nim.in", "sol", "sol.sh", "tmp"]);

    let report = folder
        .run("nim-range stress --files nim.in,other.out -- sh sol.sh", "")
        .exits(1);
    let saved = folder.list("tmp").concat();
    report
        .shows("no file other.out")
        .shows(&format!("{saved}/nim-range-1.in"));
}
