//! The user's shell decides no verdict of a source, and a pasted command agrees.

use super::compilers::{SEQ_NIM, fib};
use crate::harness::{Folder, Outcome};

const ONE_RUN: &str = "\"$LASTSTONE\" fib stress --max 2 --time-limit 30";

/// Holds a source, and its `Built:` command in the same shell, to this status.
#[track_caller]
fn ends_with(status: i32, setting: &str, name: &str, text: &str) -> Outcome {
    let folder = Folder::new();
    folder.write(name, text);
    let in_the_shell = |command: &str| folder.shell(&format!("export {setting}; {command}"));
    let report = in_the_shell(&format!("{ONE_RUN} {name}")).exits(status);
    in_the_shell(report.line_after("Built: ")).exits(status);
    report
}

#[test]
#[ignore = "needs Python"]
fn python_keeps_its_assertions_and_its_warnings() {
    ends_with(1, "PYTHONOPTIMIZE=1", "a.py", "assert False\nprint(2)").gets("runtime error");
    let warns = "import warnings\nwarnings.warn('old')\nprint(2)";
    ends_with(0, "PYTHONWARNINGS=error", "a.py", warns);
    ends_with(0, "PYTHONIOENCODING=utf-16", "a.py", "print(2)");
}

#[test]
#[ignore = "needs a JDK"]
fn java_takes_no_flags_from_the_shell() {
    let text = "class A { public static void main(String[] words) {
        assert false; System.out.println(new Integer(2)); } }";
    for setting in [
        "JAVA_TOOL_OPTIONS=-ea",
        "JDK_JAVA_OPTIONS=-ea",
        "JDK_JAVAC_OPTIONS=--no-such-flag",
    ] {
        ends_with(0, setting, "A.java", text);
    }
}

#[test]
fn rust_stays_stable() {
    let text = "#![feature(never_type)] fn main() { println!(\"2\") }";
    ends_with(1, "RUSTC_BOOTSTRAP=1", "a.rs", text).gets("compile error");
}

#[test]
#[ignore = "needs GCC with its Russian messages, and clang"]
fn c_gets_a_judges_compiler_and_allocator() {
    ends_with(1, "LANGUAGE=ru", "a.c", &fib("misspelt")).shows("error: ");
    let overridden = "CC=clang CCC_OVERRIDE_OPTIONS=+-Dmain=other";
    ends_with(0, overridden, "a.c", &fib(""));
    let sees_it = fib(r#"char *getenv(const char *); if (getenv("MALLOC_PERTURB_")) n = 1"#);
    ends_with(0, "MALLOC_PERTURB_=1", "a.c", &sees_it);
}

#[test]
#[ignore = "needs GCC"]
fn no_file_beside_a_source_hides_a_header_of_the_library() {
    let folder = Folder::new();
    folder.write("vector", "a program that was built here");
    folder.write("mine.h", "");
    folder.write("library/theirs.h", "");
    let text = SEQ_NIM.replace("EXTRA", "");
    folder.write("a.cpp", text + "\n#include <mine.h>\n#include <theirs.h>");
    for list in [":library", "library:$PWD"] {
        let export = format!("export CPLUS_INCLUDE_PATH={list}");
        let call = format!("{export}; \"$LASTSTONE\" seq-nim stress --runs 1 a.cpp");
        let report = folder.shell(&call).exits(0);
        let pasted = format!("{export}; {}", report.line_after("Built: "));
        folder.shell(&pasted).exits(0);
    }
}

#[test]
fn a_command_keeps_every_variable() {
    let script = "sh -c 'echo $((PYTHONOPTIMIZE + LANGUAGE))'";
    let call = format!("PYTHONOPTIMIZE=1 LANGUAGE=1 {ONE_RUN} -- {script}");
    Folder::new().shell(&call).exits(0);
}
