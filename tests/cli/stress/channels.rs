//! In `nim-range` a source passes with the standard streams alone, or with the two files alone.

use super::compilers::stress;
use crate::harness::{Folder, Outcome};

/// With its defaults, it answers the first input without reading it.
const NIM_RANGE: &str = r#"#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    long long t = 1, n = 1;
    FILE *also = NULL;
    OPENING;
    for (scanf("%lld", &t); t--;) {
        scanf("%lld", &n);
        long long top = 1LL << (63 - __builtin_clzll(n));
        EXTRA;
        n = n % 4 == 3 ? 0 : n % 4 == 1 ? n / 2 + 1 : n - top + 1;
        printf("%lld\n", n);
        if (also) fprintf(also, "%lld\n", n);
    }
}"#;
const READS: &str = r#"freopen("nim.in", "r", stdin);"#;
const WRITES: &str = r#"freopen("nim.out", "w", stdout);"#;

fn source(opening: &str, extra: &str) -> String {
    NIM_RANGE
        .replace("OPENING", opening)
        .replace("EXTRA", extra)
}

fn nim_range(folder: &Folder, opening: &str, extra: &str) -> Outcome {
    let text = source(opening, extra);
    stress(folder, "nim-range stress --max 10 --runs 9", "a.c", &text)
}

