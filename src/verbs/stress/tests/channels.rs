//! Which channel stands for a `nim-range` source, and what it costs to find out.

use super::call::{Aftermath, Call, USUAL};
use super::fake::{Act, ERR, HANG, Launch, Mishap, PASS};
use super::plumbing::{EITHER, EITHER_TO_FILE, NIM_FILES, NO_INPUT, Place, Plumbing, STREAMS};
use super::{SOURCE, when};
use crate::games::NimRange;
use crate::judge::{Build, Channel};

pub const ON_THE_FILES: &str = "It ran with the files nim.in and nim.out";
const SLEEP: Act = Act::Sleep(f64::INFINITY);
/// The answer to the first input.
const LUCKY: Act = Act::Print("1\n");

fn source(plumbing: Plumbing, starved: Act) -> Call {
    Call {
        plumbing: Plumbing {
            starved,
            ..plumbing
        },
        runs: Some(100),
        ..SOURCE
    }
}

fn from(least: u64, act: Act) -> impl Fn(&Launch) -> Act {
    move |launch| when(launch.cases.iter().any(|case| case[0] >= least), act)
}

impl Aftermath {
    fn runs_on_files(&self) -> usize {
        let trials = self.ledger.iter().map(|entry| &entry.trial);
        trials
            .filter(|trial| matches!(trial.channel, Channel::Files(_)))
            .count()
    }
}

#[test]
fn a_right_program_on_the_streams_runs_each_input_once() {
    for start_up in [0.001, 0.85] {
        let call = source(STREAMS, HANG).with(|call| call.start_up = start_up);
        let ended = call.stress::<NimRange>(|_| PASS);
        ended.passes(100).hides("files");
        assert_eq!(ended.inputs(Build::Judge).len(), 100);
    }
}

#[test]
fn a_right_program_on_the_files_takes_less_than_one_time_limit_more() {
    let usual = source(STREAMS, HANG).stress::<NimRange>(|_| PASS).seconds;
    for starved in [Act::Crash, Act::Print(""), LUCKY, Act::Flood, HANG, SLEEP] {
        let ended = source(NIM_FILES, starved).stress::<NimRange>(|_| PASS);
        ended
            .passes(100)
            .shows("(100 points)")
            .shows(ON_THE_FILES)
            .hides("With the streams")
            .hides("time-out");
        assert!(ended.seconds < usual + 1.0, "{starved:?}");
    }
}

#[test]
fn a_slow_first_run_does_not_cost_a_program_the_streams() {
    for act in [Act::Compute(0.95), Act::Sleep(2.5)] {
        let ended = source(STREAMS, Act::Crash).stress::<NimRange>(|_| act);
        ended.passes(100).hides("files");
    }
}

#[test]
fn a_bug_is_shown_on_the_channel_that_the_program_uses() {
    for least in [1, 10, 500] {
        for starved in [Act::Crash, Act::Print(""), Act::Flood, HANG] {
            for act in [ERR, Act::Print("Answer: 1"), Act::Crash, HANG] {
                let smallest = format!("1\n{least}\n");
                let on_files = source(NIM_FILES, starved).stress::<NimRange>(from(least, act));
                on_files.shows(ON_THE_FILES).hides("two files");
                assert_eq!(on_files.saved, [smallest.as_str()]);
                let on_streams = source(STREAMS, starved).stress::<NimRange>(from(least, act));
                on_streams.hides("files");
                assert_eq!(on_streams.saved, [smallest.as_str()]);
            }
        }
    }
}

#[test]
fn on_a_tie_the_streams_stand_for_a_program_that_uses_both() {
    for (on_streams, on_files, verdict) in [
        (Act::Crash, ERR, "runtime error"),
        (ERR, Act::Crash, "wrong answer"),
        (HANG, ERR, "time limit"),
    ] {
        for fatal in [1, 10] {
            let ended = source(EITHER, HANG).stress::<NimRange>(|launch| {
                let act = if launch.reads_a_file {
                    on_files
                } else {
                    on_streams
                };
                when(launch.cases.contains(&vec![fatal]), act)
            });
            ended
                .fails(verdict, &format!("1\n{fatal}\n"), &[])
                .hides("files");
        }
    }
}

