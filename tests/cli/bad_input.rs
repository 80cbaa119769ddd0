//! Bad input gives status 3, the place and the cause.

use crate::harness::{Folder, GAMES, run, utf16};

#[test]
fn the_message_gives_file_line_column_case_expected_and_found() {
    let folder = Folder::new();
    folder.write("in.txt", "2\r\n1\r\n5\r\n3\r\n2 1.5 4\r\n");
    let outcome = folder.run("seq-nim in.txt", "").exits(3).prints("First\n");
    assert_eq!(
        outcome.stderr,
        "laststone: in.txt, line 5, column 3, case 2: expected pile 2 (a positive integer), \
         found \"1.5\": a whole number has no decimal point\n"
    );
}

#[test]
fn each_notation_has_its_cause_in_every_field() {
    let causes: [(&[u8], _); 16] = [
        (b"0", "zero is not positive"),
        (b"000", "zero is not positive"),
        (b"-5", "negative"),
        (b"1.5", "decimal point"),
        (b"1e15", "exponent"),
        (b"10^15", "power"),
        (b"1,000", "commas"),
        (b"1_000", "separators"),
        (b"12a", "not a digit"),
        (b"++1", "not a digit"),
        (b"+", "needs digits"),
        (b"Sample Input", "heading"),
        (b"1\xFF", "\"1\\xFF\": these bytes are not text"),
        (b"1\x002\0", "byte-order mark"),
        (b"1\x1A2", "Ctrl-Z"),
        (b"\x1B[2J", "\"\\u{1b}[2J\""),
    ];
    let fields = [
        ("fib", ""),
        ("nim-range", ""),
        ("nim-range", "1 "),
        ("seq-nim", "1 "),
        ("seq-nim", "1 3 2 2 "),
    ];
    for (token, cause) in causes {
        for (game, before) in fields {
            let place = format!("standard input, line 1, column {}", before.len() + 1);
            run(game, [before.as_bytes(), token].concat())
                .exits(3)
                .prints("")
                .says(&place)
                .says(cause);
        }
    }
}

#[test]
fn a_long_token_is_cut_short() {
    let outcome = run("fib", "7".repeat(100_000) + "x").exits(3).says("777…");
    assert!(outcome.stderr.len() < 250);
}

#[test]
fn broken_utf16_is_not_text() {
    let whole = utf16("83", u16::to_le_bytes);
    run("fib", &whole[..5]).exits(3).prints("").says("not text");
    run("fib", [&whole[..], b"\0\xD8"].concat())
        .exits(3)
        .prints("")
        .says("not text");
}

#[test]
fn an_empty_input_is_refused() {
    for game in GAMES {
        for input in ["", " \r\n\n", "\u{FEFF}", "\x1A"] {
            run(game, input).exits(3).says("the input is empty");
            run(&format!("{game} --lines"), input)
                .exits(3)
                .says("the input is empty");
        }
    }
}

#[test]
fn an_early_end_says_what_was_promised_and_what_came() {
    run("nim-range", "5\n2\n3\n")
        .exits(3)
        .prints("1\n0\n")
        .says("promised 5 cases, but 2 came");
    run("seq-nim", "2\n1\n1\n")
        .exits(3)
        .says("promised 2 cases, but 1 came");
    run("seq-nim", "1\n4\n2 1 1")
        .exits(3)
        .prints("")
        .says("promised 4 piles, but 3 came");
    for count in ["1000000000000000000", "100000000000000000000000"] {
        run("nim-range", format!("{count} 2"))
            .exits(3)
            .says(&format!("{count} cases, but 1 came"));
        run("seq-nim", format!("1 {count} 2"))
            .exits(3)
            .says(&format!("{count} piles, but 1 came"));
    }
}

#[test]
fn leftovers_are_refused_and_the_answers_stay() {
    run("fib", "83\n8\n")
        .exits(3)
        .prints("2\n")
        .says("line 2, column 1")
        .says("--lines");
    run("nim-range", "1\n2\n3\n")
        .exits(3)
        .prints("1\n")
        .says("promised 1 case");
    run("seq-nim", "1\n2\n2 1 1\n")
        .exits(3)
        .says("line 3, column 5")
        .says("left over");
    run("fib --lines", "8\n1 000\n")
        .exits(3)
        .prints("8\n")
        .says("line 2, column 3, case 2");
    run("fib", "83\n0\n").exits(3).says("left over");
    run("fib", "83\nSample Output\n").exits(3).says("heading");
    run("fib", "83\n\x1A\n8\n").exits(3).says("Ctrl-Z");
}

#[test]
fn a_leftover_is_never_blamed_for_being_zero() {
    for (call, input) in [
        ("fib", "1 000 000"),
        ("fib", "1\u{202F}050"),
        ("fib --lines", "1 000"),
        ("nim-range", "1\n1 000"),
        ("seq-nim", "1\n1\n1 000"),
    ] {
        let cause = "digit separators are not read; leave them out\n";
        run(call, input).exits(3).says(cause);
    }
    for input in ["1 00", "1 +0", "1 ０", "1\n000", "1 100"] {
        run("fib", input).exits(3).says("an input holds one number");
    }
}

#[test]
fn every_pile_is_checked_long_after_the_winner_is_known() {
    let input = format!(
        "1\n100001\n{}0{}\n",
        "12345 ".repeat(60_000),
        " 7".repeat(40_000)
    );
    run("seq-nim", input)
        .exits(3)
        .prints("")
        .says("column 360001, case 1: expected pile 60001");
}

#[test]
fn a_missing_file_or_a_folder_is_named() {
    run("fib absent.txt", "")
        .exits(3)
        .says("can't open absent.txt");
    run("fib tmp", "").exits(3).says("tmp is a folder");
}

#[test]
fn lines_are_mentioned_only_where_the_counts_do_not_match() {
    let condition = "; if the input has no counts, and each line is a case, use --lines\n";
    for (game, input) in [
        ("fib", "1\n2\n3\n"),
        ("nim-range", "3\n5\n6\n"),
        ("nim-range", "1\n2\n3\n4\n"),
        ("seq-nim", "2 1 1\n1 5 7\n"),
        ("seq-nim", "1\n3\n2 1\n"),
    ] {
        run(game, input).exits(3).says(condition);
    }
    for (call, input) in [
        ("fib", ""),
        ("fib", "1.5\n"),
        ("seq-nim", "1\n2\n1 5\nSecond\n"),
        ("nim-range validate", "3\n5\n6\n"),
    ] {
        let message = run(call, input).exits(3).stderr;
        assert!(!message.contains("--lines"), "{message}");
    }
}