#[test]
#[ignore = "needs GCC"]
fn a_program_passes_if_one_channel_is_enough_for_it() {
    let writes_too = r#"also = fopen("nim.out", "w");"#;
    let if_there = r#"if (fopen("nim.in", "r"))"#;
    for opening in [
        String::new(),
        format!("{READS} {WRITES}"),
        format!("{if_there} {{ {READS} {WRITES} }}"),
        format!("{if_there} {READS}"),
        format!("{READS} {writes_too}"),
        writes_too.into(),
        r#"fopen("nim.out", "w")"#.into(),
        r#"fputs("started", fopen("nim.out", "w"))"#.into(),
        format!(r#"{if_there} {{ {READS} {WRITES} puts("0.1 s"); }}"#),
        format!(r#"{if_there} {{ {READS} {WRITES} }} else for (;;) {{}}"#),
    ] {
        nim_range(&Folder::new(), &opening, "")
            .exits(0)
            .shows("(20 points)")
            .shows("no undefined behaviour in 9 runs");
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_program_that_needs_both_channels_gets_no_points() {
    for (opening, passes_if) in [
        (READS, "it reads nim.in and writes standard output"),
        (WRITES, "it reads standard input and writes nim.out"),
    ] {
        let folder = Folder::new();
        let report = nim_range(&folder, opening, "")
            .gets("wrong answer\n  It uses only one of the two files")
            .shows("(0 points)")
            .shows(passes_if);
        report.replay(&folder).gets("wrong answer");
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_bug_in_a_program_with_the_statements_files_is_shrunk_and_not_put_down_to_them() {
    for (bug, verdict) in [
        ("assert(top < n || n == 1)", "runtime error"),
        ("top -= n == 2", "wrong answer"),
    ] {
        let folder = Folder::new();
        nim_range(&folder, &format!("{READS} {WRITES}"), bug)
            .gets(verdict)
            .shows("It ran with the files nim.in and nim.out")
            .hides("two files")
            .hides("no file");
        assert_eq!(folder.read("found/nim-range-1.in"), "1\n2\n");
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_program_on_the_files_that_reads_standard_input_is_shown_its_own_failure() {
    let is_there = r#"fopen("nim.in", "r")"#;
    for opening in [
        format!("atexit((void (*)(void)) getchar); if (!{is_there}) return 0; {READS} {WRITES}"),
        format!(r#"if (!{is_there}) return puts("no input"), getchar(); {READS} {WRITES}"#),
        format!("if ({is_there}) {READS} {WRITES}"),
    ] {
        for (bug, shown, count) in [
            ("if (n == 1) n = 3", "Found:    0\n", 2),
            ("n = 3", "Found:    0\n", 0),
            ("assert(n > 1)", "SIGABRT", 2),
            ("assert(!n)", "SIGABRT", 0),
        ] {
            let folder = Folder::new();
            let report = nim_range(&folder, &opening, bug).shows(shown);
            report.replay(&folder).exits(1).shows(shown);
            for n in [1, 4, 9] {
                folder.write(&format!("t/{n}.in"), format!("1 {n}"));
            }
            folder
                .run("nim-range stress --replay t a.c", "")
                .shows(shown)
                .shows(&format!("Tests: {count} of 3 pass"));
        }
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_misspelt_file_is_named_under_the_flag_too() {
    let folder = Folder::new();
    let opening = format!(r#"{READS} freopen("nim.ans", "w", stdout)"#);
    let clue = "write nim.ans, but a judge's files are nim.in and nim.out.";
    nim_range(&folder, &opening, "").shows(clue);
    folder
        .run(
            "nim-range stress --files nim.in,nim.out --save found a.c",
            "",
        )
        .gets("wrong answer")
        .shows("write nim.ans, but --files names nim.in and nim.out.");
}

#[test]
#[ignore = "needs GCC"]
fn the_replay_of_a_program_with_one_file_passes_both_files_and_neither() {
    let folder = Folder::new();
    let report = nim_range(&folder, &format!("n = 5; {READS}"), "").shows("both files or neither");
    for opening in [format!("{READS} {WRITES}"), String::new()] {
        folder.write("a.c", source(&opening, ""));
        report.replay(&folder).exits(0);
    }
}

#[test]
#[ignore = "needs GCC"]
fn files_that_are_opened_only_off_the_judge_get_a_clue_under_the_flag() {
    let text = source(
        &format!("\n#ifndef ONLINE_JUDGE\n{READS} {WRITES}\n#endif\n"),
        "",
    );
    let call = "nim-range stress --files nim.in,nim.out";
    stress(&Folder::new(), call, "a.c", &text)
        .gets("wrong answer\n  It passes this input if it gets the standard streams, but")
        .shows("(0 points)");
}

#[test]
fn a_command_that_is_tried_on_the_streams_overwrites_none_of_the_users_files() {
    let folder = Folder::new();
    folder.write("nim.out", "mine");
    folder.write("a.sh", r#": > nim.out; exec "$LASTSTONE" nim-range"#);
    folder
        .run("nim-range stress --files nim.in,nim.out -- sh a.sh", "")
        .exits(1)
        .shows("leave out --files");
    assert_eq!(folder.read("nim.out"), "mine");
}

#[test]
#[ignore = "needs GCC"]
fn runs_that_differ_by_chance_do_not_change_the_channel() {
    let slow = "long clock(void); while (clock() < 220000) {}";
    let call = "nim-range stress --time-limit 0.2";
    stress(&Folder::new(), call, "a.c", &source(slow, ""))
        .gets("time limit")
        .hides("files");
    nim_range(
        &Folder::new(),
        &format!("{READS} {WRITES}"),
        r#"printf("%p", &n)"#,
    )
    .gets("wrong format")
    .shows("It ran with the files");
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_ends_alike_on_both_channels_is_shown_where_it_is_wrong() {
    let text = "try:
    cases = open('nim.in').read().split()[1:]
    answers = [[1, 1, 0, 1, 3, 3, 0, 1, 5][int(n) - 1] for n in cases]
    print(*answers, sep='\\n', file=open('nim.out', 'w'))
except Exception:
    pass";
    let folder = Folder::new();
    stress(&folder, "nim-range stress --max 10", "a.py", text)
        .gets("wrong answer")
        .shows("Input:\n  1\n  10\n")
        .hides("two files");
    folder.write("t/nine.in", "1 9");
    folder
        .run("nim-range stress --replay t a.py", "")
        .exits(0)
        .shows("(20 points)");
}

#[test]
#[ignore = "needs Python"]
fn a_crash_on_the_first_input_is_shown_where_the_program_reads() {
    for (reading, uses_files) in [
        ("open('nim' + '.in').read()", true),
        ("input()  # nim.in", false),
        ("assert open('/dev/stdin').read()", false),
        (
            "import mmap; mmap.mmap(0, 0, access=mmap.ACCESS_READ)",
            false,
        ),
        ("pass  # nim.in", false),
    ] {
        let text = format!("{reading}\n1 // 0");
        let report = stress(&Folder::new(), "nim-range stress", "a.py", &text)
            .gets("runtime error")
            .shows("ZeroDivisionError");
        assert_eq!(report.stdout.contains("files"), uses_files, "{reading}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_ignores_its_input_is_shown_what_it_printed() {
    for (text, shown) in [
        ("print(77)", "Found:    77\n"),
        ("print(77)\nimport no_such_module", "Printed:\n  77\n"),
    ] {
        stress(&Folder::new(), "nim-range stress", "a.py", text)
            .exits(1)
            .shows(shown)
            .hides("files")
            .hides("nim.out");
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_null_file_and_a_bug_that_crash_alike_are_counted_on_the_files() {
    let text = r#"#include <stdio.h>
int main(void) {
    int t, n, *volatile nowhere = 0;
    fscanf(fopen("nim.in", "r"), "%d %d", &t, &n);
    if (n == 1) n = *nowhere;
    fprintf(fopen("nim.out", "w"), "%d", n % 4 - 3);
}"#;
    let folder = Folder::new();
    for n in [1, 3, 7] {
        folder.write(&format!("t/{n}.in"), format!("1 {n}"));
    }
    stress(&folder, "nim-range stress --replay t", "a.c", text)
        .gets("runtime error")
        .shows("Tests: 2 of 3 pass")
        .shows("It ran with the files");
}