#[test]
fn on_a_tie_a_program_that_opens_files_is_shown_its_own_failure() {
    let plumbing = Plumbing {
        complaint: "no such file",
        is_a_late_writer: true,
        ..NIM_FILES
    };
    for act in [Act::Crash, HANG, Act::Print(""), ERR] {
        source(plumbing, Act::Crash)
            .stress::<NimRange>(|_| act)
            .shows(ON_THE_FILES)
            .hides("no such file")
            .hides("--files");
    }
}

/// These all read standard input, and yet work only on the files.
fn false_readers() -> [Call; 3] {
    let pausing = Plumbing {
        pauses: true,
        ..NIM_FILES
    };
    let complaining = Plumbing {
        waits_if_starved: true,
        is_a_late_writer: true,
        ..NIM_FILES
    };
    [
        source(pausing, Act::Print("")),
        source(complaining, Act::CrashAfter("cannot open nim.in")),
        source(EITHER_TO_FILE, HANG),
    ]
}

#[test]
fn a_read_of_standard_input_is_not_a_use_of_it() {
    for call in false_readers() {
        for (act, shown) in [
            (ERR, "Found:    -1\n"),
            (Act::Crash, "Printed nothing."),
            (HANG, "time limit"),
        ] {
            let at_first = call.stress::<NimRange>(|launch| when(launch.cases == [[1]], act));
            at_first.shows(ON_THE_FILES).shows(shown);
            let always = call.stress::<NimRange>(|_| act);
            always.shows(ON_THE_FILES).shows(shown);
        }
    }
}

#[test]
fn a_right_program_that_waits_for_a_key_runs_twice_on_the_streams() {
    for call in false_readers() {
        let ended = call.stress::<NimRange>(|_| PASS);
        assert_eq!(ended.passes(100).inputs(Build::Judge).len(), 102);
    }
}

#[test]
fn answers_that_differ_in_every_run_do_not_hide_the_channel() {
    let garbage =
        |launch: &Launch| Act::Print(format!("{}\n", 70 - 30 * launch.ordinal as i64).leak());
    for call in false_readers() {
        call.stress::<NimRange>(garbage).shows(ON_THE_FILES);
        call.stress::<NimRange>(|_| Act::PrintAnAddress)
            .shows("Found:    \"0x")
            .shows(ON_THE_FILES);
    }
    source(NIM_FILES, Act::Print(""))
        .stress::<NimRange>(|_| Act::PrintGarbage)
        .shows("Found:    \"z")
        .shows(ON_THE_FILES);
    let ended = source(STREAMS, HANG).stress::<NimRange>(garbage);
    ended.hides("files");
}

#[test]
fn a_start_just_over_a_limit_is_no_sign_of_the_files() {
    let call = source(STREAMS, Act::Print(""));
    for (call, verdict) in [
        (call.with(|call| call.start_up = 1.1), "time limit"),
        (call.with(|call| call.table = 270), "memory limit"),
    ] {
        call.stress::<NimRange>(|_| PASS)
            .fails(verdict, "1\n1\n", &[])
            .hides("files");
    }
}

#[test]
fn how_far_a_run_gets_before_it_is_stopped_is_no_sign_of_the_files() {
    let plumbing = Plumbing {
        maps_its_input: true,
        ..STREAMS
    };
    // Only its first runs end within the margin, and so print their answers.
    source(plumbing, HANG)
        .stress::<NimRange>(|launch| Act::Compute(if launch.repeats < 5 { 1.2 } else { 1.3 }))
        .shows("time limit")
        .hides("files");
}

#[test]
fn a_program_whose_reading_leaves_no_trace_keeps_the_streams() {
    let plumbing = Plumbing {
        maps_its_input: true,
        ..STREAMS
    };
    for act in [Act::Crash, HANG] {
        let ended =
            source(plumbing, act).stress::<NimRange>(|launch| when(launch.cases == [[1]], act));
        assert_eq!(ended.shown().unwrap().trial.channel, Channel::Streams);
    }
}

