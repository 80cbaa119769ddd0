//! The facts that mend a bug, each given only when a run has shown it.

use super::compilers::{SEQ_NIM, fib, stress};
use crate::harness::{Folder, Outcome};

fn stress_fib(opening: &str, extra: &str) -> Outcome {
    let text = fib(extra).replace("int k = 1;", &format!("int k = 1; {opening};"));
    stress(&Folder::new(), "fib stress --runs 9", "a.c", &text)
}

#[test]
#[ignore = "needs GCC"]
fn a_leftover_freopen_is_named_first() {
    let reads = |name| format!(r#"freopen("{name}", "r", stdin);"#);
    let writes = |name| format!(r#"freopen("{name}", "w", stdout);"#);
    for (opening, advice) in [
        (
            reads("route.in") + &writes("route.out"),
            "--files route.in,route.out",
        ),
        (writes("b") + &reads("a"), "--files a,b"),
        (
            reads("input.txt"),
            "it can read input.txt. Read standard input.",
        ),
        (
            writes("output.txt"),
            "output.txt is taken as its output. Write standard output.",
        ),
    ] {
        let report = stress_fib(&opening, "")
            .exits(1)
            .hides("deterministic")
            .hides("undefined");
        assert!(
            report.stdout.lines().nth(1).unwrap().contains(advice),
            "{report:#?}"
        );
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_freopen_is_named_although_the_first_answer_is_right_by_luck() {
    stress_fib(r#"n = 2; freopen("input.txt", "r", stdin)"#, "")
        .gets("wrong answer")
        .shows("it can read input.txt.");
}

#[test]
#[ignore = "needs GCC"]
fn a_file_that_the_program_does_not_use_is_not_named() {
    let guarded = r#"
        #ifndef ONLINE_JUDGE
        freopen("input.txt", "r", stdin), freopen("output.txt", "w", stdout);
        #endif
    "#;
    for bug in ["n = 1", "return 0"] {
        stress_fib(guarded, bug)
            .gets("wrong answer")
            .hides("--files");
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_case_that_passes_alone_is_named() {
    let text = SEQ_NIM
        .replace("EXTRA", "")
        .replace("int ones", "static int ones");
    stress(&Folder::new(), "seq-nim stress", "a.cpp", &text)
        .gets("wrong answer")
        .shows("Case 2 passes when it is the only case.");
}

#[test]
#[ignore = "needs GCC"]
fn a_checked_build_that_finds_nothing_is_a_clue_at_most() {
    stress_fib("", "\n#ifndef __SANITIZE_ADDRESS__\nn = 1;\n#endif\n")
        .gets("wrong answer")
        .shows("The checked build passes this input")
        .shows("Checked build:")
        .hides("Why:");
    stress_fib("", "n = 1")
        .gets("wrong answer")
        .hides("hecked build");
}

#[test]
#[ignore = "needs GCC"]
fn a_sanitizers_noise_is_left_out() {
    stress_fib(
        "",
        "\n#ifdef __SANITIZE_ADDRESS__\n*(volatile int *) 4096 = 1;\n#endif\n",
    )
    .gets("undefined behaviour: a.c:9: SEGV")
    .hides("DEADLYSIGNAL");
}

#[test]
#[ignore = "needs GCC"]
fn the_stack_is_mentioned_only_if_the_shells_is_too_small() {
    let down = "int down(int left) { volatile int up = left ? down(left - 1) : 0; return up; }\n";
    for (extra, status, is_mentioned) in [
        ("", 0, false),
        ("n = 1", 1, false),
        ("if (n > 9) down(2e6)", 0, true),
        ("n = 1 + down(2e6)", 1, true),
    ] {
        let folder = Folder::new();
        folder.write("a.c", down.to_owned() + &fib(extra));
        let call = "ulimit -Ss 8192; \"$LASTSTONE\" fib stress --runs 5 a.c";
        let report = folder.shell(call).exits(status);
        let advice = "first run `ulimit -Ss 131072`";
        assert_eq!(report.stdout.contains(advice), is_mentioned, "{report:#?}");
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_memory_limit_is_put_down_to_the_stack_only_if_that_is_what_fills() {
    let helpers = "#include <stdlib.h>
        int fill(void) { for (;;) *(volatile char *) malloc(999) = 1; }
        int down(int left) { volatile int up = left ? down(left - 1) : fill(); return up; }
    ";
    for shells_stack in ["8192", "$(ulimit -Hs)"] {
        for (extra, is_blamed) in [("down(-1)", true), ("down(1e6)", false)] {
            let folder = Folder::new();
            folder.write("a.c", helpers.to_owned() + &fib(extra));
            let call = "\"$LASTSTONE\" fib stress --max 2 --time-limit 30 a.c";
            let report = folder
                .shell(&format!("ulimit -Ss {shells_stack}; {call}"))
                .gets("memory limit")
                .hides("first run `ulimit");
            let has_the_clue = report.stdout.contains("a recursion that never ends");
            assert_eq!(has_the_clue, is_blamed, "{report:#?}");
        }
    }
}
