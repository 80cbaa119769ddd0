//! The source form, with nothing but Rust.

use std::env;

use std::env::consts::EXE_SUFFIX;

use crate::harness::{Folder, Outcome, contestant};

const NIM_RANGE: &str = r#"
    fn main() {
        let unused = std::fs::write("output.txt", "");
        let mut answers = String::new();
        for n in READ.unwrap().split_whitespace().skip(1) {
            let n: u64 = n.parse().unwrap();
            let top = n - (1 << n.ilog2()) + 1;
            answers += &format!("{}\n", [top, n / 2 + 1, top, 0][n as usize % 4]);
        }
        WRITE;
    }"#;
const STDIN: &str = "std::io::read_to_string(std::io::stdin())";
const STDOUT: &str = r#"print!("{answers}")"#;

/// The Windows build under Wine has no rustc to find. There, what is tested is that it says so.
fn with_rustc(name: &str, [read, write]: [&str; 2], call: &str, test: impl Fn(&Folder, Outcome)) {
    let folder = Folder::new();
    folder.write(
        name,
        NIM_RANGE.replace("READ", read).replace("WRITE", write),
    );
    let (before, after) = call.split_once("SOURCE").unwrap();
    let mut command = folder.command(before);
    // A developer's own settings would show in the `Built:` line, which unsets them.
    for (variable, _) in env::vars_os() {
        let text = variable.to_string_lossy();
        if text.starts_with("RUST_") || text.starts_with("RUSTC_") {
            command.env_remove(variable);
        }
    }
    let outcome = Outcome::of(command.arg(name).args(after.split_whitespace()), "");
    if cfg!(windows) && !env!("CARGO").ends_with(".exe") {
        outcome.exits(3).says("needs rustc").says("install Rust");
    } else {
        test(&folder, outcome);
    }
}

#[test]
fn a_right_source_passes_quietly_and_leaves_the_folder_alone() {
    let call = "nim-range stress --runs 50 SOURCE --max 1e15";
    with_rustc(
        "1 取石子.rs",
        [STDIN, STDOUT],
        call,
        |folder, outcome| {
            assert_eq!(
                outcome
                    .exits(0)
                    .shows("Built: rustc -O")
                    .shows("(90 points)")
                    .hides("unused")
                    .stderr,
                ""
            );
            assert_eq!(folder.list("."), ["1 取石子.rs", "tmp"]);
            assert!(folder.list("tmp").is_empty());
        },
    );
}

#[test]
fn the_statements_files_need_no_flag_and_the_replay_builds_again() {
    let files = [
        r#"std::fs::read_to_string("nim.in")"#,
        r#"std::fs::write("nim.out", answers)"#,
    ];
    with_rustc(
        "a.rs",
        files,
        "nim-range stress SOURCE --save .",
        |folder, outcome| {
            let report = outcome.gets("runtime error").shows("(90 points)");
            assert_eq!(folder.read("nim-range-1.in"), "1\n18446744073709551616\n");
            report
                .replay(folder)
                .gets("runtime error")
                .shows("PosOverflow");
        },
    );
}

#[test]
fn another_file_in_a_silent_source_is_named() {
    let files = [
        r#"std::fs::read_to_string("input.txt")"#,
        r#"std::fs::write("output.txt", answers)"#,
    ];
    with_rustc("a.rs", files, "nim-range stress SOURCE", |_, outcome| {
        outcome
            .exits(1)
            .shows("write output.txt, but a judge's files are nim.in and nim.out.")
            .hides("--files");
    });
}

#[test]
fn a_source_that_does_not_compile_gets_a_verdict() {
    with_rustc(
        "a.rs",
        [STDIN, "misspelt()"],
        "nim-range stress SOURCE",
        |folder, outcome| {
            outcome
                .gets("compile error")
                .shows("`misspelt`")
                .shows(" a.rs:10:")
                .shows("(0 points)");
            assert!(folder.list("tmp").is_empty());
        },
    );
}

#[test]
fn a_pass_says_that_it_needed_another_edition() {
    let write = format!("let _: Vec<&u8> = [1].into_iter().collect(); {STDOUT}");
    let call = "nim-range stress --runs 1 SOURCE";
    with_rustc("a.rs", [STDIN, &write], call, |_, outcome| {
        outcome
            .exits(0)
            .shows("refuses this source as edition 2021, so it was built as edition 2018.");
    });
}

#[test]
fn rust_has_online_judge_as_a_cfg() {
    let write = r#"if cfg!(ONLINE_JUDGE) { print!("{answers}") }"#;
    let call = "nim-range stress --runs 1 SOURCE";
    with_rustc("a.rs", [STDIN, write], call, |_, outcome| {
        _ = outcome.exits(0)
    });
}

#[test]
fn a_sources_one_wrong_answer_in_parallel_is_a_failure_and_ends_the_other_runs() {
    // The second run has nine cases, and fails once. It waits for the third, which never ends.
    let write = r#"let mark = |name| std::env::temp_dir().join("..").join(name);
        match (answers.lines().count(), answers == "3\n") {
            (9, _) if std::fs::create_dir(mark("failed")).is_ok() => while !mark("hangs").exists() {},
            (_, true) if std::fs::create_dir(mark("hangs")).is_ok() => loop {},
            _ => print!("{answers}"),
        }"#;
    let call = "nim-range stress --max 10 --jobs 2 --time-limit 3600 SOURCE";
    with_rustc("a.rs", [STDIN, write], call, |_, outcome| {
        outcome.gets("wrong answer").shows("not deterministic");
    });
}

#[test]
fn a_compiler_is_taken_from_its_variable_and_may_lack_sanitizers() {
    let folder = Folder::new();
    folder.write("a.cpp", "");
    let mut command = folder.command("fib stress --runs 3 a.cpp");
    command
        .env("CXX", std::path::absolute(contestant()).unwrap())
        .env("CXXFLAGS", "-DA='b c' -O3");
    Outcome::of(&mut command, "")
        .exits(0)
        .shows(
            " -O2 -std=gnu++17 -Wno-register -Wno-reserved-user-defined-literal \
             -Wno-c++11-narrowing -DONLINE_JUDGE ",
        )
        .shows(if cfg!(windows) {
            " -static "
        } else {
            "a.cpp -lm -DA='b c' -O3\n"
        })
        .shows("AddressSanitizer and UndefinedBehaviorSanitizer were left out")
        .hides("refuses");
}

#[test]
fn what_cannot_be_built_gives_status_3_and_the_cure() {
    let folder = Folder::new();
    let sol = format!("sol{EXE_SUFFIX}");
    folder.link(&contestant(), &sol);
    for name in ["a.go", "a.c", "a.java", "a.py"] {
        folder.write(name, "");
    }
    let refusal = |source: &str, compiler: &str| {
        let mut command = folder.command(&format!("fib stress {source}"));
        Outcome::of(
            command.env("PATH", folder.path("tmp")).env("CC", compiler),
            "",
        )
        .exits(3)
        .prints("")
    };
    refusal(&sol, "").says(if cfg!(windows) {
        r"`-- .\sol.exe`"
    } else {
        "`-- ./sol`"
    });
    let unknown = refusal("a.go", "").says(".cpp").says("another language");
    assert!(!unknown.stderr.contains("-- ."));
    refusal("b.cpp", "").says("no file b.cpp");
    refusal("-- a.c", "").says("leave out the `--`");
    refusal("tmp", "").says("is a folder");
    refusal("a.c", "").says("needs gcc").says("set CC");
    refusal("a.c", "tcc").says("CC names tcc");
    refusal("a.java", "").says("install a JDK");
    refusal("a.py", "").says("install Python");
}
