//! The count of a folder's tests, and what it costs.

use std::cell::Cell;
use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use super::call::{Call, USUAL};
use super::channels::ON_THE_FILES;
use super::fake::{Act, ERR, HANG, Mishap, PASS};
use super::plumbing::{EITHER, EITHER_TO_FILE, NIM_FILES, NO_INPUT, Place, Plumbing};
use super::{SOURCE, if_checked, when};
use crate::games::{NimRange, SeqNim};
use crate::judge::{Build, Channel};

/// Tests with n from 11 to 50, in that order, each after this `opening`.
fn forty_tests(opening: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    for n in 11..=50 {
        let path = folder.path().join(format!("{n}.in"));
        fs::write(path, format!("{opening} {n}")).unwrap();
    }
    folder
}

/// A source and a command, with one job and with several.
fn replays(folder: &TempDir) -> Vec<Call> {
    let mut calls = Vec::new();
    for is_source in [false, true] {
        for jobs in [1, 2, 8] {
            calls.push(Call {
                is_source,
                jobs,
                replay: Some(folder.path().into()),
                start_up: 0.01,
                ..USUAL
            });
        }
    }
    calls
}

#[test]
fn the_count_goes_on_past_the_failure_that_is_shown() {
    let folder = forty_tests("");
    for call in replays(&folder) {
        call.fib(|_, _| PASS)
            .shows("(100 points)\n  Tests: 40 of 40 pass\n");
        for act in [ERR, Act::Crash, Act::Flood, Act::Touch { mebibytes: 999 }] {
            call.fib(|n, _| when(n % 4 == 0, act))
                .shows("(0 points)\n  Tests: 30 of 40 pass\n")
                .shows("Input:\n  12\n");
        }
    }
}

#[test]
fn a_search_and_one_file_have_no_count() {
    let folder = forty_tests("");
    let one_file = SOURCE.with(|call| call.replay = Some(folder.path().join("11.in")));
    for call in [SOURCE, one_file] {
        for act in [PASS, ERR] {
            call.fib(|_, _| act).hides("Tests:");
        }
    }
}

#[test]
fn every_time_out_is_counted_and_costs_one_limit() {
    let folder = forty_tests("");
    for call in replays(&folder) {
        for (passes, is_slow) in [
            (10, (|n| n > 20) as fn(u64) -> bool),
            (20, |n| n % 2 == 1),
            (36, |n| n % 10 == 0),
        ] {
            let ended =
                call.fib(|n, launch| when(is_slow(n) && launch.build == Build::Judge, HANG));
            ended.shows(&format!("Tests: {passes} of 40 pass\n"));
            // The first is repeated, both times with a margin. A command's others must end too.
            let for_the_first = 3.0 * 1.25;
            let most = for_the_first + f64::from(40 - passes - 1) + 0.6;
            assert!(ended.seconds < most, "{}", ended.seconds);
        }
        call.fib(|n, _| if n == 11 { ERR } else { HANG })
            .shows("Tests: 0 of 40 pass\n");
    }
}

#[test]
fn a_time_out_that_gets_no_repeat_is_never_the_fault_of_another_job() {
    let folder = forty_tests("");
    for call in replays(&folder) {
        call.fib(|n, launch| when(n == 11 || launch.in_parallel, HANG))
            .shows("Tests: 39 of 40 pass\n");
    }
}

#[test]
fn a_test_within_the_limit_passes_after_a_time_out() {
    let folder = forty_tests("");
    for (act, passes) in [
        (Act::Compute(0.98), 39),
        (Act::Sleep(2.9), 39),
        (Act::Compute(1.0), 0),
    ] {
        replays(&folder)[0]
            .fib(|n, _| if n == 11 { HANG } else { act })
            .shows(&format!("Tests: {passes} of 40 pass\n"));
    }
}

#[test]
fn the_usual_excuses_hold_in_the_count() {
    let folder = forty_tests("");
    for call in replays(&folder) {
        let stray = call.fib(|n, launch| match n {
            11 => ERR,
            _ => when(n == 30 && launch.repeats == 0, HANG),
        });
        stray
            .shows("Tests: 39 of 40 pass\n")
            .shows("1 time-out did not");

        let crowded_out = if call.is_source { HANG } else { ERR };
        call.fib(|n, launch| {
            if n == 11 {
                ERR
            } else {
                when(launch.in_parallel, crowded_out)
            }
        })
        .shows("Tests: 39 of 40 pass\n");
    }
}

