//! Answers, from input as people really have it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use num_bigint::BigUint;

use crate::harness::{Folder, GAMES, Outcome, run, unread_pipe, utf16};

#[test]
fn every_sample_gives_its_output() {
    for game in GAMES {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("samples")
            .join(game);
        let mut paths: Vec<_> = fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
        paths.retain(|path| path.extension().unwrap() == "in");
        assert!(paths.len() >= 3);
        for path in paths {
            let expected = fs::read_to_string(path.with_extension("out")).unwrap();
            Outcome::of(Folder::new().command(game).arg(&path), "").answers(&expected);
            run(&format!("{game} -"), fs::read(path).unwrap()).answers(&expected);
        }
    }
}

#[test]
fn saving_or_typing_a_file_another_way_changes_nothing() {
    let cases = [
        ("fib", "83\n", "2\n"),
        (
            "nim-range",
            "3\n2\n3\n18446744073709551617\n",
            "1\n0\n9223372036854775809\n",
        ),
        ("seq-nim", "2\n3\n1 1 2\n2\n1 10\n", "First\nSecond\n"),
    ];
    for (game, clean, expected) in cases {
        let prefixed = |prefix| {
            clean
                .split_inclusive([' ', '\n'])
                .map(|n| format!("{prefix}{n}"))
                .collect()
        };
        let widen = |c: char| {
            if c > ' ' {
                char::from_u32(c as u32 + 0xFEE0).unwrap()
            } else {
                c
            }
        };
        let texts: [String; 17] = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replacen('\n', "\r", 1).replacen('\n', "\r\n", 1),
            clean.trim_end().into(),
            format!("\n\n{}", clean.replace('\n', "\n\n")),
            clean.replace('\n', " \t\n\t ").replace(' ', "\t"),
            clean.replace('\n', " "),
            clean.replace(' ', "\n"),
            format!("\u{FEFF}{clean}"),
            format!("{clean}\x1A"),
            format!("{}\x1A", clean.trim_end()),
            clean.replace(' ', "\u{A0}").replace('\n', "\u{A0}\n"),
            clean.replace(' ', "\u{3000}").replace('\n', "\n\u{3000}"),
            clean.chars().map(widen).collect(),
            prefixed("+"),
            prefixed("0"),
            prefixed("+000000000000000000000000"),
        ];
        for text in texts {
            run(game, &text).answers(expected);
        }
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes = utf16(&clean.replace('\n', "\r\n"), order);
            run(game, &bytes).answers(expected);
            run(game, [bytes, vec![0x1A]].concat()).answers(expected);
        }
    }
}

#[test]
fn lines_need_no_counts() {
    run("fib --lines", "1\n\n 4 \r\n8\r18").answers("1\n1\n8\n5\n");
    run("nim-range --lines", "2\n3\n").answers("1\n0\n");
    run("seq-nim --lines", "1 1 2\n\n1 1 \r1\n1 7").answers("First\nSecond\nFirst\nSecond\n");
}

#[test]
fn brute_force_agrees_with_the_formulas() {
    let up_to = |n: u32| (1..=n).map(|n| format!("{n}\n")).collect();
    let rows = format!("3 3 3 3 3 3\n1 3\n{}\n", "1 ".repeat(100_000));
    for (game, input) in [
        ("fib", up_to(500)),
        ("nim-range", up_to(10)),
        ("seq-nim", rows),
    ] {
        let expected = run(&format!("{game} --lines"), &input).exits(0).stdout;
        run(&format!("{game} --lines --brute"), &input).answers(&expected);
    }
}

#[test]
fn solving_goes_far_past_the_statements() {
    let (mut low, mut high) = (BigUint::ONE, BigUint::from(2u8));
    let mut middle = BigUint::ZERO;
    for index in 0..100_000 {
        low += &high;
        std::mem::swap(&mut low, &mut high);
        if index == 40_000 {
            middle = low.clone();
        }
    }
    run("fib", (&high + &middle).to_string()).answers(&format!("{middle}\n"));

    let power = BigUint::ONE << 300_000u32;
    let input = format!("2 {} {}", &power + 6u8, &power - 2u8);
    run("nim-range", input).answers(&format!("7\n{}\n", power / 2u8 - 1u8));

    run("seq-nim", "1 3 1 18446744073709551617 1").answers("Second\n");
    let many = format!("5000\n{}", "2\n1 1\n".repeat(5000));
    run("seq-nim", many).answers(&"Second\n".repeat(5000));
}

#[test]
fn a_number_may_have_two_million_digits_and_no_more() {
    let nines = "9".repeat(2_000_000);
    run("nim-range", format!("1 +{nines}")).answers("0\n");
    for longer in [
        format!("{nines}9"),
        format!("0{nines}"),
        "９".repeat(2_000_005),
    ] {
        run("nim-range", format!("1 {longer}"))
            .exits(3)
            .says("at most 2,000,000 digits");
    }
}

#[test]
fn a_closed_output_ends_the_reading_quietly() {
    let folder = Folder::new();
    let mut child = folder
        .command("fib --lines")
        .stdout(unread_pipe())
        .spawn()
        .unwrap();
    // The input stays open, so only the closed output can end the program.
    let mut input = child.stdin.take().unwrap();
    while input.write_all(b"83\n").is_ok() {}
    Outcome::from(child).answers("");
}

#[test]
fn each_answer_comes_before_the_next_case_is_sent() {
    let dialogues = [
        ("fib --lines", [("83\n", "2"), ("8\r", "8")]),
        ("nim-range", [("3\n2\n", "1"), ("3\n", "0")]),
        ("seq-nim", [("3\n1\n1\n", "First"), ("2\n1 5\n", "Second")]),
        (
            "seq-nim --lines --brute",
            [("1\n", "First"), ("1 5\n", "Second")],
        ),
    ];
    for (call, dialogue) in dialogues {
        let folder = Folder::new();
        let mut child = folder.command(call).spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (question, answer) in dialogue {
            child
                .stdin
                .as_ref()
                .unwrap()
                .write_all(question.as_bytes())
                .unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        child.wait().unwrap();
    }
}

#[test]
fn lines_take_powers_exactly_and_contest_input_does_not() {
    let in_full = run(
        "nim-range",
        format!("2 1{} 1{}", "0".repeat(1000), "0".repeat(15)),
    );
    run("nim-range --lines", "10^1000\n1e15\n").answers(&in_full.exits(0).stdout);
    run("seq-nim --lines", "1e0 2^0 1e9").answers("First\n");
    run("nim-range", "1 1e15").exits(3);
    for too_long in ["10^2000000", "7^4000000000", "1e99999999999999999999"] {
        run("fib --lines", too_long)
            .exits(3)
            .says("at most 2,000,000 digits");
    }
}
