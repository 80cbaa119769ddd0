//! Which channel stands for a `nim-range` source, and what it costs to find out.

use super::call::{Aftermath, Call, USUAL};
use super::fake::{Act, ERR, HANG, Launch, Mishap, PASS};
use super::plumbing::{EITHER, NIM_FILES, Place, Plumbing, STREAMS};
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
                for plumbing in [STREAMS, EITHER] {
                    let ended = source(plumbing, starved).stress::<NimRange>(from(least, act));
                    ended.hides("files");
                    assert_eq!(ended.saved, [smallest.as_str()]);
                }
            }
        }
    }
}

#[test]
fn of_two_failures_on_one_input_the_one_with_more_to_show_is_shown() {
    let in_the_fifth = Act::ErrIn { case: 4 };
    for (least, on_streams, on_files, shows_the_files) in [
        (1, Act::Crash, ERR, true),
        (1, ERR, Act::Crash, false),
        (1, Act::Crash, Act::Print("started"), false),
        (1, Act::Crash, Act::Flood, false),
        (10, ERR, in_the_fifth, true),
        (10, in_the_fifth, ERR, false),
    ] {
        let ended = source(EITHER, HANG).stress::<NimRange>(|launch| {
            let act = if launch.reads_a_file {
                on_files
            } else {
                on_streams
            };
            let is_whole = least == 1 || launch.cases.len() == 9;
            when(is_whole, act)
        });
        let report = &ended.report;
        assert_eq!(report.contains(ON_THE_FILES), shows_the_files, "{report}");
    }
}

#[test]
fn a_crash_before_the_output_file_is_made_is_shown_where_the_input_was_read() {
    let late_writer = Plumbing {
        writes: Place::File("not yet"),
        ..NIM_FILES
    };
    for (plumbing, source_text, shows_the_files) in [
        (late_writer, "open('nim.in')", true),
        (late_writer, "", false),
        (STREAMS, "# open('nim.in')", false),
    ] {
        let call = source(plumbing, Act::Crash).with(|call| call.source_text = source_text);
        let report = call.stress::<NimRange>(|_| Act::Crash).report;
        assert_eq!(report.contains(ON_THE_FILES), shows_the_files, "{report}");
    }
}

#[test]
fn the_same_bug_on_both_channels_costs_one_more_run() {
    let ended = source(EITHER, HANG).stress::<NimRange>(from(5000, ERR));
    ended.shows("(50 points)");
    assert_eq!(ended.runs_on_files(), 1);
}

/// A program that never sees its input may pass the first few by luck.
#[test]
fn after_only_three_passes_the_files_get_a_search_although_they_fail_that_input() {
    for (fatal, run, is_searched) in [([10, 9], 4, true), ([10, 1], 5, false)] {
        let opening = fatal.map(|n| vec![n]);
        let ended = source(EITHER, HANG)
            .stress::<NimRange>(|launch| when(launch.cases.starts_with(&opening), ERR));
        ended.shows(&format!("Found on run {run} "));
        assert_eq!(ended.runs_on_files() > 1, is_searched);
    }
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
fn the_clock_does_not_end_the_second_search_short_of_where_the_first_failed() {
    let call = source(EITHER, HANG).with(|call| {
        call.runs = None;
        call.jobs = 1;
        call.start_up = 0.02;
    });
    let ended = call.stress::<NimRange>(|launch| when(launch.ordinal == 200, ERR));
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
