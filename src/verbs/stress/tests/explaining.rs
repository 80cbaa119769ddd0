//! Which clues are given, what they cost, and what a report shows first.

use std::cell::Cell;
use std::fs;

use tempfile::TempDir;

use super::call::{Call, USUAL};
use super::fake::{Act, ERR, HANG, Launch, PASS};
use super::{Caveat, SOURCE, when};
use crate::cases::Random;
use crate::games::{NimRange, SeqNim};
use crate::judge::Build;

const ALONE: &str = "Case 2 passes when it is the only case.";
const WHEN_CHECKED: &str = "The checked build passes this input";
const IN_THE_SECOND: Act = Act::ErrIn { case: 1 };

const WITH_FREOPEN: Call = Call {
    source_text: r#"freopen("input.txt", "r", stdin);"#,
    ..SOURCE
};

/// The replay of a folder with one test, and that folder.
fn replay_of(input: &str) -> (Call, TempDir) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.in"), input).unwrap();
    let call = SOURCE.with(|call| call.replay = Some(folder.path().into()));
    (call, folder)
}

#[test]
fn a_clue_is_given_only_if_the_changed_run_passes() {
    let wrong = |is_wrong: fn(&Launch) -> bool| {
        SOURCE.stress::<SeqNim>(move |launch| when(is_wrong(launch), IN_THE_SECOND))
    };
    wrong(|launch| launch.cases.len() > 1)
        .shows(ALONE)
        .hides(WHEN_CHECKED)
        .hides("Checked build")
        .hides("Why:");
    wrong(|launch| launch.cases.len() > 1 && launch.build == Build::Judge)
        .shows(WHEN_CHECKED)
        .shows("Checked build");

    let (replay, _folder) = replay_of("2 1 1 1 2");
    let in_the_last = replay.stress::<SeqNim>(|launch| Act::ErrIn {
        case: launch.cases.len() - 1,
    });
    in_the_last.hides(ALONE).shows("Why:");
    SOURCE
        .fib(|_, launch| when(launch.build == Build::Judge, Act::Compute(1.1)))
        .hides(WHEN_CHECKED);
}

#[test]
fn a_clue_is_given_only_if_the_failure_comes_again() {
    let (replay, _folder) = replay_of("2 1 1 1 2");
    replay
        .stress::<SeqNim>(|launch| when(launch.ordinal == 1, IN_THE_SECOND))
        .shows("wrong answer")
        .hides(ALONE)
        .hides(WHEN_CHECKED);
}

#[test]
fn a_file_is_named_whatever_the_verdict_and_stops_the_shrinking() {
    for act in [ERR, Act::Crash, Act::Flood, HANG] {
        WITH_FREOPEN
            .fib(|n, launch| when(n > 3 && !launch.has_an_input_file, act))
            .shows("It passes if the input is in input.txt.")
            .hides("shrunk");
    }
}

#[test]
fn a_program_that_fails_by_chance_is_not_told_that_it_reads_a_file() {
    for seed in 0..40 {
        let ended = WITH_FREOPEN.fib(|_, launch| {
            let mut luck = Random::new(seed << 32 | launch.ordinal as u64);
            when(luck.one_in(2), ERR)
        });
        ended.shows("wrong answer").hides("input.txt");
    }
}

#[test]
fn a_program_that_has_passed_the_shown_input_gets_no_clue_from_a_pass() {
    // It passes the smallest failing input once, when that is repeated after the shrinking.
    let has_passed = Cell::new(false);
    let ended = SOURCE.stress::<SeqNim>(|launch| {
        let is_the_smallest = launch.cases == [[1], [1]];
        if is_the_smallest && launch.repeats >= 3 && !has_passed.replace(true) {
            return PASS;
        }
        when(
            launch.cases.len() > 1 && launch.build == Build::Judge,
            IN_THE_SECOND,
        )
    });
    ended
        .fails("wrong answer", "2\n1\n1\n1\n1\n", &[Caveat::Erratic])
        .hides(ALONE)
        .hides(WHEN_CHECKED);
}

#[test]
fn the_search_for_a_cause_gets_two_seconds_whatever_the_verdict() {
    for act in [ERR, Act::Crash, Act::Flood] {
        for hang in [HANG, Act::Sleep(f64::INFINITY)] {
            let ended = WITH_FREOPEN.fib(|_, launch| {
                let is_changed = launch.build == Build::Checked || launch.has_an_input_file;
                if is_changed { hang } else { act }
            });
            assert!(ended.seconds < 2.1, "{}", ended.seconds);
        }
    }
}

#[test]
fn a_long_input_is_shown_at_its_failing_case() {
    let numbers: String = (1..=40).map(|n| format!("{n}\n")).collect();
    let (replay, _folder) = replay_of(&format!("40\n{numbers}"));
    let ended = replay.stress::<NimRange>(|launch| {
        let case = launch.cases.iter().position(|case| *case == [33]);
        case.map_or(PASS, |case| Act::ErrIn { case })
    });
    ended.shows("Input, case 33 of 40:\n  33\nExpected: 17\nFound:    -1\n");
}

#[test]
fn the_lines_of_an_output_that_was_cut_are_not_counted() {
    USUAL
        .fib(|_, _| Act::Flood)
        .shows("  7\n  …\n")
        .hides("more line");
}

#[test]
fn a_report_goes_from_what_is_wrong_to_how_it_was_found() {
    let (replay, _folder) = replay_of("1 6");
    let ended = replay
        .with(|call| call.saves_a_replay = true)
        .stress::<NimRange>(|launch| when(launch.cases[0][0] > 4, ERR));
    let openings = [
        "wrong answer",
        "  Score:",
        "Input:",
        "Expected:",
        "Found:",
        "  Why:",
        "Failed on",
        "Built:",
        "Saved:",
        "Replay:",
    ];
    let mut lines = ended.report.lines();
    for opening in openings {
        let is_there = lines.any(|line| line.starts_with(opening));
        assert!(is_there, "{opening} is out of place in:\n{}", ended.report);
    }
}
