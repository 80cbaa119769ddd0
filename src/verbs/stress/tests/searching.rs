//! Which inputs run, and which failures count.

use super::call::{Call, USUAL};
use super::fake::{Act, ERR, HANG, Launch, PASS};
use super::{Caveat, SOURCE, if_checked, when};
use crate::games::{NimRange, SeqNim};
use crate::judge::Build;

#[test]
fn the_clock_decides_only_where_the_second_round_stops() {
    let right = |start_up, jobs, runs| {
        Call {
            start_up,
            jobs,
            runs,
            ..USUAL
        }
        .stress::<NimRange>(|_| PASS)
    };
    let [quick, slow, between] = [
        right(0.004, 1, None),
        right(0.15, 2, None),
        right(0.02, 2, None),
    ];
    quick.passes(1000).hides("longer");
    slow.passes(100).shows("For a longer one, use --runs 1000.");
    let nearly_all = right(0.0052, 1, None);
    nearly_all.shows("ended early").shows("--runs 10000.");
    assert!((5.0..5.5).contains(&between.seconds));
    let inputs = quick.inputs(Build::Judge);
    assert!(
        [slow, between]
            .iter()
            .all(|ended| inputs.starts_with(&ended.inputs(Build::Judge)))
    );
    assert!(right(0.15, 2, Some(1000)).inputs(Build::Judge) == inputs);
}

#[test]
fn a_subtask_is_scored_only_after_its_cases_have_run() {
    let right = |runs| {
        Call {
            runs: Some(runs),
            ..USUAL
        }
        .stress::<NimRange>(|_| PASS)
    };
    for (runs, score) in [
        (4, "(0 points)"),
        (20, "(20 points)"),
        (60, "(90 points)"),
        (60, "too few runs to score n ≤ 10^1000"),
        (89, "--runs 90"),
        (90, "(100 points)"),
        (95, "(100 points)"),
    ] {
        right(runs).shows(score);
    }
    let text = right(95).inputs(Build::Judge).concat();
    let near_powers = (10..50).flat_map(|exponent| (1u64 << exponent) - 1..=(1 << exponent) + 1);
    let bounds = [15, 1000].map(|zeros| format!("1{}", "0".repeat(zeros)));
    for n in (1..=1000)
        .chain(near_powers)
        .map(|n| n.to_string())
        .chain(bounds)
    {
        assert!(text.contains(&format!("\n{n}\n")), "{n}");
    }
}

#[test]
fn enough_runs_try_every_input_and_say_so() {
    let call = |max, runs| Call {
        max: Some(max),
        runs: Some(runs),
        ..USUAL
    };
    call(1000, 1_000_000)
        .fib(|n, _| when(n == 137, ERR))
        .fails("wrong answer", "137\n", &[]);
    call(1000, 999)
        .fib(|_, _| PASS)
        .passes(999)
        .shows("complete: every input");
    call(1000, 999)
        .with(|call| call.is_source = true)
        .fib(|_, _| PASS)
        .shows("complete for the judge's build: every input");
    call(1000, 998)
        .fib(|_, _| PASS)
        .passes(998)
        .hides("complete");
    // There is one case, and an input may have it up to 100 or 1000 times.
    call(1, 5000)
        .stress::<NimRange>(|_| PASS)
        .passes(100)
        .shows("complete");
    call(1, 5000)
        .stress::<SeqNim>(|_| PASS)
        .passes(1000)
        .shows("complete");
}

#[test]
fn one_time_out_that_does_not_repeat_is_no_failure() {
    for (jobs, slow) in [(1, 1), (4, 1), (4, 70)] {
        Call { jobs, ..USUAL }
            .fib(|_, launch| when(launch.ordinal == slow, HANG))
            .passes(1000)
            .shows("1 time-out did not repeat")
            .hides("one job");
    }
}

#[test]
fn time_outs_that_keep_coming_are_a_failure_and_are_not_shrunk() {
    for call in [
        USUAL,
        SOURCE,
        Call {
            time_limit: 3.0,
            ..USUAL
        },
    ] {
        let ended = call.fib(|_, launch| when(launch.ordinal % 90 == 0, HANG));
        ended
            .shows("time limit: still")
            .shows("not deterministic")
            .hides("shrunk");
    }
}

#[test]
fn a_commands_failure_only_in_parallel_leads_to_one_job() {
    let call = Call {
        jobs: 4,
        runs: Some(1000),
        ..USUAL
    };
    for act in [ERR, HANG] {
        call.fib(|_, launch| when(launch.in_parallel, act))
            .passes(1000)
            .shows("one job");
    }
    let also_alone = call.fib(|n, launch| when(launch.in_parallel || n > 999, ERR));
    also_alone.fails("wrong answer", "1000\n", &[]);
}

#[test]
fn a_sources_needless_runs_are_not_waited_for() {
    let seconds = |jobs| {
        Call { jobs, ..SOURCE }
            .fib(|n, _| when(n > 20, HANG))
            .seconds
    };
    assert!(seconds(2) <= seconds(1));
}