#[test]
fn a_wrong_source_takes_no_longer_than_a_right_one_and_a_wrong_command_than_with_one_job() {
    let folder = forty_tests("");
    for call in replays(&folder) {
        let right = call.with(|right| {
            right.is_source = false;
            right.jobs = if call.is_source { call.jobs } else { 1 };
        });
        let usual = right.fib(|_, _| PASS).seconds;
        // A source's clue takes one run of the checked build.
        assert!(call.fib(|_, _| ERR).seconds < usual + 0.011);
    }
}

#[test]
fn a_mishap_leaves_the_rest_not_run() {
    let folder = forty_tests("");
    let call = &replays(&folder)[0];
    let at = |step, mishap| call.with(|call| call.mishap = Some((step, mishap)));
    let left = "Tests: 7 of 40 pass, and 33 were not run";
    at(8, Mishap::CtrlC).fib(|_, _| PASS).shows(left);
    let error = at(8, Mishap::Glitch).fib(|_, _| PASS).result.unwrap_err();
    assert_eq!(error.to_string(), format!("the machine failed\n{left}"));

    for mishap in [Mishap::CtrlC, Mishap::FullDisk] {
        at(9, mishap)
            .fib(|n, _| when(n == 12, ERR))
            .shows("Tests: 7 of 40 pass, and 32 were not run")
            .shows("so not every test was counted");
    }
}

#[test]
fn the_count_is_of_the_judges_build_on_the_channel_that_is_shown() {
    let folder = forty_tests("1");
    let call = SOURCE.with(|call| {
        call.replay = Some(folder.path().into());
        call.plumbing = NIM_FILES;
    });
    call.stress::<NimRange>(|launch| when(launch.cases[0][0] % 8 == 0, ERR))
        .shows("(0 points)\n  Tests: 35 of 40 pass\n  Subtasks with no file");
    call.stress::<NimRange>(|launch| if_checked(launch, Act::Overflow))
        .shows("undefined behaviour")
        .shows("(50 points)\n  Tests: 40 of 40 pass\n");
}

#[test]
fn a_program_that_fails_its_first_test_alike_on_both_channels_is_counted_on_the_files() {
    let folder = forty_tests("1");
    for act in [Act::Crash, HANG, Act::Print("")] {
        let call = SOURCE.with(|call| {
            call.replay = Some(folder.path().into());
            call.plumbing = Plumbing {
                starved: act,
                is_a_late_writer: true,
                ..NIM_FILES
            };
        });
        let ended = call.stress::<NimRange>(|launch| when(launch.cases[0][0] == 11, act));
        ended.shows("Tests: 39 of 40 pass\n").shows(ON_THE_FILES);
        let last = "1\n50\n";
        let runs = ended.inputs(Build::Judge);
        assert_eq!(runs.iter().filter(|&&input| input == last).count(), 1);
    }
}

/// The answer is 0 for every fourth n, from 11 on.
#[test]
fn a_constant_answer_is_counted_on_the_streams() {
    let folder = forty_tests("1");
    let call = SOURCE.with(|call| {
        call.replay = Some(folder.path().into());
        call.plumbing = Plumbing {
            starved: Act::Print("0"),
            ..NO_INPUT
        };
    });
    call.stress::<NimRange>(|_| PASS)
        .shows("Tests: 10 of 40 pass\n")
        .hides(ON_THE_FILES);
}