#[test]
fn files_that_change_nothing_are_not_named() {
    for (act, shown) in [
        (Act::Print("77\n"), "Found:    77\n"),
        (Act::Print("hello\n"), "wrong format"),
        (LUCKY, "Found on run 2 "),
        (Act::CrashAfter("77\n"), "Printed:\n  77\n"),
        (HANG, "time limit"),
    ] {
        let call = source(NO_INPUT, act).with(|call| call.source_text = "'nim.in'");
        call.stress::<NimRange>(|_| PASS)
            .shows(shown)
            .hides("file")
            .hides("nim.out");
    }
}

#[test]
fn a_stray_answer_neither_wins_the_streams_nor_proves_a_clue() {
    let plumbing = Plumbing {
        stray: "1\n",
        ..NIM_FILES
    };
    for act in [ERR, Act::Print(""), Act::Crash] {
        source(plumbing, Act::Print(""))
            .stress::<NimRange>(|launch| when(launch.cases == [[1]], act))
            .shows(ON_THE_FILES)
            .shows("Found on run 1 ")
            .shows("With the streams, run 2 gave `wrong answer`.")
            .shows(" --files ")
            .hides("passes this input if");
    }
}

#[test]
fn a_misspelt_file_is_set_against_the_judges() {
    let plumbing = Plumbing {
        writes: Place::File("nim.ans"),
        ..NIM_FILES
    };
    let call = source(plumbing, Act::Crash).with(|call| call.source_text = "'nim.in' 'nim.ans'");
    // Its bug on the first small input that could prove the clue does not lose it.
    call.stress::<NimRange>(|launch| when(launch.cases == [[3]], ERR))
        .shows("and write nim.ans, but a judge's files are nim.in and nim.out.")
        .hides("--files");
}

#[test]
fn a_misspelt_file_is_named_although_the_program_waits_for_a_key_or_has_the_flag() {
    for (reads, writes) in [("nim.in", "nim.ans"), ("nim.inp", "nim.out")] {
        for (pauses, asks_for_files) in [(true, false), (false, true), (true, true)] {
            let plumbing = Plumbing {
                reads: Place::File(reads),
                writes: Place::File(writes),
                pauses,
                ..STREAMS
            };
            let call = source(plumbing, Act::Print("")).with(|call| {
                call.source_text = format!("'{reads}' '{writes}'").leak();
                call.asks_for_files = asks_for_files;
            });
            let whose = if asks_for_files {
                "--files names"
            } else {
                "a judge's files are"
            };
            let clue = format!("read {reads} and write {writes}, but {whose} nim.in and");
            call.stress::<NimRange>(|_| PASS).shows(&clue);
        }
    }
}

#[test]
fn a_command_that_has_its_files_is_not_told_to_ask_for_them() {
    let command = USUAL.with(|call| {
        call.plumbing = NIM_FILES;
        call.asks_for_files = true;
    });
    let ended = command.stress::<NimRange>(|_| ERR);
    assert!(!ended.ledger.iter().any(|entry| entry.is_for_a_clue()));
}

#[test]
fn a_command_on_the_streams_is_told_to_leave_the_files_out() {
    USUAL
        .with(|call| call.asks_for_files = true)
        .stress::<NimRange>(|_| PASS)
        .shows("the standard streams. Use the files, or leave out --files.");
}

#[test]
fn one_file_beside_a_stream_is_called_one_of_two_only_if_it_is_the_judges() {
    let reading = |name| (Place::File(name), Place::Stream);
    let writing = |name| (Place::Stream, Place::File(name));
    for ((reads, writes), clue) in [
        (
            reading("nim.in"),
            "two files: it passes this input if it reads nim.in and",
        ),
        (
            writing("nim.out"),
            "it reads standard input and writes nim.out.",
        ),
        (reading("in.txt"), "can read in.txt, but a judge's files"),
        (
            writing("out.txt"),
            "out.txt is taken as its output, but a judge's",
        ),
    ] {
        let plumbing = Plumbing {
            reads,
            writes,
            ..STREAMS
        };
        let call =
            source(plumbing, Act::Crash).with(|call| call.source_text = "'in.txt' 'out.txt'");
        call.stress::<NimRange>(|_| PASS)
            .shows(clue)
            .hides("--files");
    }
}

