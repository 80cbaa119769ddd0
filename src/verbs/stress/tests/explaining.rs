//! Which clues are given, what they cost, and what a report shows first.

use std::cell::Cell;
use std::fs;

use tempfile::TempDir;

use super::call::{Call, USUAL};
use super::fake::{Act, ERR, HANG, Launch, PASS};
use super::plumbing::{Place, Plumbing, STREAMS};
use super::{Caveat, SOURCE, when};
use crate::cases::Random;
use crate::games::{NimRange, SeqNim};
use crate::judge::{Build, Stack};

const ALONE: &str = "Case 2 passes when it is the only case.";
const WHEN_CHECKED: &str = "The checked build passes this input";
const NEEDS_ITS_FILE: &str = "It passes this input if it can read input.txt.";
pub const FULL_STACK: &str = "a recursion that never ends";
const IN_THE_SECOND: Act = Act::ErrIn { case: 1 };

const WITH_FREOPEN: Call = Call {
    source_text: r#"freopen("input.txt", "r", stdin);"#,
    plumbing: Plumbing {
        reads: Place::File("input.txt"),
        ..STREAMS
    },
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
}

/// The checked build has wider limits.
#[test]
fn a_limit_is_never_put_down_to_the_build() {
    for act in [Act::Compute(1.1), Act::Touch { mebibytes: 300 }, Act::Flood] {
        SOURCE
            .fib(|_, launch| when(launch.build == Build::Judge, act))
            .shows(" limit: ")
            .hides(WHEN_CHECKED);
    }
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
    // The last is the answer to the first input.
    for starved in [ERR, Act::Crash, Act::Flood, HANG, Act::Print("2")] {
        WITH_FREOPEN
            .with(|call| call.plumbing.starved = starved)
            .fib(|_, _| PASS)
            .shows(NEEDS_ITS_FILE)
            .hides("shrunk")
            .hides("Checked build");
    }
}

#[test]
fn a_program_that_fails_by_chance_is_not_told_of_a_file_in_a_comment() {
    for start_up in [0.001, 0.6] {
        let call = Call {
            source_text: "// 'in.txt' 'out.txt'",
            start_up,
            ..SOURCE
        };
        for seed in 0..40 {
            let ended = call.fib(|_, launch| {
                let mut luck = Random::new(seed << 32 | launch.ordinal as u64);
                when(luck.one_in(2), ERR)
            });
            ended.shows("wrong answer").hides(".txt");
        }
    }
}

/// It reads input.txt if that is there, and nothing that can be seen if it is not.
const WITH_GARBAGE: Call = Call {
    plumbing: Plumbing {
        reads: Place::Either("input.txt"),
        maps_its_input: true,
        ..STREAMS
    },
    ..WITH_FREOPEN
};

#[test]
fn a_file_is_named_although_garbage_is_often_right_by_luck() {
    for seed in 0..300 {
        let ended = WITH_GARBAGE.fib(|_, launch| {
            let mut luck = Random::new(seed << 32 | launch.ordinal as u64);
            when(!launch.reads_a_file && !luck.one_in(4), ERR)
        });
        ended.shows(NEEDS_ITS_FILE);
    }
    // The answers to the first inputs are the commonest, so luck may last a while.
    WITH_GARBAGE
        .fib(|n, launch| when(!launch.reads_a_file && n >= 8, ERR))
        .shows(NEEDS_ITS_FILE);
}

#[test]
fn a_file_is_not_named_if_the_program_fails_by_chance_with_it_too() {
    for seed in 0..100 {
        for one_in in [2, 4, 10] {
            let ended = WITH_GARBAGE.fib(|_, launch| {
                let mut luck = Random::new(seed << 32 | launch.ordinal as u64);
                when(luck.one_in(one_in), ERR)
            });
            ended.shows("wrong answer").hides("input.txt");
        }
    }
}

