//! Time, memory and output, as a judge limits them.

use super::{stress, stress_fib};
use crate::harness::Folder;

#[test]
fn a_sleeper_is_called_idle_but_a_nap_past_the_limit_is_no_failure() {
    stress_fib("--time-limit 0.1", "sleeps").gets("time limit: idle");
    stress_fib("--max 2", "naps").exits(0);
}

/// Wine keeps no account of a job's time.
#[cfg(target_os = "linux")]
#[test]
fn only_time_asleep_counts_towards_idleness() {
    stress_fib("--max 2", "works-then-naps")
        .exits(0)
        .hides("time-out");
}

#[test]
fn computing_past_the_limit_is_too_slow_also_in_a_child() {
    for habit in ["spins", "child-spins"] {
        let report = stress_fib("--time-limit 0.2", habit).gets("time limit");
        // Wine keeps no account of a job's time.
        assert!(cfg!(windows) || report.stdout.contains("0.2 s of CPU time"));
    }
}

#[test]
fn a_first_launch_that_is_slow_once_is_only_mentioned() {
    stress_fib("--time-limit 0.5", "sleeps-once")
        .exits(0)
        .shows("1 time-out did not repeat");
}

#[test]
fn resident_memory_counts_and_address_space_does_not() {
    stress_fib("--memory-limit 64 --time-limit 30", "touches-100")
        .gets("memory limit: more than 64 MiB")
        .shows("--memory-limit 64 --")
        .hides("stack");
    stress_fib("", "reserves-1000").exits(0);
}

#[test]
fn a_leak_is_stopped_before_twice_the_limit() {
    for habit in ["leaks", "child-leaks"] {
        let folder = Folder::new();
        stress(&folder, "fib", "--time-limit 30", habit).gets("memory limit: more than 128 MiB");
        // Each mebibyte comes after a pause, so a machine that is slow to look does not decide this.
        assert!((50..256).contains(&folder.read("leaked").len()));
    }
}

#[test]
fn a_pass_shows_the_programs_own_usage_beside_the_limits() {
    let heavy = stress_fib("--memory-limit 200 --time-limit 30", "touches-100")
        .exits(0)
        .shows("(limit 30 s)")
        .shows("(limit 200 MiB)");
    let bare = stress_fib("", "none")
        .shows("(limit 1 s)")
        .figure_after("s) and ");
    // It counts the 100 MiB, and what the program holds besides, once each.
    assert!((100.0..100.0 + 2.0 * bare).contains(&heavy.figure_after("s) and ")));

    // We hold tens of mebibytes of test cases while this runs.
    let light = stress(&Folder::new(), "seq-nim", "--runs 20", "none")
        .exits(0)
        .shows("100000 piles");
    assert!(light.figure_after("s) and ") < bare + 12.0, "{light:?}");
}

/// On Windows a program's stack is fixed when it is linked.
#[cfg(unix)]
#[test]
fn the_stack_may_grow_to_the_memory_limit() {
    stress(&Folder::new(), "seq-nim", "--runs 15", "recurses")
        .exits(0)
        .shows("100000 piles");
    stress_fib("", "recurses-for-ever")
        .gets("memory limit")
        .shows("a recursion that never ends");
}

#[test]
fn endless_output_meets_the_output_limit() {
    stress_fib("--time-limit 30", "floods")
        .gets("output limit: more than 4 MiB on standard output");
    stress_fib("--time-limit 30", "floods-errors")
        .gets("output limit: more than 64 MiB on standard error");
    stress_fib("--time-limit 30 --files a,b", "floods-file")
        .gets("output limit: more than 4 MiB on its output file");
}

#[test]
fn a_megabyte_of_debugging_is_no_failure() {
    stress_fib("", "talks-a-lot").exits(0);
}