#[test]
fn a_replay_asks_for_the_files_if_the_streams_might_pass_its_one_input() {
    for (stray, starved, is_asked) in [
        ("7", Act::Print(""), true),
        ("7", Act::Crash, false),
        ("", Act::Print(""), false),
    ] {
        let ended = source(Plumbing { stray, ..NIM_FILES }, starved).stress::<NimRange>(|_| ERR);
        assert_eq!(
            ended.report.contains("--files"),
            is_asked,
            "{stray} {starved:?}"
        );
    }
    let ended = source(EITHER, HANG).stress::<NimRange>(|launch| {
        let least = if launch.reads_a_file { 500 } else { 2 };
        from(least, Act::Crash)(launch)
    });
    ended.shows("--files");
}

#[test]
fn after_a_clue_about_files_a_replay_asks_for_them_only_if_the_streams_pass_its_input() {
    let plumbing = Plumbing {
        reads: Place::File("nim.in"),
        ..STREAMS
    };
    source(plumbing, Act::Print("3\n"))
        .stress::<NimRange>(|_| PASS)
        .shows("both files or neither")
        .shows(ON_THE_FILES)
        .hides("--files");

    let plumbing = Plumbing {
        reads: Place::File("in.txt"),
        stray: "1\n",
        ..NIM_FILES
    };
    source(plumbing, Act::Print(""))
        .with(|call| call.source_text = "'in.txt' 'nim.out'")
        .stress::<NimRange>(|_| PASS)
        .shows("can read in.txt and write nim.out")
        .shows("Found on run 1 ")
        .shows(" --files ");
}

#[test]
fn a_source_that_is_held_to_the_files_is_told_of_its_streams_and_not_offered_them() {
    let held =
        |plumbing, starved| source(plumbing, starved).with(|call| call.asks_for_files = true);
    let named = ", but --files names nim.in and nim.out.";
    for starved in [Act::Crash, Act::Print(""), LUCKY, HANG] {
        held(STREAMS, starved)
            .stress::<NimRange>(|_| PASS)
            .shows(&format!("if it gets the standard streams{named}"))
            .shows("(0 points)")
            .shows(" --files ");
        held(STREAMS, starved)
            .stress::<NimRange>(|_| ERR)
            .hides("It passes");
    }
    let plumbing = Plumbing {
        writes: Place::Stream,
        ..NIM_FILES
    };
    held(plumbing, Act::Crash)
        .stress::<NimRange>(|_| PASS)
        .shows(&format!("reads nim.in and writes standard output{named}"))
        .hides("neither");
}

#[test]
fn the_same_bug_on_both_channels_costs_one_more_run() {
    let ended = source(EITHER, HANG).stress::<NimRange>(from(5000, ERR));
    ended.shows("(50 points)");
    assert_eq!(ended.runs_on_files(), 1);
}

#[test]
fn the_files_do_not_excuse_a_failure_that_never_comes_again() {
    for (ordinal, act) in [(1, ERR), (2, ERR), (2, Act::CrashAtOnce), (50, ERR)] {
        source(EITHER, HANG)
            .stress::<NimRange>(|launch| when(launch.ordinal == ordinal, act))
            .shows(&format!("Found on run {ordinal} "))
            .hides("files");
    }
}

#[test]
fn the_streams_do_not_excuse_one_either_if_the_files_go_first() {
    let ended = source(EITHER, HANG).stress::<NimRange>(|launch| match launch.ordinal {
        1 => SLEEP,
        ordinal => when(ordinal == 3, ERR),
    });
    ended.shows("Found on run 2 ").shows(ON_THE_FILES);
}

#[test]
fn the_streams_failure_is_noted_from_one_pass_on() {
    for (least, is_noted) in [(1, false), (2, true)] {
        let ended = source(EITHER, HANG)
            .stress::<NimRange>(|launch| when(!launch.reads_a_file, from(least, ERR)(launch)));
        let note = format!("With the streams, run {least} gave");
        assert_eq!(ended.passes(100).report.contains(&note), is_noted);
    }
}