#[test]
fn a_guess_that_hangs_leaves_time_for_the_next() {
    let call = WITH_FREOPEN.with(|call| {
        call.source_text = "'old.txt' 'older.txt' 'input.txt'";
        call.plumbing.starved = HANG;
        call.time_limit = 5.0;
    });
    call.fib(|_, _| PASS).shows(NEEDS_ITS_FILE);
}

#[test]
fn a_proof_that_uses_up_its_time_leaves_the_witnesses_theirs() {
    let call = WITH_FREOPEN.with(|call| call.start_up = 0.6);
    call.fib(|_, _| PASS).shows(NEEDS_ITS_FILE);
}

#[test]
fn a_program_that_needs_standard_input_is_not_run_without_it() {
    let call = SOURCE.with(|call| {
        call.source_text = "// 'in.txt' 'out.txt'";
        call.plumbing.starved = HANG;
    });
    assert!(call.fib(|_, _| ERR).seconds < 0.1);
}

/// The judge's build fails the one input of a replay, and then the two builds act by these scripts,
/// each going on with its last act.
fn has_the_clue(judges: &[Act], checked: &[Act]) -> bool {
    let (replay, _folder) = replay_of("5");
    let counts = [Cell::new(0), Cell::new(0)];
    let ended = replay.with(|call| call.time_limit = 9.0).fib(|_, launch| {
        let (script, count) = match launch.build {
            Build::Judge => (judges, &counts[0]),
            Build::Checked => (checked, &counts[1]),
        };
        let turn = count.replace(count.get() + 1);
        script[turn.min(script.len() - 1)]
    });
    ended.report.contains(WHEN_CHECKED)
}

#[test]
fn a_proof_needs_one_whole_round_and_no_run_against_it() {
    let slow = Act::Compute(0.7);
    // The checked build's first run only looks for a sanitizer's report.
    for (judges, checked, is_proven) in [
        (&[ERR][..], &[PASS][..], true),
        (&[ERR], &[PASS, PASS, PASS, PASS, PASS, ERR], false),
        (&[ERR, ERR, ERR, ERR, ERR, PASS], &[PASS], false),
        (&[ERR], &[PASS, HANG], false),
        (&[ERR], &[PASS, PASS, HANG], true),
        (&[ERR, HANG], &[PASS], false),
        (&[ERR, ERR, HANG], &[PASS], true),
        (&[ERR], &[slow], false),
        (&[ERR], &[PASS, slow], true),
        (&[ERR], &[ERR, PASS], false),
    ] {
        let has_it = has_the_clue(judges, checked);
        assert_eq!(has_it, is_proven, "{judges:?} {checked:?}");
    }
}

#[test]
fn after_a_pass_as_it_stands_a_proof_needs_twelve_failures_in_forty_rounds() {
    // The first failure is the one that was found, and no round of the proof.
    let judges = |passes, failures, then| {
        [
            vec![ERR],
            vec![PASS; passes],
            vec![ERR; failures],
            vec![then],
        ]
        .concat()
    };
    assert!(has_the_clue(&judges(1, 12, PASS), &[PASS]));
    assert!(!has_the_clue(&judges(1, 11, PASS), &[PASS]));
    assert!(has_the_clue(&judges(28, 12, ERR), &[PASS]));
    assert!(!has_the_clue(&judges(29, 12, ERR), &[PASS]));

    // A cut-off on either side then leaves nothing, and so does a late failure with the change.
    assert!(!has_the_clue(&judges(1, 11, HANG), &[PASS]));
    for last in [HANG, ERR] {
        let checked = [vec![PASS; 13], vec![last]].concat();
        assert!(!has_the_clue(&judges(1, 12, ERR), &checked));
    }
}

#[test]
fn a_changed_run_that_passes_the_real_time_limit_has_failed() {
    for starved in [HANG, Act::Sleep(f64::INFINITY)] {
        let call = WITH_FREOPEN.with(|call| {
            call.plumbing.starved = starved;
            call.time_limit = 0.1;
        });
        let ended = call.fib(|_, launch| when(launch.repeats == 3, starved));
        ended.shows("time limit").hides("input.txt");
    }
}

