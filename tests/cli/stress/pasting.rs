//! Each command in a report, pasted into a shell, does what the report says.

use super::compilers::{fib, stress, stress_with};
use crate::harness::{Folder, Outcome};

const ONE_RUN: &str = "fib stress --max 2 --time-limit 30";

/// Pastes the command after `label`, with n = 2 as the input and `more` after it.
fn paste(folder: &Folder, report: &Outcome, label: &str, more: &str) -> Outcome {
    folder.shell(&format!(
        "echo 2 | {{ {} {more}; }}",
        report.line_after(label)
    ))
}

/// Tests a source, and holds its `Built:` command to the same result.
#[track_caller]
fn agrees(folder: &Folder, name: &str, text: &[u8], verdict: &str) -> Outcome {
    folder.write(name, text);
    let report = folder.run(&format!("{ONE_RUN} {name}"), "");
    assert!(report.stdout.starts_with(verdict), "{report:#?}");
    let pasted = paste(folder, &report, "Built: ", "");
    match verdict {
        "ok" => pasted.exits(0).prints("2\n"),
        _ => pasted.exits(1),
    };
    report
}

#[test]
#[ignore = "needs GCC"]
fn built_holds_for_any_name_and_finds_headers_beside_the_source() {
    let text = format!("#include <atcoder/all>\n{}", fib("NOTHING"));
    for name in ["it's.c", "A.CC", "A.Cpp", "A.C", "a.c++"] {
        let folder = Folder::new();
        folder.write("my sol/atcoder/all", "");
        let variable = if name.ends_with(".c") {
            "CFLAGS"
        } else {
            "CXXFLAGS"
        };
        let (flags, name) = ((variable, "-DNOTHING='(void) 0'"), format!("my sol/{name}"));
        let report = stress_with(&folder, flags, ONE_RUN, &name, &text).exits(0);
        paste(&folder, &report, "Built: ", "&& ./a.out").answers("2\n");
    }
}

#[test]
#[ignore = "needs GCC"]
fn the_checked_build_shows_its_fault_below_a_deep_recursion() {
    let down = "int down(int left) { return left ? down(left - 1) : 0; }\n";
    let text = down.to_owned() + &fib("volatile int past = down(1e6) + n * 1e9 / 2; past *= 9");
    let folder = Folder::new();
    let report = stress(&folder, ONE_RUN, "a.c", &text).gets("undefined behaviour: a.c:8:");
    paste(&folder, &report, "Checked build: ", "&& ./a.out")
        .exits(1)
        .says("signed integer overflow");
}

#[test]
#[ignore = "needs GCC and clang"]
fn replay_keeps_the_variables_that_decided_the_verdict() {
    let text = fib("\n#ifdef __clang__\nn = ONE;\n#endif\n");
    for (name, variables) in [
        ("a.c", "CC=clang CFLAGS='-DONE=\"(0 + 1)\" -w'"),
        ("a.cpp", "CXX='clang++ -w' CXXFLAGS=-DONE=1"),
    ] {
        let folder = Folder::new();
        folder.write(name, &text);
        let report = folder.shell(&format!("{variables} \"$LASTSTONE\" {ONE_RUN} {name}"));
        report
            .gets("wrong answer")
            .replay(&folder)
            .gets("wrong answer");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_runs_as_it_does_by_hand() {
    let folder = Folder::new();
    folder.write("sol/two.py", "TWO = 2");
    let deepest = b"def down(n): return n and down(n - 1)\ndown(998); print(2)";
    let late = b"import atexit, two\natexit.register(lambda: print(two.TWO))";
    for text in [
        &deepest[..],
        late,
        b"\xEF\xBB\xBFprint(2)",
        // These two characters of GBK are not valid UTF-8.
        b"# coding: gbk\nprint(2) # \xCA\xAF\xD7\xD3",
    ] {
        agrees(&folder, "sol/a.py", text, "ok");
    }
    for text in [&b"print(2)\n'\xCA\xFF'"[..], b"print(2)\n# \xCA\xFF\n"] {
        agrees(&folder, "sol/a.py", text, "compile error")
            .shows("line 2 is not UTF-8")
            .hides("compiler said");
    }
    assert_eq!(folder.list("sol"), ["a.py", "two.py"]);
}

fn java(before: &[u8], answer: &str) -> Vec<u8> {
    let main = format!("public static void main(String[] a) {{ System.out.println({answer}); }}");
    [before, format!("public class Main {{ {main} }}").as_bytes()].concat()
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_refused_where_javac_refuses_it() {
    let folder = Folder::new();
    folder.write("Two.java", "class Two { static int TWO = 2; }");
    let refused = |text: Vec<u8>| agrees(&folder, "Main.java", &text, "compile error");
    refused(java("\u{FEFF}".as_bytes(), "2"))
        .shows("byte-order mark")
        .hides("compiler said");
    refused(java(b"", "Two.TWO")).shows("Main.java:1: error: cannot find symbol");
}

#[test]
#[ignore = "needs a JDK"]
fn java_runs_with_the_class_path_and_its_traces_name_the_users_file() {
    let folder = Folder::new();
    folder.write("Two.java", "class Two { static int TWO = 2; }");
    folder.write("A.java", java(b"", "Two.TWO"));
    let call = format!("javac -d lib Two.java && CLASSPATH=lib \"$LASTSTONE\" {ONE_RUN} A.java");
    paste(&folder, &folder.shell(&call).exits(0), "Built: ", "").answers("2\n");
    agrees(&folder, "1382B.java", &java(b"", "a[9]"), "runtime error").shows("(1382B.java:1)");
}

#[test]
#[ignore = "needs a JDK"]
fn java_may_have_comments_in_any_encoding() {
    let folder = Folder::new();
    // A word in GBK, in CP949 and in CP1251.
    for comment in [
        b"/* \xCA\xAF\xD7\xD3 */",
        b"/* \xB0\xD4\xC0\xD3 */",
        b"/* \xE8\xE3\xF0\xE0 */",
    ] {
        agrees(&folder, "Main.java", &java(comment, "2"), "ok")
            .shows("-encoding ISO-8859-1")
            .hides("refuses");
    }
    agrees(
        &folder,
        "Main.java",
        &java("/* 石子 */".as_bytes(), "2"),
        "ok",
    )
    .shows("-encoding UTF-8");
    agrees(
        &folder,
        "Main.java",
        &java(b"/* \xD7\xD3 */", "two"),
        "compile error",
    )
    .shows("cannot find symbol")
    .hides("unmappable");
}

#[test]
#[ignore = "needs GCC, a JDK, Python, zsh and fish"]
fn commands_run_in_each_usual_shell() {
    let only_two = b"#include <stdio.h>\nint main(void) { puts(\"2\"); }";
    for (name, text, start) in [
        ("a.c", only_two.to_vec(), " && ./a.out"),
        ("1382B.java", java(b"", "2"), ""),
        ("it's.py", b"print(2)".to_vec(), ""),
    ] {
        let folder = Folder::new();
        folder.write(name, text);
        let mut call = folder.command(&format!("fib stress --time-limit 30 {name}"));
        call.envs(["CPATH", "CLASSPATH", "PYTHONPATH"].map(|variable| (variable, "a b")));
        let report = Outcome::of(&mut call, "").gets("wrong answer");
        folder.write("built", report.line_after("Built: ").to_owned() + start);
        folder.write("replay", report.line_after("Replay: "));
        for shell in ["bash", "zsh", "fish"] {
            folder.shell(&format!("{shell} built")).prints("2\n");
            folder
                .shell(&format!("{shell} replay"))
                .gets("wrong answer");
        }
    }
}
