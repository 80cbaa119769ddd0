//! The report shows the cause, and claims no more than was tried.

use super::{stress, stress_fib};
use crate::harness::Folder;

#[test]
fn what_testlib_rejects_is_a_wrong_format() {
    stress_fib("", "prints-utf16")
        .gets("wrong format")
        .shows("UTF-16")
        .hides("Why:");
    for (code, cause) in [
        ("A0", "U+00A0"),
        ("202F", "U+202F"),
        ("3000", "U+3000"),
        ("1A", "Ctrl-Z"),
    ] {
        stress_fib("", &format!("appends-U-{code}"))
            .gets("wrong format")
            .shows(cause);
    }
    stress_fib("", "prints-as-notepad").exits(0);
}

#[test]
fn output_and_errors_that_are_not_text_are_escaped() {
    stress_fib("", "prints-bytes")
        .gets("wrong format")
        .shows(r#""\xFF\u{1b}""#)
        .shows("Standard error:\n  \\xFF\\u{1b}");
}

#[test]
fn a_crash_after_the_right_output_shows_both_ends_of_the_errors_and_explains_nothing() {
    stress_fib("", "exits-7")
        .gets("runtime error: exit status: 7")
        .shows("Printed:\n  2\n")
        .shows("first words")
        .shows("last words")
        .hides("at 500")
        .hides("Why:");
    stress_fib("", "prints-twice")
        .gets("wrong answer")
        .shows("extra")
        .hides("Why:");
}

#[test]
fn a_stray_line_shows_all_that_was_printed_and_explains_nothing() {
    stress_fib("", "prints-debugging")
        .gets("wrong answer\n\nInput:\n  2\n")
        .shows("Expected:\n  2\nPrinted:\n  7\n  2\n")
        .hides("Why:");
    for habit in ["is-silent", "asserts", "prints-bytes"] {
        stress_fib("", habit).exits(1).hides("Why:");
    }
}

#[test]
fn answers_on_one_line_pass_with_a_note() {
    let nim_range = |habit| stress(&Folder::new(), "nim-range", "--runs 20", habit).exits(0);
    nim_range("prints-on-one-line").shows("judges that compare lines");
    nim_range("prints-as-notepad").hides("compare lines");
}

#[cfg(windows)]
#[test]
fn a_crash_is_named() {
    stress_fib("", "exits-C00000FD").gets("runtime error: stack overflow");
    stress_fib("", "exits-C0000005").gets("runtime error: access violation");
    stress_fib("", "exits-C0000094").gets("runtime error: division by zero");
}

#[cfg(windows)]
#[test]
fn a_small_negative_status_is_no_exception() {
    stress_fib("", "exits-FFFFFFFF").gets("runtime error: exit status: -1\n");
    stress_fib("", "exits-FFFF0001").gets("runtime error: exit status: -65535\n");
    stress_fib("", "exits-FFFF0000").gets("runtime error: exception (0xFFFF0000)\n");
}

#[test]
fn a_wrong_answer_that_does_not_repeat_is_called_so() {
    stress_fib("", "fails-once")
        .gets("wrong answer")
        .shows("not deterministic");
}

#[test]
fn a_command_is_told_of_the_statements_files_only_if_it_passes_with_them() {
    let folder = Folder::new();
    stress(&folder, "nim-range", "", "is-silent")
        .exits(1)
        .hides("--files");
    stress(&folder, "nim-range", "", "nim.in+nim.out")
        .exits(1)
        .shows("Use the standard streams, or --files nim.in,nim.out\n");
    assert_eq!(folder.list("."), ["tmp"]);
}

#[test]
fn a_slip_in_letter_case_needs_no_theory() {
    stress(&Folder::new(), "seq-nim", "--runs 1", "prints-in-capitals")
        .gets("wrong answer")
        .shows("only the letter case differs")
        .hides("Why:");
}

#[test]
fn an_escape_code_is_named_as_one() {
    stress_fib("", "prints-in-colour")
        .gets("wrong format")
        .shows("escape code")
        .hides("UTF-8");
}

#[test]
fn the_score_has_one_form_and_needs_enough_runs() {
    let folder = Folder::new();
    let nim_range = |options, fault| stress(&folder, "nim-range", options, fault);
    nim_range("--runs 4", "none")
        .exits(0)
        .shows("\n  Score: passes no subtask (0 points)\n")
        .shows("too few");
    nim_range("--runs 20", "none")
        .exits(0)
        .shows("\n  Score: passes n ≤ 10 (20 points)\n")
        .shows("too few");
    nim_range("", "forgets-plus-one")
        .exits(1)
        .shows("\n  Score: passes no subtask (0 points)\n")
        .hides("too few");
    stress_fib("", "none").exits(0).hides("Score");
}

#[test]
fn the_verdict_is_on_the_last_screen_of_a_tall_report() {
    let report = stress_fib("", "exits-7").gets("runtime error");
    let rows = |line: &str| line.chars().count().div_ceil(80).max(1);
    let last_lines = report.stdout.lines().rev();
    let below = last_lines.take_while(|line| !line.contains("runtime error"));
    assert!(report.stdout.lines().count() > 23 && below.map(rows).sum::<usize>() < 22);
    stress_fib("", "none").hides("Verdict");
}
