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
        b"# coding: gbk\nprint(2) # \xCA\xAF",
    ] {
        agrees(&folder, "sol/a.py", text, "ok");
    }
    agrees(
        &folder,
        "sol/a.py",
        b"print(2); '\xCA\xFF'",
        "compile error",
    );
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
    refused(java("\u{FEFF}".as_bytes(), "2")).shows("byte-order mark");
    refused(java(b"/* \xD7\xD3 */", "2")).shows("GBK");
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
