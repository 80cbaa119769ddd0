//! `--replay`, and the command that the report prints for it.

use std::fs;

use super::stress;
use crate::harness::{Folder, Outcome, contestant, utf16};

#[test]
fn a_file_is_read_as_in_answering_and_the_program_gets_the_clean_form() {
    let folder = Folder::new();
    folder.write("a", "\u{FEFF}1\r\n\r\n2 +01\t５");
    folder.write("b", utf16("1\r\n2\r\n1 5\r\n", u16::to_le_bytes));
    for name in ["a", "b"] {
        stress(&folder, "seq-nim", &format!("--replay {name}"), "logs")
            .exits(0)
            .shows("right on this input");
    }
    assert_eq!(folder.read("log"), "1\n2\n1 5\n;".repeat(2));
}

#[test]
fn an_invalid_test_is_refused_before_the_first_run() {
    let row = format!("60000 {}", "2 ".repeat(60_000));
    for invalid in ["1 2 5", "1 1 0", &format!("2 {row} {row}")] {
        let folder = Folder::new();
        folder.write("t/1.in", "1 1 5");
        folder.write("t/2.in", invalid);
        stress(&folder, "seq-nim", "--jobs 1 --replay t", "logs")
            .exits(3)
            .says("2.in");
        assert!(!folder.path("log").exists());
    }
}

#[test]
fn an_input_past_the_limits_is_refused() {
    let folder = Folder::new();
    folder.write("a", "1 2\r\n5 1000000001");
    stress(&folder, "seq-nim", "--replay a", "none")
        .exits(3)
        .says("line 2, column 3, case 1")
        .says("pile ≤ 10^9");
}

#[test]
fn a_folder_is_a_small_judge() {
    let folder = Folder::new();
    stress(&folder, "fib", "--replay tmp", "none")
        .exits(3)
        .says("no .in file");
    folder.run("fib gen --seed 1 --suite t", "").exits(0);
    stress(&folder, "fib", "--replay t", "none")
        .exits(0)
        .shows("170 inputs")
        .shows("\n  Tests: 170 of 170 pass\n");

    let is_wide = |name: &String| {
        name.ends_with(".in")
            && folder
                .read(&format!("t/{name}"))
                .trim()
                .parse::<i32>()
                .is_err()
    };
    let wide: Vec<_> = folder.list("t").into_iter().filter(is_wide).collect();
    for options in ["--replay t --jobs 1", "--replay t --jobs 3"] {
        stress(&folder, "fib", options, "refuses-64-bits")
            .gets("runtime error")
            .shows(&format!("\n  Tests: {} of 170 pass\n", 170 - wide.len()))
            .shows(&wide[0]);
    }
}

