//! The validator holds an input to the statement's limits and layout.

use crate::harness::{Folder, run, utf16};

fn rows(lengths: &[usize]) -> String {
    let row = |&length: &usize| format!("{length}\n{}\n", vec!["1000000000"; length].join(" "));
    format!(
        "{}\n{}",
        lengths.len(),
        lengths.iter().map(row).collect::<String>()
    )
}

#[test]
fn the_limits_are_inclusive() {
    run("fib validate", "2\n").answers("");
    run("fib validate", "1000000000000000\n").answers("");
    run(
        "nim-range validate",
        format!("2\n1\n1{}\n", "0".repeat(1000)),
    )
    .answers("");
    run("seq-nim validate", rows(&[100_000])).answers("");
    run("seq-nim validate", rows(&[100; 1000])).answers("");
}

#[test]
fn one_past_a_limit_names_the_rule() {
    let cases = [
        ("fib", "1\n".into(), "2 ≤ n ≤ 10^15"),
        ("fib", "1000000000000001\n".into(), "2 ≤ n ≤ 10^15"),
        (
            "nim-range",
            format!("1\n1{}1\n", "0".repeat(999)),
            "1 ≤ n ≤ 10^1000",
        ),
        ("seq-nim", "1\n1\n1000000001\n".into(), "1 ≤ pile ≤ 10^9"),
        ("seq-nim", rows(&[1; 1001]), "1 ≤ t ≤ 1000"),
        ("seq-nim", rows(&[100_001]), "1 ≤ n ≤ 10^5"),
        ("seq-nim", rows(&[50_000, 50_001]), "the sum of n ≤ 10^5"),
    ];
    for (game, input, rule) in cases {
        run(&format!("{game} validate"), input)
            .exits(3)
            .prints("")
            .says(rule);
    }
}

#[test]
fn every_departure_from_the_layout_has_its_place_and_rule() {
    let cases = [
        ("1\n2\n1  2\n", 3, 3, "single spaces"),
        ("1\n2\n1\t2\n", 3, 2, "single spaces"),
        ("1\n2\n1\u{A0}2\n", 3, 2, "U+00A0"),
        ("1\n2\n1\n2\n", 3, 2, "promised 2 piles, but 1 came"),
        ("1\n2\n1 2 \n", 3, 4, "trailing space"),
        ("1\n2\n1 2 3\n", 3, 4, "extra number"),
        ("1 2\n1 2\n", 1, 2, "extra number"),
        (" 1\n2\n1 2\n", 1, 1, "open with white space"),
        ("1\r\n2\r\n1 2\r\n", 1, 2, "LF alone"),
        ("1\n2\n1 2", 3, 4, "ends in a newline"),
        ("1\n\n2\n1 2\n", 2, 1, "blank"),
        ("1\n2\n1 2\n\n", 4, 1, "blank line"),
        ("1\n2\n1 2\n\x1A", 4, 1, "Ctrl-Z"),
        ("1\n2\n1 2\n5\n", 4, 1, "left over"),
        ("2\n2\n1 2\n", 4, 1, "promised 2 cases, but 1 came"),
        ("\u{FEFF}1\n2\n1 2\n", 1, 1, "byte-order mark"),
        ("1\n2\n+1 2\n", 3, 1, "+ sign"),
        ("1\n02\n1 2\n", 2, 1, "leading zero"),
        ("1\n2\n1 ２\n", 3, 3, "ASCII"),
        ("", 1, 1, "empty"),
    ];
    for (input, line, column, rule) in cases {
        run("seq-nim validate", input)
            .exits(3)
            .says(&format!("line {line}, column {column}"))
            .says(rule);
    }
    run("fib validate", utf16("83\n", u16::to_le_bytes))
        .exits(3)
        .says("byte-order mark");
}

#[test]
fn every_bad_file_is_named_and_no_good_one() {
    let folder = Folder::new();
    for (name, text) in [("a.in", "1\n"), ("good.in", "2\n"), ("z.in", "2")] {
        folder.write(name, text);
    }
    folder.run("fib validate good.in good.in", "").answers("");
    // On Windows it is for us to expand the pattern.
    let files = if cfg!(windows) {
        "*.in"
    } else {
        "a.in good.in z.in"
    };
    let errors = folder
        .run(&format!("fib validate absent {files}"), "")
        .exits(3)
        .stderr;
    let openings: Vec<_> = errors.lines().map(|line| &line[..15]).collect();
    assert_eq!(
        openings,
        ["laststone: can'", "laststone: a.in", "laststone: z.in"]
    );
}

#[test]
fn a_folder_is_taken_as_replay_takes_it() {
    let folder = Folder::new();
    for (name, text) in [("t/a/1.in", "2\n"), ("t/._1.in", "x"), ("t/a/1.ans", "2\n")] {
        folder.write(name, text);
    }
    folder.run("fib validate t", "").answers("");
    folder.write("t/input0.txt", "x");
    folder
        .run("fib validate t", "")
        .exits(0)
        .says("Passed over 1 file")
        .says("input0.txt");
    folder.write("t/b/2.in", "1\n");
    folder
        .run("fib validate t", "")
        .exits(3)
        .says("2.in, line 1");
    folder
        .run("fib validate tmp", "")
        .exits(3)
        .says("no .in file");
}

#[cfg(unix)]
#[test]
fn only_regular_files_are_a_folders_tests() {
    let folder = Folder::new();
    folder.write("t/1.in", "2\n");
    folder
        .shell("mkfifo t/2.in; ln -s /dev/zero t/3.in; timeout 20 \"$LASTSTONE\" fib validate t")
        .exits(0)
        .says("Passed over 2 files, first t/2.in");
}
