//! The manual's loop for grading a class, run as it is written there.

use std::path::Path;

use crate::harness::{BINARY, Folder, Outcome};

const MANUAL: &str = include_str!("../../../docs/stress.md");
const RIGHT: &str = "#include <stdio.h>\nint main(void) { puts(\"3\"); }";
const WRONG: &str = "#include <stdio.h>\nint main(void) { puts(\"7\"); }";

fn the_loop() -> &'static str {
    let (_, section) = MANUAL.split_once("## Grade a class").unwrap();
    let mut blocks = section.split("```sh\n").skip(1);
    let block = blocks.find(|block| block.contains("done\n")).unwrap();
    block.split_once("```").unwrap().0
}

/// The one test has n = 5, which has 3 winning moves.
fn grade(shell: &str, entries: &[(&str, &str)]) -> (Outcome, Folder) {
    let folder = Folder::new();
    folder.write("tests/1.in", "1\n5\n");
    folder.write("grade", the_loop());
    folder.link(Path::new(BINARY), "laststone");
    for (name, text) in entries {
        folder.write(name, text);
    }
    let outcome = folder.shell(&format!("PATH=\"$PWD:$PATH\" {shell} grade"));
    assert_eq!(outcome.stderr, "");
    (outcome, folder)
}

#[test]
#[ignore = "needs GCC and zsh"]
fn each_entry_gets_its_own_line_and_a_refused_one_its_reason() {
    let entries = [
        ("class/.DS_Store", ""),
        ("class/ana lee.c", WRONG),
        ("class/bo.pas", "begin end."),
        ("class/chen.c", RIGHT),
    ];
    for shell in ["sh", "bash", "zsh"] {
        let (outcome, folder) = grade(shell, &entries);
        let reason = folder.read("reports/class/bo.pas.txt");
        assert!(
            reason.contains("bo.pas") && reason.contains(".cpp"),
            "{reason}"
        );
        outcome.prints(&format!(
            "class/ana lee.c: wrong answer
  Score: passes no subtask (0 points)
  Tests: 0 of 1 pass
class/bo.pas: {reason}\
class/chen.c: ok: the program is right on the 1 input in tests
  Score: passes n ≤ 10 (20 points)
  Tests: 1 of 1 pass
"
        ));
    }
}

#[test]
#[ignore = "needs GCC"]
fn entries_of_one_name_in_their_own_folders_keep_their_reports() {
    let entries = [("class/ana/nim.cpp", WRONG), ("class/bo/nim.cpp", RIGHT)];
    let (outcome, folder) = grade("sh", &entries);
    outcome
        .shows("class/ana/nim.cpp: wrong answer\n")
        .shows("\nclass/bo/nim.cpp: ok");
    assert!(
        folder
            .read("reports/class/ana/nim.cpp.txt")
            .contains("Found:    7\n")
    );
    assert!(
        folder
            .read("reports/class/bo/nim.cpp.txt")
            .starts_with("ok")
    );
}
