//! Signals, sessions, job control and resource limits, which only Unix has.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Child;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::running::Strays;
use super::{command, stress};
use crate::harness::{Folder, Outcome, contestant};

fn start(folder: &Folder, options: &str, script: &str) -> Child {
    let mut command = folder.command(&format!("fib stress --save . {options} -- sh -c"));
    command.arg(script).process_group(0).spawn().unwrap()
}

#[test]
fn a_crash_names_its_signal() {
    let script = "\"$LASTSTONE\" fib stress -- sh -c 'kill -SEGV $$'";
    Folder::new()
        .shell(script)
        .gets("runtime error")
        .shows("SIGSEGV")
        .hides("--files");
}

#[test]
fn a_crash_under_a_smaller_stack_than_the_judges_says_so() {
    let call = format!(
        "\"$LASTSTONE\" seq-nim stress --runs 15 -- '{}' seq-nim",
        contestant().display()
    );
    let run = |habit| Folder::new().shell(&format!("ulimit -s 8192; {call} {habit}"));
    run("recurses")
        .gets("runtime error")
        .shows("capped at 8 MiB here, and has 256 MiB on a judge");
    run("exits-7").gets("runtime error").hides("capped");
    Folder::new()
        .shell("ulimit -s 8192; \"$LASTSTONE\" fib stress -- sh -c 'kill -FPE $$'")
        .gets("runtime error")
        .hides("capped");
}

#[test]
fn a_crash_dumps_no_core_even_into_a_pipe() {
    let folder = Folder::new();
    let script = "grep 'core file' /proc/self/limits >limit; kill -SEGV $$";
    Outcome::from(start(&folder, "", script))
        .gets("runtime error")
        .hides("core dumped");
    // Only this limit stops a piped dump. It can't be set where the hard limit is 0.
    let limit = folder.read("limit");
    let limit: Vec<_> = limit.split_whitespace().skip(4).collect();
    assert!(matches!(limit[..], ["1", ..] | ["0", "0", _]), "{limit:?}");
}

#[test]
fn a_link_at_the_outputs_path_leads_no_write_to_the_users_file() {
    let folder = Folder::new();
    folder.write("mine", "mine");
    let script = format!("ln -s '{}' b", folder.path("mine").display());
    Outcome::from(start(&folder, "--files a,b", &script)).exits(1);
    assert_eq!(folder.read("mine"), "mine");
}

#[test]
fn ctrl_c_during_the_search_tells_how_many_runs_passed() {
    let folder = Folder::new();
    let script = "n=$(cat); [ $n = 9 ] && touch ready && sleep 600; echo $n | \"$LASTSTONE\" fib";
    let mut tool = start(&folder, "--jobs 1 --time-limit 600", script);
    folder.wait_for("ready", &mut tool);
    kill_process_group(Pid::from_child(&tool), Signal::INT).unwrap();
    let output = tool.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(Signal::INT.as_raw()));
    assert_eq!(output.stdout, b"interrupted: 7 runs passed\n");
}

#[test]
fn a_file_that_is_no_program_is_not_blamed() {
    let script = "echo 'int main() {}' >a; chmod +x a; \"$LASTSTONE\" fib stress -- ./a";
    Folder::new().shell(script).exits(3).says("can't start ./a");
}

#[test]
fn a_signal_leaves_no_process_and_no_file() {
    for signal in [
        Signal::INT,
        Signal::TERM,
        Signal::USR1,
        Signal::ALARM,
        Signal::XCPU,
    ] {
        let folder = Folder::new();
        let strays = Strays::listen(&folder);
        let options = "--time-limit 600 --files a,b";
        let mut tool = command(&folder, "fib", options, "hangs-with-strays")
            .spawn()
            .unwrap();
        folder.wait_for("ready", &mut tool);
        kill_process(Pid::from_child(&tool), signal).unwrap();
        assert_eq!(tool.wait().unwrap().signal(), Some(signal.as_raw()));
        strays.assert_dead();
        assert!(folder.list("tmp").is_empty());
    }
}

