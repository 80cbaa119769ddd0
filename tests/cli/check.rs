//! The checker's verdicts.

use crate::harness::{Folder, Outcome, utf16};

/// The answers are 1, 0 and 3.
const NIM: &str = "3\n2\n3\n6\n";

fn check(game: &str, input: &str, output: impl AsRef<[u8]>) -> Outcome {
    let folder = Folder::new();
    folder.write("in", input);
    folder.run(&format!("{game} check in -"), output)
}

#[track_caller]
fn verdict(outcome: Outcome, status: i32) -> Outcome {
    let opening = ["ok ", "wrong answer ", "wrong output format ", "FAIL "][status as usize];
    assert!(outcome.stderr.starts_with(opening), "{outcome:?}");
    outcome.exits(status).prints("")
}

#[test]
fn white_space_and_encoding_never_decide() {
    for text in [
        "1\n0\n3\n",
        "1 0\t3",
        "\r\n1\r\n\r\n0\r3\u{A0}\r\n\n",
        "\u{FEFF}1 0 3",
    ] {
        verdict(check("nim-range", NIM, text), 0);
    }
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        verdict(check("nim-range", NIM, utf16("1\r\n0\r\n3\r\n", order)), 0);
    }
}

#[test]
fn an_ok_names_what_a_judge_would_reject() {
    let ok = |output: &[u8]| verdict(check("fib", "83", output), 0);
    ok(&utf16("2\r\n", u16::to_le_bytes)).says("a judge would reject its UTF-16");
    ok("\u{3000}2".as_bytes()).says("U+3000");
    ok(b"2\n\x1A").says("Ctrl-Z");
    assert_eq!(
        ok("\u{FEFF}2 \r\n".as_bytes()).stderr,
        "ok 1 case, all right\n"
    );
}

#[test]
fn an_ok_notes_answers_that_share_a_line() {
    verdict(check("nim-range", NIM, "1\n0 3\n"), 0).says("judges that compare lines");
    let apart = verdict(check("nim-range", NIM, "1 \r0\r\n\n3"), 0);
    assert_eq!(apart.stderr, "ok 3 cases, all right\n");
}

#[test]
fn a_wrong_answer_names_the_first_case_and_counts_them_all() {
    assert_eq!(
        verdict(check("nim-range", NIM, "1 5 -3"), 1).stderr,
        "wrong answer in, line 3, case 2 (n = 3): expected 0, found 5 (2 of 3 cases wrong)\n"
    );
    verdict(check("seq-nim", "1\n\n3\n2 1 1\n", "Second"), 1)
        .says("line 3, case 1 (3 piles: 2 1 1)");
}

#[test]
fn negative_missing_extra_and_miscased_answers_are_wrong_answers() {
    verdict(check("fib", "83", "-2"), 1).says("found -2");
    verdict(check("nim-range", NIM, "1 0"), 1)
        .says("case 3")
        .says("missing");
    verdict(check("nim-range", NIM, ""), 1).says("3 of 3 cases wrong");
    verdict(check("nim-range", NIM, "1 0 3 4"), 1)
        .says("found 4")
        .says("extra");
    verdict(check("seq-nim", "1 1 1", "FIRST"), 1).says("only the letter case differs");
    assert!(
        !verdict(check("seq-nim", "1 1 1", "second"), 1)
            .stderr
            .contains("letter case")
    );
}

#[test]
fn a_token_that_is_no_answer_is_a_wrong_format() {
    for token in [
        "05", "+5", "5.0", "-0", "-05", "-", "5e0", "Alice", "５", "5\0",
    ] {
        verdict(check("fib", "5", token), 2).says("expected 5, found \"");
    }
    verdict(check("fib", "5", b"\xFF5"), 2).says("\\xFF5");
    verdict(check("fib", "5", "5 done"), 2);
    verdict(check("seq-nim", "1 1 1", "1"), 2).says("First or Second");
}

#[test]
fn the_first_mistake_decides_the_verdict() {
    verdict(check("nim-range", NIM, "7 x 3"), 1).says("2 of 3");
    verdict(check("nim-range", NIM, "x 7 3"), 2).says("2 of 3");
}

#[test]
fn long_numbers_are_compared_exactly_and_cut_around_the_difference() {
    let input = format!("1 2{}1", "0".repeat(999));
    let answer = |middle: char| format!("1{}{middle}{}1", "0".repeat(499), "0".repeat(499));
    verdict(check("nim-range", &input, answer('0')), 0);
    let outcome = verdict(check("nim-range", &input, answer('7')), 1)
        .says("000070000")
        .says("digit 501");
    assert!(outcome.stderr.len() < 300);
    verdict(check("nim-range", NIM, "9".repeat(3_000_000)), 1).says("at least 1 of 3");
}

#[test]
fn what_cannot_be_judged_is_a_fail() {
    verdict(check("nim-range", "2\n2\nx\n", "wrong"), 3).says("line 3, column 1");
    let folder = Folder::new();
    for (name, text) in [("in", "83"), ("right", "2"), ("wrong", "3")] {
        folder.write(name, text);
    }
    verdict(folder.run("fib check - right right", "83"), 0);
    verdict(folder.run("fib check in wrong right", ""), 1);
    verdict(folder.run("fib --lines check in right", ""), 3);
    verdict(folder.run("fib check in right wrong", ""), 3)
        .says("answer file wrong is itself wrong");
    for operands in [
        "",
        "in",
        "- -",
        "absent absent",
        "in absent wrong",
        "in right absent",
        "absent right",
        "in tmp",
        "in right --x",
        "in right right right",
    ] {
        verdict(folder.run(&format!("fib check {operands}"), ""), 3);
    }
}

#[test]
fn a_long_row_is_told_by_its_runs() {
    let (folder, ones) = (Folder::new(), "1 ".repeat(1000));
    folder.write("out", "Alice");
    for (row, shown) in [
        (ones.clone(), "(1000 piles: 1 (1000 times))"),
        (format!("5 {ones}7"), "(1002 piles: 5 1 (1000 times) 7)"),
        ("7 ".repeat(500) + "1", "(501 piles: 7 (500 times) 1)"),
    ] {
        let input = format!("1 {} {row}", row.split_whitespace().count());
        folder
            .run("seq-nim check - out", input)
            .exits(2)
            .says(shown);
    }
}

#[test]
fn a_missing_output_is_the_contestants_fault() {
    let folder = Folder::new();
    folder.write("answer", "2");
    for call in ["fib check - nim.out", "fib check - nim.out answer"] {
        verdict(folder.run(call, "83"), 2).says("no file nim.out");
        verdict(folder.run(call, "x"), 3);
    }
}