#[test]
fn a_stray_answer_keeps_the_points_that_a_judge_would_give_it() {
    let folder = forty_tests("1");
    fs::write(folder.path().join("1.in"), "1 1").unwrap();
    let call = SOURCE.with(|call| {
        call.replay = Some(folder.path().into());
        call.plumbing = Plumbing {
            starved: Act::Print(""),
            stray: "1",
            ..NIM_FILES
        };
    });
    call.stress::<NimRange>(|_| ERR)
        .shows("(20 points)\n  Tests: 3 of 41 pass\n")
        .shows("It does better with the standard streams")
        // The failure is still the program's own.
        .shows("Found:    -1\n")
        .shows(ON_THE_FILES);
    // Those points outrank a higher count: here the files pass the other 40 tests.
    call.stress::<NimRange>(|launch| when(launch.cases == [[1]], ERR))
        .shows("(20 points)\n  Tests: 3 of 41 pass\n");
}

#[test]
fn between_equal_scores_the_count_decides_and_not_the_first_failure() {
    let folder = forty_tests("1");
    let call = SOURCE.with(|call| {
        call.replay = Some(folder.path().into());
        call.plumbing = EITHER;
    });
    for is_better_with_a_file in [false, true] {
        let ended = call.stress::<NimRange>(|launch| {
            let n = launch.cases[0][0];
            if launch.reads_a_file == is_better_with_a_file {
                when(n == 11, ERR)
            } else {
                when(n > 30, ERR)
            }
        });
        ended.shows("(0 points)\n  Tests: 39 of 40 pass\n");
    }
}

#[test]
fn each_channel_keeps_its_own_record_of_time_outs() {
    let folder = forty_tests("1");
    let call = SOURCE.with(|call| {
        call.replay = Some(folder.path().into());
        call.plumbing = EITHER;
    });
    // A hang on the streams must not cost the files the excuse for their stray time-out.
    for on_the_streams in [ERR, HANG] {
        let has_strayed = Cell::new(false);
        let ended = call.stress::<NimRange>(|launch| match launch.cases[0][0] {
            11 => ERR,
            30 if launch.reads_a_file => when(!has_strayed.replace(true), HANG),
            40 if !launch.reads_a_file => on_the_streams,
            _ => PASS,
        });
        ended
            .shows("Tests: 39 of 40 pass\n")
            .shows("It does better with the files")
            .hides("time-out");
    }
}

#[test]
fn a_channel_that_first_fails_the_same_test_is_counted_unless_it_has_fewer_points() {
    let folder = forty_tests("1");
    let call = SOURCE.with(|call| {
        call.replay = Some(folder.path().into());
        call.plumbing = EITHER;
    });
    let stress = || {
        call.stress::<NimRange>(|launch| match launch.cases[0][0] {
            5 => when(launch.reads_a_file, ERR),
            n => when(n == 20 || n > 30 && !launch.reads_a_file, ERR),
        })
    };
    stress().shows("Tests: 39 of 40 pass\n");

    fs::write(folder.path().join("05.in"), "1 5").unwrap();
    let ended = stress();
    ended.shows("(20 points)\n  Tests: 20 of 41 pass\n");
    let runs = ended.inputs(Build::Judge);
    assert_eq!(runs.iter().filter(|&&input| input == "1\n50\n").count(), 1);
}

#[test]
fn a_program_that_dies_on_every_small_input_is_counted_where_it_answers() {
    let folder = forty_tests("1");
    for writes in [Place::Stream, Place::File("nim.out")] {
        let call = SOURCE.with(|call| {
            call.replay = Some(folder.path().into());
            call.plumbing = Plumbing {
                writes,
                is_a_late_writer: true,
                ..EITHER
            };
        });
        for act in [Act::Crash, HANG] {
            call.stress::<NimRange>(|launch| when(launch.cases[0][0] <= 11, act))
                .shows("Tests: 39 of 40 pass\n");
        }
    }
}

#[test]
fn a_program_that_hangs_before_it_reads_is_counted_once() {
    let folder = forty_tests("1");
    let call = SOURCE.with(|call| {
        call.replay = Some(folder.path().into());
        call.plumbing = NO_INPUT;
        call.plumbing.starved = HANG;
    });
    let ended = call.stress::<NimRange>(|_| PASS);
    assert!(ended.shows("Tests: 0 of 40 pass\n").seconds < 60.0);
}

#[test]
fn a_program_that_is_just_too_slow_before_it_reads_is_counted_once() {
    let folder = forty_tests("1");
    let call = SOURCE.with(|call| {
        call.replay = Some(folder.path().into());
        call.start_up = 1.1;
    });
    let ended = call.stress::<NimRange>(|_| PASS);
    assert!(ended.shows("Tests: 0 of 40 pass\n").seconds < 60.0);
}