#[test]
fn the_checked_build_is_held_to_no_limit_on_time_or_memory() {
    let call = SOURCE.with(|call| call.runs = Some(1000));
    // 59 small inputs, 4 extremes, 104 pitfalls, 64 boundaries and 16 random ones.
    for act in [Act::Touch { mebibytes: 900 }, Act::Compute(3.0)] {
        let ended = call.fib(|_, launch| if_checked(launch, act));
        ended
            .passes(1000)
            .shows("and 0 MiB")
            .shows("no undefined behaviour in 247 runs");
    }
    let hanging = call.fib(|n, launch| if_checked(launch, when(n > 20, HANG)));
    hanging
        .passes(1000)
        .shows("in 19 runs")
        .shows("ran out of time on 2 inputs");
}

#[test]
fn a_stray_wrong_answer_of_the_checked_build_counts_and_a_stray_crash_does_not() {
    let once = |act| SOURCE.fib(|n, launch| when(n == 6 && launch.repeats == 1, act));
    once(ERR).fails(
        "undefined behaviour: the checked build answers",
        "6\n",
        &[Caveat::Erratic],
    );
    once(Act::Crash)
        .passes(1000)
        .shows("crashed, but not in every repeat, on 1 input");
}

#[test]
fn a_quick_checked_build_keeps_all_its_runs_although_a_few_are_slow() {
    let seconds = |n| {
        if n == 20 || n == 10u64.pow(15) {
            2.0
        } else {
            0.09
        }
    };
    let ended = SOURCE.fib(|n, launch| if_checked(launch, Act::Compute(seconds(n))));
    ended
        .shows("no undefined behaviour in 247 runs")
        .hides("left out");
}

#[test]
fn a_slow_checked_build_ends_soon_and_still_tries_the_ends() {
    for (seconds, most) in [(0.2, 9.0), (1.0, 9.0), (3.0, 9.0), (6.0, 9.0), (1e9, 12.0)] {
        let ended = SOURCE.fib(|_, launch| if_checked(launch, Act::Compute(seconds)));
        ended.passes(1000).shows("they left out");
        assert!(ended.seconds < most, "{}", ended.seconds);
    }
    let ends = [
        1,
        10,
        11,
        1000,
        1001,
        (1 << 31) - 1,
        1 << 32,
        10u64.pow(15),
        (1 << 63) - 1,
    ];
    for end in ends {
        let ended = SOURCE.stress::<NimRange>(|launch| {
            if launch.cases.contains(&vec![end]) {
                if_checked(launch, Act::Overflow)
            } else {
                if_checked(launch, Act::Compute(3.0))
            }
        });
        ended
            .shows("undefined behaviour: signed")
            .shows("(100 points)");
    }
}

#[test]
fn a_checked_build_that_hangs_on_large_inputs_still_runs_the_small_ones() {
    for (seconds, faulty) in [(0.0, 60), (0.2, 30), (1.0, 7)] {
        let ended = SOURCE.fib(|n, launch| {
            if n == faulty {
                if_checked(launch, Act::Overflow)
            } else if n > 60 {
                if_checked(launch, HANG)
            } else {
                if_checked(launch, Act::Compute(seconds))
            }
        });
        ended.shows("undefined behaviour: signed");
    }
}

#[test]
fn a_sanitizers_report_counts_also_if_it_comes_in_a_repeat() {
    let acts = [PASS, Act::Crash, Act::Overflow];
    let program = |n, launch: &Launch| when(n == 9, *acts.get(launch.repeats).unwrap_or(&PASS));
    SOURCE
        .fib(program)
        .fails("undefined behaviour", "9\n", &[Caveat::Erratic]);
}

#[test]
fn a_stray_time_out_is_excused_also_if_it_comes_in_a_repeat() {
    let acts = [ERR, HANG];
    let program = |n, launch: &Launch| when(n == 9, *acts.get(launch.repeats).unwrap_or(&PASS));
    Call { jobs: 4, ..USUAL }
        .fib(program)
        .passes(1000)
        .shows("1 time-out did not repeat");
}

#[test]
fn slow_inputs_of_a_low_rank_do_not_take_the_budget_from_the_ends() {
    let ended = SOURCE.fib(|n, launch| match n {
        ..40 => PASS,
        0x7FFF_FFFF => if_checked(launch, Act::Overflow),
        _ => if_checked(launch, Act::Compute(3.0)),
    });
    ended.shows("undefined behaviour: signed");
}

#[test]
fn a_checked_build_that_prints_too_much_is_undefined_behaviour() {
    SOURCE
        .fib(|n, launch| if_checked(launch, when(n > 6, Act::Flood)))
        .fails(
            "undefined behaviour: the checked build prints too much",
            "7\n",
            &[],
        );
}

#[test]
fn a_pass_says_so_if_no_checked_run_came_to_its_end() {
    let not_made = "The checks for undefined behaviour were not made.";
    for act in [HANG, Act::Touch { mebibytes: 9000 }] {
        let ended = SOURCE.fib(|_, launch| if_checked(launch, act));
        ended.passes(1000).shows(not_made);
    }
    SOURCE.fib(|_, _| PASS).hides(not_made);
    USUAL.fib(|_, _| PASS).hides("check");
}

#[test]
fn on_a_nearly_full_disk_only_a_failure_that_comes_alone_counts() {
    let call = SOURCE.with(|call| call.is_short_of_room = true);
    for act in [ERR, Act::Crash] {
        let crowded = call.fib(|_, launch| when(launch.in_parallel, act));
        assert_eq!(crowded.report, "");
        assert!(crowded.result.unwrap_err().to_string().contains("disk"));
    }
    call.fib(|n, _| when(n > 20, ERR))
        .fails("wrong answer", "21\n", &[]);
}