#[test]
fn the_time_that_is_lost_on_the_streams_is_not_taken_from_the_files() {
    let call = source(NIM_FILES, HANG).with(|call| {
        call.runs = None;
        call.time_limit = 6.0;
    });
    call.stress::<NimRange>(|_| PASS).passes(1000);
}

#[test]
fn the_usage_is_that_of_the_channel_that_stands() {
    let ended = source(EITHER, HANG).stress::<NimRange>(|launch| match launch.cases[0][0] {
        _ if launch.reads_a_file => Act::Touch { mebibytes: 5 },
        1 => Act::Touch { mebibytes: 200 },
        _ => ERR,
    });
    ended.shows(ON_THE_FILES).shows(" 5 MiB of memory");
}

#[test]
fn with_a_bug_on_each_channel_the_one_that_gets_further_stands() {
    let stress = |on_streams: u64, on_files: u64| {
        source(EITHER, HANG).stress::<NimRange>(|launch| {
            let least = if launch.reads_a_file {
                on_files
            } else {
                on_streams
            };
            from(least, ERR)(launch)
        })
    };
    stress(500, 5000)
        .shows("(50 points)")
        .shows(ON_THE_FILES)
        .shows("With the streams, run ")
        .shows(" --files ");
    stress(5000, 500).shows("(50 points)").hides("files");

    // The files pass the input that the streams fail, but they fail an earlier one.
    let ended = source(EITHER, HANG).stress::<NimRange>(|launch| {
        let fatal = if launch.reads_a_file { 5 } else { 500 };
        when(launch.cases.contains(&vec![fatal]), ERR)
    });
    ended.shows("(20 points)").hides("files");
}

#[test]
fn points_outrank_the_length_of_a_search_which_decides_only_between_equal_ones() {
    let call = source(EITHER, HANG).with(|call| call.runs = Some(300));
    // The second round goes back to small numbers.
    let ended = call.stress::<NimRange>(|launch| {
        if launch.reads_a_file {
            when(launch.longest_number > 16, ERR)
        } else {
            when(launch.ordinal > 100 && launch.longest_number <= 3, ERR)
        }
    });
    ended.shows("(90 points)");

    let ended = call.stress::<NimRange>(|launch| {
        let fatal = if launch.reads_a_file { 500 } else { 100 };
        when(launch.cases.contains(&vec![fatal]), ERR)
    });
    ended.fails("wrong answer", "1\n500\n", &[]);
}

#[test]
fn the_clock_does_not_end_the_second_search_short_of_where_the_first_failed() {
    let call = source(EITHER, HANG).with(|call| {
        call.runs = None;
        call.jobs = 1;
        call.start_up = 0.02;
    });
    let ended = call.stress::<NimRange>(|launch| {
        if launch.reads_a_file {
            Act::Compute(0.08)
        } else {
            when(launch.ordinal >= 200, ERR)
        }
    });
    ended.shows("With the streams, run 200 gave `wrong answer`.");
    assert!(ended.figures("ok: no failure in ")[0] >= 200);
}

#[test]
fn a_program_is_not_blamed_for_the_streams_while_its_files_are_untried() {
    for step in [2, 3, 9] {
        let call = source(NIM_FILES, Act::Crash);
        let stop = |mishap| {
            let call = call.with(|call| call.mishap = Some((step, mishap)));
            call.stress::<NimRange>(|_| PASS)
        };
        assert!(stop(Mishap::CtrlC).report.starts_with("interrupted"));
        assert!(stop(Mishap::Glitch).result.is_err());
    }
}

#[test]
fn a_command_is_told_which_files_to_ask_for() {
    for starved in [Act::Crash, Act::Print(""), HANG] {
        let plumbing = Plumbing {
            starved,
            ..NIM_FILES
        };
        let command = Call { plumbing, ..USUAL };
        command
            .stress::<NimRange>(|_| PASS)
            .shows("(0 points)")
            .shows("Use the standard streams, or --files nim.in,nim.out")
            .hides(ON_THE_FILES);
        command.stress::<NimRange>(|_| ERR).hides("files");
    }
}
