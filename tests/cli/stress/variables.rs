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
fn the_variables_of_the_system_are_hidden_all_at_once() {
    let names = [
        "DEBUGINFOD_URLS",
        "FORCE_COLOR",
        "GLIBC_TUNABLES",
        "LANGUAGE",
        "MALLOC_PERTURB_",
    ];
    let text = format!(
        "fn main() {{ assert!({names:?}.iter().all(|name| std::env::var(name).is_err())); println!(\"2\") }}"
    );
    let settings = names.map(|name| format!("{name}=1")).join(" ");
    let report = ends_with(0, &settings, "a.rs", &text);
    for name in names {
        assert!(
            report
                .line_after("Built: ")
                .contains(&format!("-u {name} "))
        );
    }
}

#[test]
fn broken_tools_name_the_variables_that_they_did_not_get() {
    for (tool, name) in [("rustc", "a.rs"), ("javac", "A.java"), ("python3", "a.py")] {
        let folder = Folder::new();
        folder.write(name, "");
        for tool in [tool, "java"] {
            folder.write(&format!("bin/{tool}"), "#!/bin/sh\necho no room; exit 1");
        }
        let run = |setting: &str| {
            let call = format!("chmod +x bin/*; env -i PATH=$PWD/bin {setting} {ONE_RUN} {name}");
            folder.shell(&call).exits(3).says("no room")
        };
        run("MALLOC_ARENA_MAX=1 LANGUAGE=en")
            .says("did not get LANGUAGE, MALLOC_ARENA_MAX from your shell")
            .says("`--`");
        assert!(!run("").stderr.contains("your shell"));
    }
}

#[test]
#[ignore = "needs GCC and clang"]
fn no_style_of_messages_loses_a_warning() {
    let style = "-fdiagnostics-color=always -fno-diagnostics-show-option -fmessage-length=30";
    for setting in [
        format!("CC=gcc CFLAGS='{style} -fdiagnostics-urls=always'"),
        format!("CC=clang CFLAGS='{style}'"),
    ] {
        ends_with(0, &setting, "a.c", &fib(r#"sscanf("", "%d", &n)"#)).shows("warning: format");
    }
}

#[test]
#[ignore = "needs GCC with its Russian messages, and clang"]
fn c_gets_a_judges_compiler() {
    ends_with(1, "LANGUAGE=ru", "a.c", &fib("misspelt")).shows("error: ");
    let overridden = "CC=clang CCC_OVERRIDE_OPTIONS=+-Dmain=other";
    ends_with(0, overridden, "a.c", &fib(""));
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