#[test]
fn a_crash_is_put_down_to_the_cases_before_it_only_in_the_last_case() {
    for (input, clue) in [("2 1 1 1 2", true), ("3 1 1 1 2 1 2", false)] {
        let (replay, _folder) = replay_of(input);
        let crash = Act::CrashAfter("First\n");
        let ended = replay.stress::<SeqNim>(|launch| when(launch.cases.len() > 1, crash));
        assert_eq!(ended.report.contains(ALONE), clue, "{}", ended.report);
    }
}

#[test]
fn the_shells_stack_is_named_only_if_the_program_crashes_with_it_twice() {
    let call = SOURCE.with(|call| call.has_a_stack_command = true);
    for (with_the_judges, with_the_shells, is_named) in [
        (PASS, [Act::Crash, Act::Crash], true),
        (ERR, [Act::Crash, Act::Crash], true),
        (PASS, [Act::Crash, PASS], false),
        (PASS, [ERR, ERR], false),
        (Act::Crash, [Act::Crash, Act::Crash], false),
    ] {
        let turn = Cell::new(0);
        let ended = call.fib(|_, launch| match launch.stack {
            Stack::Shells => with_the_shells[turn.replace(1)],
            _ => with_the_judges,
        });
        let report = &ended.report;
        assert_eq!(report.contains("this shell's stack"), is_named, "{report}");
    }
}

#[test]
fn the_stack_is_blamed_for_a_memory_limit_only_if_half_of_it_overflows_twice() {
    let too_large = Act::Touch { mebibytes: 400 };
    for (with_half, is_blamed) in [
        ([Act::Crash, Act::Crash], true),
        ([Act::Crash, too_large], false),
        ([too_large, Act::Crash], false),
        ([ERR, ERR], false),
    ] {
        let turn = Cell::new(0);
        let ended = SOURCE.fib(|_, launch| match (launch.stack, launch.build) {
            (Stack::Halved, _) => with_half[turn.replace(1)],
            (_, Build::Judge) => too_large,
            // It takes all the time that is left.
            (_, Build::Checked) => HANG,
        });
        let report = &ended.report;
        assert_eq!(report.contains(FULL_STACK), is_blamed, "{report}");
    }
}

#[test]
fn guesses_that_hang_leave_the_checked_build_its_time() {
    for names in 0..9 {
        let quoted: String = (0..names).map(|name| format!("'{name}.txt' ")).collect();
        let call = SOURCE.with(|call| {
            call.source_text = quoted.leak();
            call.start_up = 0.3;
        });
        call.fib(|_, launch| match launch.build {
            Build::Judge => HANG,
            Build::Checked => Act::Overflow,
        })
        .shows("time limit")
        .shows("reports undefined behaviour");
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
            let call = WITH_FREOPEN.with(|call| call.plumbing.starved = act);
            let ended = call.fib(|_, _| hang);
            assert!(ended.seconds < 2.1, "{}", ended.seconds);
        }
    }
}

#[test]
fn a_short_input_is_shown_whole_and_a_long_one_at_its_failing_case() {
    let lines = |last| -> String { (1..=last).map(|n| format!("  {n}\n")).collect() };
    let whole = format!("Input:\n  11\n{}In case 9:\nExpected: 5", lines(11));
    for (cases, failing, shown) in [
        (11, 9, whole.as_str()),
        (12, 1, "Input, case 1 of 12:\n  1\nIn case 1:\nExpected: 1"),
        (
            40,
            33,
            "Input, cases 32 and 33 of 40:\n  32\n  33\nIn case 33:\nExpected: 17",
        ),
    ] {
        let (replay, _folder) = replay_of(&format!("{cases}\n{}", lines(cases)));
        let ended = replay.stress::<NimRange>(|launch| {
            let case = launch.cases.iter().position(|case| *case == [failing]);
            case.map_or(PASS, |case| Act::ErrIn { case })
        });
        ended.shows(&format!("{shown}\nFound:    -1\n"));
    }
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