#[test]
fn a_replay_asks_for_the_files_if_a_stray_answer_would_pass_the_shrunk_input() {
    let folder = forty_tests("1");
    let call = SOURCE.with(|call| {
        call.replay = Some(folder.path().into());
        call.saves_a_replay = true;
        call.plumbing = EITHER_TO_FILE;
        call.plumbing.stray = "1\n";
    });
    let ended = call.stress::<NimRange>(|launch| {
        if launch.cases == [[1]] {
            ERR
        } else {
            Act::Crash
        }
    });
    ended
        .fails("wrong answer", "1\n1\n", &[])
        .shows(" --files ");
}

#[test]
fn a_wrong_program_on_the_streams_is_not_counted_on_the_files() {
    let folder = forty_tests("1");
    for starved in [HANG, Act::Crash, Act::Print("7\n"), Act::Flood] {
        let call = SOURCE.with(|call| {
            call.replay = Some(folder.path().into());
            call.plumbing.starved = starved;
        });
        for act in [ERR, HANG] {
            for failing in [11..=11, 20..=20, 1..=50] {
                let ended = call
                    .stress::<NimRange>(|launch| when(failing.contains(&launch.cases[0][0]), act));
                let judged = ended.ledger.iter().filter(|entry| !entry.is_for_a_clue());
                let elsewhere = judged.filter(|entry| entry.trial.channel != Channel::Streams);
                // The first test, its repeat after a time-out, and a run with both channels.
                assert!(elsewhere.count() <= 3, "{starved:?} {act:?} {failing:?}");
            }
        }
    }
}

#[test]
fn a_test_that_changes_or_vanishes_gives_an_error_and_no_verdict() {
    // Before its turn, during the count, before the checked build's turn, and after all of those.
    for (failing, during, name) in [
        (0, 12, "45.in"),
        (11, 12, "45.in"),
        (0, 50, "11.in"),
        (11, 50, "12.in"),
    ] {
        for new_text in [Some("1000"), None] {
            let folder = forty_tests("");
            let path = folder.path().join(name);
            let call = SOURCE.with(|call| call.replay = Some(folder.path().into()));
            let ended = call.fib(|n, launch| {
                if n == during && launch.repeats == 0 {
                    match new_text {
                        Some(text) => fs::write(&path, text).unwrap(),
                        None => fs::remove_file(&path).unwrap(),
                    }
                }
                when(n == failing, ERR)
            });
            assert_eq!(ended.report, "");
            let error = ended.result.unwrap_err().to_string();
            assert!(
                error.contains(&format!("{name} changed or vanished")),
                "{error}"
            );
        }
    }
}

#[test]
fn an_edit_that_keeps_a_tests_length_is_seen_too() {
    let folder = forty_tests("");
    let path = folder.path().join("45.in");
    // The clock of files is coarse, so the test must be older than the edit by more than a moment.
    let file = File::options().write(true).open(&path).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(60))
        .unwrap();
    drop(file);
    let call = SOURCE.with(|call| call.replay = Some(folder.path().into()));
    let ended = call.fib(|_, _| {
        fs::write(&path, " 54").unwrap();
        PASS
    });
    let error = ended.result.unwrap_err().to_string();
    assert!(error.contains("45.in changed or vanished"), "{error}");
}

#[test]
fn each_job_has_eight_small_tests_at_hand_but_only_one_large_one() {
    for (tests, piles, at_hand) in [(40, 1, 8 * 3), (8, 100_000, 3 + 1)] {
        let folder = TempDir::new().unwrap();
        for number in 0..tests {
            let text = format!("1 {piles} {}", "2 ".repeat(piles));
            fs::write(folder.path().join(format!("{number}.in")), text).unwrap();
        }
        let call = USUAL.with(|call| {
            call.replay = Some(folder.path().into());
            call.jobs = 3;
        });
        assert_eq!(call.stress::<SeqNim>(|_| PASS).longest_queue, at_hand);
    }
}
