//! What judges accept is accepted, and a machine's faults are not the program's.

use super::compilers::{SEQ_NIM, fib, stress, stress_with};
use crate::harness::Folder;

const FELL_BACK: &str = "refuses this source";
const OVERFLOW: &str = "volatile long long square = n * n";

#[test]
fn a_compiler_that_is_only_a_stub_is_not_the_sources_fault() {
    for (tool, source) in [
        ("javac", "a.java"),
        ("rustc", "a.rs"),
        ("g++", "a.cpp"),
        ("python3", "a.py"),
    ] {
        let folder = Folder::new();
        folder.write(source, "");
        // The shell writes it, as a file that we wrote may be busy in another test's fork.
        let stub = "printf '#!/bin/sh\\necho install me >&2; exit 1\\n' >java; chmod +x java";
        let script =
            format!("{stub}; cp java {tool}; PATH=$PWD \"$LASTSTONE\" fib stress {source}");
        folder.shell(&script).exits(3).prints("").says("install me");
        assert!(folder.list("tmp").is_empty());
    }
}

#[test]
#[ignore = "needs GCC"]
fn where_address_sanitizer_cannot_start_the_next_checks_run() {
    let folder = Folder::new();
    folder.write("a.c", fib(OVERFLOW));
    let hang = "__attribute__((constructor)) static void hang(void) { for (;;) {} }";
    folder.write(
        "hang.h",
        format!("#ifdef __SANITIZE_ADDRESS__\n{hang}\n#endif\n"),
    );
    for set_up in ["ulimit -v 4000000", "export CFLAGS='-include hang.h'"] {
        folder
            .shell(&format!(
                "{set_up}; \"$LASTSTONE\" fib stress --jobs 2 --runs 70 a.c"
            ))
            .gets("undefined behaviour: a.c:7: signed integer overflow")
            .shows("AddressSanitizer's checks were left out");
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_source_that_passes_is_compiled_once_for_each_build() {
    let folder = Folder::new();
    folder.write(
        "cc",
        format!("echo >>'{}'; exec gcc \"$@\"", folder.path("log").display()),
    );
    let compiler = format!("sh {}", folder.path("cc").display());
    stress_with(
        &folder,
        ("CC", &compiler),
        "fib stress --runs 3",
        "a.c",
        &fib(""),
    )
    .exits(0);
    assert_eq!(folder.read("log"), "\n\n");
}

#[test]
#[ignore = "needs GCC and clang"]
fn what_a_judges_compiler_allows_compiles() {
    let run = |compiler, name, text: &str| {
        stress_with(&Folder::new(), compiler, "fib stress --runs 3", name, text).exits(0)
    };
    let globals = "#include <iostream>\nusing namespace std;\nint size, data, byte;\n";
    run(
        ("CXX", "g++"),
        "a.cpp",
        &(globals.to_owned() + &fib("size = data + byte")),
    )
    .shows("-std=gnu++14")
    .shows(" -lm\n  The compiler refuses this source as gnu++23, so it was built as gnu++14.\n");
    // GCC only warns of these.
    let habits = r#"register int low[] = {n}; sscanf("", "%"SCNd64, &n); std::byteswap(1)"#;
    let newest = format!("#include <bit>\n#include <cinttypes>\n{}", fib(habits));
    run(("CXX", "clang++"), "a.cpp", &newest)
        .shows("-std=gnu++2b")
        .hides(FELL_BACK);
    let valueless = format!("int nothing(void) {{ return; }}\n{}", fib(""));
    run(("CC", "clang"), "a.c", &valueless);
    let own_names = "#include <string.h>\nint index;\nint getline(char *s) { return *s; }\n";
    run(("CC", "gcc"), "a.c", &(own_names.to_owned() + &fib("")))
        .shows("-std=c17")
        .shows("as gnu17, so it was built as c17.");
    // These two are errors by default from GCC 14 and clang 16 on.
    let strict = "clang -Werror=implicit-int -Werror=implicit-function-declaration";
    let old = fib("for (int i = 0; i < 1; i++) abs(i)").replace("int main", "main");
    run(("CC", strict), "a.c", &old)
        .shows("-std=gnu99")
        .shows("built as lenient gnu99.");
}

#[test]
#[ignore = "needs clang and libc++"]
fn a_library_without_the_catch_all_header_gets_ours() {
    let uses = "std::map<int, std::string> names; std::sort(a.end(), a.end());
                assert(std::max(std::__lg(9LL), 0LL) == 3 && std::__lg(0) == -1);
                assert(std::__gcd(12, 18) == 6)";
    let text = SEQ_NIM
        .replace("<vector>", "<bits/stdc++.h>")
        .replace("EXTRA", uses);
    let compiler = ("CXX", "clang++ -stdlib=libc++");
    stress_with(
        &Folder::new(),
        compiler,
        "seq-nim stress --runs 3",
        "a.cpp",
        &text,
    )
    .exits(0)
    .hides("left out");
}

#[test]
#[ignore = "needs GCC"]
fn memory_that_a_child_borrows_counts_once_and_its_own_counts_too() {
    let run = |extra: &str| {
        let fill = "static volatile char table[80 << 20]; for (int i = 0; i < 80 << 20; i += 4096) table[i] = 1";
        let text = format!("#include <unistd.h>\n{}", fib(&extra.replace("FILL", fill)));
        stress(
            &Folder::new(),
            "fib stress --max 2 --time-limit 30",
            "a.c",
            &text,
        )
    };
    run("FILL; if (!vfork()) usleep(200000), _exit(0)").exits(0);
    run("fork(); FILL; sleep(20)").gets("memory limit");
}

#[test]
#[ignore = "needs GCC"]
fn every_standard_is_tried_and_the_newest_that_fits_is_used() {
    for (header, opening, extra, standard) in [
        (
            "utility",
            "#include <bit>\nint unreachable;",
            "unreachable = popcount(1u)",
            "20",
        ),
        ("cstdio", "", "if (!n) gets(0)", "11"),
        ("iterator", "int next;", "next = 1", "98"),
    ] {
        let text = format!(
            "#include <{header}>\nusing namespace std;\n{opening}\n{}",
            fib(extra)
        );
        stress(&Folder::new(), "fib stress --runs 3", "a.cpp", &text)
            .exits(0)
            .shows(&format!("-std=gnu++{standard} "));
    }
}

#[test]
#[ignore = "needs clang"]
fn other_flags_for_the_same_standard_are_no_fallback() {
    let folder = Folder::new();
    // From version 17 on, clang knows both names of C++23.
    folder.write(
        "recent",
        r#"exec clang++ $(echo "$@" | sed s/gnu++23/gnu++2b/)"#,
    );
    folder.write("a.cpp", fib("int low[] = {n}"));
    folder.write("a.c", format!("int none(void) {{ return; }}\n{}", fib("")));
    for (settings, source, flag) in [
        ("CXX='sh recent'", "a.cpp", "-Wno-register"),
        ("CC='clang -std=c11'", "a.c", "-Wno-implicit"),
        ("CC=clang CFLAGS=-std=c11", "a.c", "-Wno-implicit"),
    ] {
        let call = format!("{settings} \"$LASTSTONE\" fib stress --max 2 {source}");
        folder.shell(&call).exits(0).shows(flag).hides(FELL_BACK);
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_relative_include_path_is_kept() {
    let folder = Folder::new();
    folder.write("library/mine", "");
    let text = format!("#include <mine>\n{}", fib(""));
    for variable in [
        ("CPLUS_INCLUDE_PATH", "library"),
        ("CXXFLAGS", "-isystemlibrary"),
    ] {
        stress_with(&folder, variable, "fib stress --runs 1", "a.cpp", &text).exits(0);
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_broken_catch_all_header_is_not_the_sources_fault() {
    let run = |broken_from: u32, extra| {
        let folder = Folder::new();
        let header = format!("#if __cplusplus >= {broken_from}\n#error broken\n#endif\n");
        folder.write("library/bits/stdc++.h", header);
        let text = format!("#include <bits/stdc++.h>\n{}", fib(extra));
        stress_with(
            &folder,
            ("CXXFLAGS", "-Ilibrary"),
            "fib stress --runs 1",
            "a.cpp",
            &text,
        )
    };
    run(201_703, "")
        .exits(0)
        .shows("-std=gnu++14")
        .hides(FELL_BACK);
    run(201_703, r#"misspelt("%lld\n")"#)
        .gets("compile error")
        .shows(r#"misspelt("%lld\n")"#)
        .hides("broken");
    run(0, "").exits(3).says("known to be right");
}

#[test]
#[ignore = "needs GCC"]
fn a_source_that_changes_while_it_is_built_is_not_judged() {
    let folder = Folder::new();
    folder.write("cc", "echo >>a.c; exec gcc \"$@\"");
    stress_with(&folder, ("CC", "sh cc"), "fib stress", "a.c", &fib(""))
        .exits(3)
        .says("a.c changed while it was being built");
}

#[test]
#[ignore = "needs GCC"]
fn a_folder_gives_no_points_for_a_compile_error_and_all_for_undefined_behaviour() {
    let folder = Folder::new();
    folder.write("t/1.in", "4000000000");
    let replay = |extra| {
        folder.write("a.c", fib(extra));
        folder.run("fib stress --replay t a.c", "")
    };
    replay("misspelt")
        .gets("compile error\n  Score: passes too few tests (0 points)\n")
        .shows("\n  Tests: 0 of 1 pass, and 1 was not run\n");
    replay(OVERFLOW)
        .gets("undefined behaviour")
        .shows("\n  Score: passes every test (100 points)\n");
}