#[test]
fn a_child_in_a_session_of_its_own_dies_with_its_run_and_with_no_other() {
    let folder = Folder::new();
    // Each answer comes from an orphan, which another job's clean-up must not touch.
    let script = "n=$(cat); echo $(setsid -f sh -c \"sleep 0.05; echo $n | '$LASTSTONE' fib\")
        setsid sleep 600 & echo $! >>pids";
    let report = Outcome::from(start(&folder, "--jobs 4 --runs 12 --time-limit 30", script));
    report.exits(0).hides("one job");
    assert_eq!(folder.read("pids").lines().count(), 12);
    folder
        .shell("for pid in $(cat pids); do test ! -e /proc/$pid || exit; done")
        .exits(0);
}

#[test]
fn a_child_that_the_shell_left_us_is_spared() {
    let script = "(until [ -e go ]; do sleep 0.01; done; echo alive) &
        exec \"$LASTSTONE\" fib stress --runs 3 -- sh -c '[ $(cat) = 2 ] && echo 2 || touch go'";
    Folder::new().shell(script).exits(1).shows("alive");
}

#[test]
fn ctrl_c_while_shrinking_reports_and_saves_the_best_failure() {
    let folder = Folder::new();
    let script = "n=$(cat); [ $n = 1000000000000000 ] && touch found && exit 9
        [ -e found ] && touch shrinking && sleep 600; echo $n | \"$LASTSTONE\" fib";
    let mut tool = start(&folder, "--jobs 1 --time-limit 600", script);
    folder.wait_for("shrinking", &mut tool);
    kill_process_group(Pid::from_child(&tool), Signal::INT).unwrap();
    let output = tool.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(Signal::INT.as_raw()));
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(
        report.starts_with("runtime error") && report.contains("interrupted"),
        "{report}"
    );
    assert_eq!(folder.read("fib-1.in"), "1000000000000000\n");
}

#[test]
fn ctrl_z_causes_no_time_out() {
    let folder = Folder::new();
    let script = "touch started; sleep 0.05; exec \"$LASTSTONE\" fib";
    let mut tool = start(&folder, "--runs 20 --time-limit 0.3", script);
    folder.wait_for("started", &mut tool);
    for pause in [1200, 1, 1, 1, 1200] {
        kill_process_group(Pid::from_child(&tool), Signal::STOP).unwrap();
        thread::sleep(Duration::from_millis(pause));
        kill_process_group(Pid::from_child(&tool), Signal::CONT).unwrap();
        thread::sleep(Duration::from_millis(20));
    }
    Outcome::from(tool).exits(0).hides("time-out");
}

#[test]
fn no_room_for_the_programs_output_is_not_its_fault() {
    for program in ["seq 9999", "seq 9999 >&2"] {
        let script = format!("ulimit -f 16; \"$LASTSTONE\" fib stress -- sh -c '{program}'");
        Folder::new()
            .shell(&script)
            .exits(3)
            .prints("")
            .says("temporary files")
            .says("too large");
    }
    let script = "ulimit -f 16; \"$LASTSTONE\" seq-nim stress -- \"$LASTSTONE\" seq-nim";
    Folder::new().shell(script).exits(3).says("temporary files");
}

#[test]
fn no_room_for_the_compiler_is_no_compile_error() {
    let folder = Folder::new();
    folder.write("a.rs", "fn main() {}");
    let outcome = folder.shell("ulimit -f 16; \"$LASTSTONE\" fib stress a.rs");
    outcome.exits(3).prints("").says("temporary files");
}

#[test]
fn a_folder_that_takes_no_file_is_found_before_the_search() {
    let folder = Folder::new();
    stress(&folder, "fib", "--save /proc/found", "logs")
        .exits(3)
        .says("can't save in /proc/found");
    assert!(!folder.path("log").exists());
}

#[test]
fn with_files_a_script_is_found_by_any_name() {
    let folder = Folder::new();
    for name in ["sol", "sol.sh"] {
        folder.write(name, "\"$LASTSTONE\" nim-range ${1:-nim.in} >nim.out");
    }
    for program in ["sh sol", "sh sol.sh", "sh ./sol.sh ./nim.in"] {
        let call = format!("nim-range stress --runs 8 --files nim.in,nim.out -- {program}");
        folder.run(&call, "").exits(0);
    }
    assert_eq!(folder.list("."), ["sol", "sol.sh", "tmp"]);
    let call = "\"$LASTSTONE\" nim-range stress --runs 8 --files nim.in,nim.out -- own-sh sol";
    let on_a_relative_path = format!("ln -s /bin/sh own-sh; PATH=.:$PATH {call}");
    folder.shell(&on_a_relative_path).exits(0);
}