#[test]
fn every_test_of_a_folder_is_judged_or_named() {
    let folder = Folder::new();
    for name in ["sample/1.in", "secret/1.in", "secret/x.in/2.IN"] {
        folder.write(&format!("data/{name}"), "83");
    }
    for hidden in ["sample/._1.in", ".git/1.in", ".DS_Store"] {
        folder.write(&format!("data/{hidden}"), "\0");
    }
    let replay = || stress(&folder, "fib", "--replay data", "none").exits(0);
    replay().shows("the 3 inputs").hides("Passed over");
    for name in ["hrpa.in.1", "input0.txt", "2.in.txt"] {
        folder.write(&format!("data/{name}"), "83");
    }
    replay()
        .shows("the 3 inputs")
        .shows("Passed over 3 files")
        .shows("2.in.txt");
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_a_test_that_leads_nowhere_is_refused() {
    let folder = Folder::new();
    folder.write("secret/1.in", "83");
    folder.write("data/1.in", "83");
    let links =
        "cd data; ln -s ../secret; ln -s . again; ln -s nowhere .#1.in; ln -s nowhere notes";
    folder.shell(links).exits(0);
    let replay = || stress(&folder, "fib", "--replay data", "none");
    replay()
        .exits(0)
        .shows("the 2 inputs")
        .shows("1 file, first data/notes");
    folder.shell("ln -s nowhere data/2.in").exits(0);
    replay().exits(3).says("data/2.in");
}

#[test]
fn a_folder_is_scored_by_the_numbers_in_its_files() {
    let folder = Folder::new();
    let add = |name: &str, n: &str| folder.write(&format!("t/{name}.in"), format!("2\n1\n{n}\n"));
    let replay = |path, fault| stress(&folder, "nim-range", &format!("--replay {path}"), fault);
    add("d-subtask4", "10");
    add("a-subtask1", &format!("1{}", "0".repeat(1000)));
    replay("t", "none")
        .exits(0)
        .shows("\n  Score: passes n ≤ 10^1000 (100 points)\n")
        .shows("Subtasks with no file: n ≤ 1000, n ≤ 10^15\n");
    replay("t", "1000-digit-buffer")
        .exits(1)
        .shows("(20 points)");
    add("c", "11");
    add("b", "2000000001");
    replay("t", "none")
        .exits(0)
        .shows("(100 points)")
        .hides("no file");
    replay("t", "1000-digit-buffer")
        .exits(1)
        .shows("(90 points)");
    replay("t", "unpadded-limb")
        .exits(1)
        .shows("b.in")
        .shows("(50 points)");
    replay("t/b.in", "none").exits(0).hides("Score");
}

#[test]
fn the_output_limit_grows_with_the_right_answer() {
    let folder = Folder::new();
    let case = format!("{}1\n", "8".repeat(999));
    folder.write("a", format!("5000\n{}", case.repeat(5000)));
    stress(
        &folder,
        "nim-range",
        "--replay a --time-limit 30",
        "prints-as-notepad",
    )
    .exits(0);
}

#[test]
fn the_replay_command_survives_awkward_paths() {
    let folder = Folder::new();
    let awkward = if cfg!(windows) {
        "my (1) it's"
    } else {
        "it's my $HOME 程序"
    };
    fs::create_dir(folder.path(awkward)).unwrap();
    folder.link(&contestant(), &format!("{awkward}/sol.exe"));
    let mut command = folder.command("fib stress --files a,b --time-limit 2.5 --save");
    command.args([awkward, "--", &format!("./{awkward}/sol.exe"), "fib", "a+c"]);
    let report = Outcome::of(&mut command, "").exits(1);
    report
        .replay(&folder)
        .gets("wrong answer")
        .shows("Expected: 2\nFound:    no file b\n");
}

#[test]
fn wrong_stored_answers_are_named_and_change_no_verdict() {
    let folder = Folder::new();
    for (name, text) in [
        ("a.in", "83"),
        ("a.out", " 2\r\n"),
        ("b.in", "8"),
        ("b.out", "1"),
        ("C.IN", "4"),
        ("C.OUT", ""),
        ("d.in", "18"),
        ("d.ans", "18"),
    ] {
        folder.write(&format!("t/{name}"), text);
    }
    for (path, fault, status) in [
        ("t", "none", 0),
        ("t", "is-silent", 1),
        ("t/b.in", "none", 0),
    ] {
        let report = stress(&folder, "fib", &format!("--replay {path}"), fault)
            .exits(status)
            .shows("b.out: ")
            .shows("expected 8, found 1")
            .hides("a.out")
            .hides("d.out")
            .hides("Passed over");
        for answer in ["c.out", "d.ans"] {
            assert_eq!(report.stdout.to_lowercase().contains(answer), path == "t");
        }
    }
}

#[test]
fn the_default_suite_gives_a_lost_borrow_90_points() {
    let folder = Folder::new();
    folder.run("nim-range gen --seed 1 --suite t", "").exits(0);
    let replay = |fault| stress(&folder, "nim-range", "--replay t --time-limit 30", fault);
    replay("loses-a-borrow")
        .gets("wrong answer")
        .shows("(90 points)");
    replay("none")
        .exits(0)
        .shows("(100 points)")
        .hides("stored");
}

#[test]
fn without_subtasks_a_folder_gives_all_the_points_or_none() {
    for (game, fault) in [("fib", "reads-32-bits"), ("seq-nim", "counts-all-ones")] {
        let folder = Folder::new();
        let suite = format!("{game} gen --seed 1 --suite t --tests 12");
        folder.run(&suite, "").exits(0);
        let replay = |fault| stress(&folder, game, "--replay t --time-limit 30", fault);
        replay("none")
            .exits(0)
            .shows("\n  Score: passes every test (100 points)\n");
        replay(fault)
            .exits(1)
            .shows("\n  Score: passes too few tests (0 points)\n");
    }
}

#[test]
fn a_replay_shrinks_and_saves_only_if_it_has_a_folder_to_save_in() {
    let folder = Folder::new();
    let huge = format!("2\r\n1\r\n7\r\n9000\r\n5 {}1\r\n", "8 ".repeat(8998));
    folder.write("seq-nim-1.in", &huge);
    let replay = |options: &str| {
        let options = format!("--replay seq-nim-1.in --time-limit 300 {options}");
        stress(&folder, "seq-nim", &options, "counts-all-ones").gets("wrong answer")
    };
    replay("").shows("9000").hides("Saved");
    assert_eq!(folder.list("."), ["seq-nim-1.in", "tmp"]);

    let report = replay("--save .").shows("then shrunk");
    assert_eq!(folder.read("seq-nim-2.in"), "1\n2\n2 1\n");
    assert_eq!(folder.read("seq-nim-1.in"), huge);
    report.replay(&folder).gets("wrong answer");
}
