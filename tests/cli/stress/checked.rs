//! What the checked build and the compiler's warnings add to a verdict.

use super::compilers::{SEQ_NIM, fib, stress, stress_with, vector_overrun};
use crate::harness::{Folder, Outcome};

fn stress_fib(extra: &str) -> Outcome {
    stress(&Folder::new(), "fib stress --runs 70", "a.c", &fib(extra))
}

#[test]
#[ignore = "needs GCC"]
fn builds_that_disagree_are_undefined_behaviour() {
    stress_fib("\n#ifdef __SANITIZE_ADDRESS__\nif (n > 9) return !puts(\"99\");\n#endif\n")
        .gets("undefined behaviour: the checked build answers wrongly")
        .shows("Input:\n  10\nExpected: 2\nFound:    99\n")
        .shows("The judge's build passed all 70 runs.");
    stress_fib(r#"freopen("err.txt", "w", stderr); volatile int past = 73, read = f[past]"#)
        .gets("undefined behaviour: the checked build crashes");
    stress_fib("long long unset; if (n > 1000) unset = 0; n += unset").gets("undefined behaviour");
}

#[test]
#[ignore = "needs GCC"]
fn a_checked_build_that_runs_out_of_stack_is_no_fault() {
    // The optimiser makes a loop of the recursion.
    let text = format!(
        "int down(int n) {{ return n ? down(n - 1) : 0; }}\n{}",
        fib("HIDE; n += down(9e6)")
    );
    for hide in ["", r#"freopen("err.txt", "w", stderr)"#] {
        let folder = Folder::new();
        folder.write("a.c", text.replace("HIDE", hide));
        folder
            .shell("ulimit -s 8192; \"$LASTSTONE\" fib stress --runs 2 a.c")
            .exits(0)
            .shows("The checked build ran out of stack or memory on 2 inputs")
            .shows("The checks for undefined behaviour were not made.")
            .hides("no undefined behaviour");
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_checked_build_that_prints_without_end_is_undefined_behaviour_however_slowly_it_prints() {
    for pause in ["", "usleep(1000)"] {
        let flood = format!(r#"for (;; fflush(stdout)) {{ puts("2"); {pause}; }}"#);
        let text = fib(&format!("\n#ifdef __SANITIZE_ADDRESS__\n{flood}\n#endif\n"));
        let call = "fib stress --max 2 --time-limit 0.1";
        stress(&Folder::new(), call, "a.c", &text).gets("undefined behaviour: the checked build");
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_program_may_have_its_own_allocator() {
    let text = SEQ_NIM.replace("EXTRA", "")
        + "long double arena[1 << 20], *lowest = arena + (1 << 20);
           void *operator new(size_t size) { return lowest -= size / sizeof *arena + 1; }
           void operator delete(void *) noexcept {}";
    stress(&Folder::new(), "seq-nim stress --runs 3", "a.cpp", &text)
        .exits(0)
        .shows("no undefined behaviour in 3 runs");
}

#[test]
#[ignore = "needs GCC 11"]
fn gcc_11_gives_a_vector_overrun_its_line_and_the_trace_ends_at_main() {
    let text = vector_overrun("");
    stress_with(
        &Folder::new(),
        ("CXX", "g++-11"),
        "seq-nim stress --runs 3",
        "a.cpp",
        &text,
    )
    .gets("undefined behaviour: a.cpp:12: index out of range")
    .shows(" in main ")
    .hides("_start");
}

#[test]
#[ignore = "needs GCC"]
fn undefined_behaviour_leads_only_if_the_judges_build_passes() {
    let text = r#"#include <stdio.h>
        long long power[64] = {1}, n;
        int main(void) {
            for (int i = 1; i < 64; i++) power[i] = power[i - 1] * 2;
            for (scanf("%*d"); scanf("%lld", &n) == 1;) {
                long long p = power[63 - __builtin_clzll(n)];
                printf("%lld\n", n % 4 == 3 ? 0 : n % 4 == 1 ? n / 2 + 1 : n - p + 1);
            }
        }"#;
    let folder = Folder::new();
    folder.run("nim-range gen --seed 1 --suite t", "").exits(0);
    folder.write("a.c", text);
    let run = |options: &str| folder.run(&format!("nim-range stress {options} a.c"), "");
    let overflow = "undefined behaviour: a.c:4: signed integer overflow";
    let score = "Score: passes n ≤ 10^15 (90 points)";
    run("--max 1e15 --runs 80")
        .gets(overflow)
        .shows("passed all 80 runs")
        .shows(score);
    for options in ["", "--replay t"] {
        run(options)
            .gets("wrong answer")
            .shows(overflow)
            .shows(score)
            .hides("passed all");
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_time_out_gets_its_cause() {
    let text = fib("for (volatile int up = 1; n > 4; up *= 2) {}");
    stress(&Folder::new(), "fib stress --time-limit 0.2", "a.c", &text)
        .gets("time limit")
        .shows("undefined behaviour: a.c:7: signed integer overflow")
        .hides("Why:");
}

#[test]
#[ignore = "needs GCC"]
fn a_report_shows_three_warnings_that_point_at_bugs() {
    let formats = "sscanf(\"\", \"%d\", &n);\n".repeat(4);
    stress_fib(&formats).exits(0).shows("warning: format");
    let idle = r#"char lost = 300, word[9];
        typedef __INT64_TYPE__ int64_t; int64_t wide;
        sscanf("", "%s", &word); sscanf("", "%lld", &wide);
        long long set; for (int i = 0; i < k; i++) if (f[i] == 1) set = n;
        n = set"#;
    stress_fib(idle).exits(0).hides("warn");
    let report = stress_fib(&format!("char lost = 300; {formats} n = 1"))
        .gets("wrong answer")
        .shows("a.c:7:")
        .hides("overflow");
    assert_eq!(report.stdout.matches("[-Wformat").count(), 3);
}

#[test]
#[ignore = "needs GCC"]
fn a_library_below_the_sources_folder_is_not_taken_for_the_users_code() {
    let folder = Folder::new();
    folder.write(
        "tools/larger.h",
        "inline long larger(const long &a, long b) { return a < b ? b : a; }\n",
    );
    folder.write("lib/mine.h", "int no_return() {}\n");
    let includes = "#include <cassert>\n#include <larger.h>\n#include \"lib/mine.h\"\n";
    let bugs = "long unset[9]; volatile long used = larger(unset[0], n); assert(n > 2)";
    let flags = format!("-isystem '{}'", folder.path("tools").display());
    let text = includes.to_owned() + &fib(bugs);
    stress_with(&folder, ("CXXFLAGS", &flags), "fib stress", "a.cpp", &text)
        .gets("runtime error")
        .shows("\n  a.cpp:10:10: warning: ‘unset’ is used uninitialized")
        .shows("\n  lib/mine.h:1:")
        .hides("larger.h")
        .hides("/./");
}

#[test]
#[ignore = "needs GCC and clang"]
fn a_header_beside_the_source_gets_its_warnings() {
    let text = format!("#include \"mine.h\"\n{}", fib(""));
    for compiler in ["g++", "clang++"] {
        let folder = Folder::new();
        folder.write("mine.h", "int no_return() {}\n");
        stress_with(
            &folder,
            ("CXX", compiler),
            "fib stress --max 2",
            "a.cpp",
            &text,
        )
        .exits(0)
        .shows("\n  mine.h:1:");
    }
}

#[test]
#[ignore = "needs GCC and clang"]
fn an_unset_best_and_an_unknown_format_get_their_warnings() {
    let bugs =
        r#"long long best; volatile long long used = std::max(best, n); if (!n) printf("%y")"#;
    let text = format!("#include <algorithm>\n{}", fib(bugs));
    for compiler in ["g++", "clang++"] {
        stress_with(
            &Folder::new(),
            ("CXX", compiler),
            "fib stress --max 2",
            "a.cpp",
            &text,
        )
        .exits(0)
        .shows("uninitialized")
        .shows("conversion");
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_missing_ampersand_and_a_void_main_get_their_warnings() {
    stress_fib(r#"typedef __INT64_TYPE__ int64_t; int64_t wide = 0; scanf("%lld", wide)"#)
        .shows("warning: format");
    let text = "#include <stdio.h>\nvoid main() { puts(\"2\"); }";
    stress(&Folder::new(), "fib stress --max 2", "a.c", text).shows("warning: return type of");
}

#[test]
#[ignore = "needs GCC"]
fn a_source_that_refuses_the_checks_does_not_put_the_blame_on_the_machine() {
    let undefined = "#include <algorithm>\nstruct Table { static const int SIZE = 80; };\n";
    let text = undefined.to_owned()
        + &fib("volatile int hash = std::min(Table::SIZE, int(n % 99)); hash = hash * 1000000007");
    stress(&Folder::new(), "fib stress --runs 9", "a.cpp", &text)
        .gets("undefined behaviour: a.cpp:9: signed integer overflow")
        .shows("only when optimised")
        .hides("here");
    stress_fib("\n#ifdef __SANITIZE_ADDRESS__\n#error\n#endif\n")
        .exits(0)
        .shows("This source does not compile with every check, so AddressSanitizer's")
        .hides("here");
}

#[test]
#[ignore = "needs GCC"]
fn a_reported_crash_is_never_taken_for_a_lack_of_stack() {
    let folder = Folder::new();
    let fill = "static volatile char table[20 << 20]; for (int i = 0; i < 20 << 20; i += 4096) table[i] = 1;";
    folder.write(
        "a.c",
        fib(&format!(
            "{fill}\n#ifdef __SANITIZE_ADDRESS__\n__builtin_trap();\n#endif\n"
        )),
    );
    folder
        .shell("ulimit -s 8192; \"$LASTSTONE\" fib stress --runs 2 a.c")
        .gets("undefined behaviour: a.c:9: the checked build crashes");
}

#[test]
#[ignore = "needs GCC"]
fn a_slow_checked_build_still_runs_the_largest_input() {
    let folder = Folder::new();
    let slow = "\n#ifdef __SANITIZE_ADDRESS__\nif (n < 1e15) sleep(1);\n#endif\nvolatile long long most = n + (LLONG_MAX - 999999999999999)";
    let text = format!("#include <limits.h>\n#include <unistd.h>\n{}", fib(slow));
    folder.write("a.c", &text);
    folder
        .run("fib gen --seed 1 --suite t --tests 100", "")
        .exits(0);
    folder
        .run("fib stress --replay t a.c", "")
        .gets("undefined behaviour: a.c:13: signed integer overflow")
        .shows("100-largest.in");
}

#[test]
#[ignore = "needs GCC"]
fn a_structs_last_array_and_a_double_out_of_range_are_checked() {
    let structs = "static struct { int size, a[20]; } rows[2], *row = rows";
    stress_fib(&format!("{structs}; if (n <= 20) row->a[n] = 1"))
        .gets("undefined behaviour: a.c:7: index 20 out of bounds");
    stress_fib("volatile int low = (double) n")
        .gets("undefined behaviour: a.c:7: ")
        .shows("Input:\n  2147483648\n");
}

#[test]
#[ignore = "needs GCC, and GCC 11"]
fn no_optimiser_switches_a_check_off() {
    let unused = fib("long long square = n * n");
    for compiler in ["g++", "g++-11"] {
        for (flags, opening) in [("-O2", ""), ("", "#pragma GCC optimize(\"O3\")\n")] {
            let folder = Folder::new();
            folder.write("a.cpp", opening.to_owned() + &unused);
            let call = "\"$LASTSTONE\" fib stress --runs 5 --save . a.cpp";
            let report = folder.shell(&format!("CXX={compiler} CXXFLAGS={flags} {call}"));
            let report = report.gets("undefined behaviour: a.cpp:");
            let pasted = report.line_after("Checked build: ").to_owned() + " && ./a.out <fib-1.in";
            folder
                .shell(&pasted)
                .exits(1)
                .says("signed integer overflow");
        }
    }
}