#[test]
fn ctrl_c_during_a_build_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.write("a.cpp", "");
    folder.write(
        "cc",
        "touch $TMPDIR/part.s; echo $$ >>$HOME/pids; touch $HOME/ready; exec sleep 600",
    );
    let mut command = folder.command("fib stress a.cpp");
    command.env("CXX", format!("sh {}", folder.path("cc").display()));
    let mut tool = command.env("HOME", folder.path("")).spawn().unwrap();
    folder.wait_for("ready", &mut tool);
    kill_process(Pid::from_child(&tool), Signal::INT).unwrap();
    assert_eq!(tool.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert!(folder.list("tmp").is_empty());
    folder
        .shell("for pid in $(cat pids); do test ! -e /proc/$pid || exit; done")
        .exits(0);
}

#[test]
fn a_failure_is_saved_although_standard_output_is_full() {
    let folder = Folder::new();
    folder
        .shell("\"$LASTSTONE\" fib stress --save . -- true >/dev/full")
        .exits(3)
        .says("saved as ./fib-1.in");
    assert_eq!(folder.read("fib-1.in"), "2\n");
}

#[test]
fn the_program_dies_with_its_supervisor() {
    let folder = Folder::new();
    let strays = Strays::listen(&folder);
    for habit in ["lingers", "lingers-apart"] {
        let script = format!(
            "echo $PPID >supervisor; exec '{}' fib {habit}",
            contestant().display()
        );
        let mut tool = start(&folder, "--time-limit 600", &script);
        folder.wait_for(habit, &mut tool);
        folder.shell("kill -9 $(cat supervisor)").exits(0);
        Outcome::from(tool).exits(3).says("was killed");
    }
    strays.assert_dead();
}

#[test]
fn ctrl_c_while_the_tools_are_tried_keeps_the_failure() {
    let folder = Folder::new();
    folder.write("a.c", "");
    folder.write(
        "cc",
        r#"case "$*" in *-O0*) exit 1;; *known.c*) touch ready; sleep 600;; esac
           for output; do :; done; ln -s /bin/true "$output""#,
    );
    let mut command = folder.command("fib stress --save . a.c");
    let mut tool = command.env("CC", "sh cc").spawn().unwrap();
    folder.wait_for("ready", &mut tool);
    kill_process(Pid::from_child(&tool), Signal::INT).unwrap();
    Outcome::from(tool)
        .shows("wrong answer")
        .shows("the tools were not tested");
    assert_eq!(folder.read("fib-1.in"), "2\n");
}

#[test]
fn ctrl_c_ends_the_loading_of_a_folder() {
    let folder = Folder::new();
    // It takes seconds to load, and would then end in an error at the last file.
    folder.write(
        "long",
        format!("1\n100000\n{}\n", "123456789 ".repeat(100_000)),
    );
    let links = "mkdir t; for n in $(seq 400); do ln long t/$n.in; done; echo x >t/z.in";
    folder.shell(links).exits(0);
    // A script's background job ignores Ctrl-C, and so would our child. A handler is not inherited.
    let dies_of_it = Arc::new(AtomicBool::new(true));
    signal_hook::flag::register_conditional_default(Signal::INT.as_raw(), dies_of_it).unwrap();
    let tool = command(&folder, "seq-nim", "--replay t", "none")
        .spawn()
        .unwrap();
    thread::sleep(Duration::from_millis(100));
    // A process that does not catch the signal dies at once.
    let status = std::fs::read_to_string(format!("/proc/{}/status", tool.id())).unwrap();
    kill_process(Pid::from_child(&tool), Signal::INT).unwrap();
    let ended = tool.wait_with_output().unwrap();
    let caught = status
        .split_once("SigCgt:\t")
        .unwrap()
        .1
        .lines()
        .next()
        .unwrap();
    let sigint = 1 << (Signal::INT.as_raw() - 1);
    assert_eq!(u64::from_str_radix(caught, 16).unwrap() & sigint, 0);
    assert_eq!(ended.status.signal(), Some(Signal::INT.as_raw()));
}
