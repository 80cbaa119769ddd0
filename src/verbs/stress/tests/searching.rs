//! Which inputs run, and which failures count.

use super::fake::{Act, ERR, HANG, Launch, PASS};
use super::{Caveat, USUAL, when};
use crate::game::Size;
use crate::games::NimRange;
use crate::judge::{Build, Verdict};

fn if_checked(launch: &Launch, act: Act) -> Act {
    when(launch.build == Build::Checked, act)
}

#[test]
fn the_clock_decides_only_where_the_second_round_stops() {
    let right = |start_up, jobs, runs| {
        let call =
            USUAL.with(|call| (call.start_up, call.jobs, call.runs) = (start_up, jobs, runs));
        call.stress::<NimRange>(|_| PASS)
    };
    let quick = right(0.004, 1, None).passes(1000);
    let slow = right(0.15, 2, None).passes(100);
    let between = right(0.02, 2, None);
    assert!((5.0..5.5).contains(&between.seconds) && between.search.was_cut_short);
    assert!(quick.inputs.starts_with(&slow.inputs) && quick.inputs.starts_with(&between.inputs));
    assert!(right(0.15, 2, Some(1000)).inputs == quick.inputs && !quick.search.was_cut_short);
}

#[test]
fn a_subtask_is_scored_only_after_its_cases_have_run() {
    let right = |runs| {
        USUAL
            .with(|call| call.runs = Some(runs))
            .stress::<NimRange>(|_| PASS)
    };
    let score = |runs| {
        right(runs)
            .search
            .scoring
            .lines::<NimRange>(runs, &[])
            .concat()
    };
    assert!(score(4).contains("(0 points)") && score(20).contains("(20 points)"));
    assert!(score(94).contains("--runs 95") && score(95).ends_with("(100 points)"));

    let text = String::from_utf8(right(95).inputs.concat()).unwrap();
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
fn a_time_out_that_does_not_repeat_is_no_failure() {
    for (jobs, slow) in [(1, 1), (4, 1), (4, 70)] {
        let call = USUAL.with(|call| call.jobs = jobs);
        let record = call
            .fib(|_, launch| when(launch.ordinal == slow, HANG))
            .passes(1000)
            .record;
        assert!(record.unrepeated_time_outs == 1 && record.allows_parallel());
    }
}

#[test]
fn a_wrong_answer_or_a_crash_that_does_not_repeat_is_a_failure() {
    let once = |call: super::Call, nth, act| call.fib(|_, launch| when(launch.ordinal == nth, act));
    let command = USUAL.with(|call| call.jobs = 4);
    once(USUAL, 9, ERR).fails("wrong answer", "10\n", &[Caveat::Erratic]);
    once(command, 1, Act::Crash).fails("runtime error", "2\n", &[Caveat::Erratic]);
    // A source's two builds take turns, so both of these launches have n = 6.
    for nth in [9, 10] {
        let source = command.with(|call| call.is_source = true);
        once(source, nth, ERR).fails("wrong answer", "6\n", &[Caveat::Erratic]);
    }
}

#[test]
fn a_commands_failure_only_in_parallel_leads_to_one_job() {
    let call = USUAL.with(|call| (call.jobs, call.runs) = (4, Some(1000)));
    for act in [ERR, HANG] {
        let ended = call.fib(|_, launch| when(launch.in_parallel, act));
        assert!(!ended.passes(1000).record.allows_parallel());
    }
    let also_alone = call.fib(|n, launch| when(launch.in_parallel || n > 999, ERR));
    also_alone.fails("wrong answer", "1000\n", &[]);
}

#[test]
fn any_number_of_jobs_gives_the_same_failure() {
    let failure = |jobs| {
        let ended = USUAL
            .with(|call| call.jobs = jobs)
            .fib(|n, _| when(n > 60 && n % 97 == 13, ERR));
        (
            ended.search.outcome.passed,
            ended.shrunk.unwrap().failure.batch().clone(),
        )
    };
    assert!(failure(1) == failure(2) && failure(1) == failure(8));
}

#[test]
fn a_sources_needless_runs_are_not_waited_for() {
    let seconds = |jobs| {
        let call = USUAL.with(|call| (call.jobs, call.is_source) = (jobs, true));
        call.fib(|n, _| when(n > 20, HANG)).seconds
    };
    assert!(seconds(2) <= seconds(1));
}

#[test]
fn the_judges_build_goes_on_after_undefined_behaviour() {
    for act in [Act::Overflow, Act::Crash, ERR] {
        let ended = USUAL
            .with(|call| call.is_source = true)
            .fib(|n, launch| match launch.build {
                Build::Judge => when(n == 50, Act::Crash),
                Build::Checked => when(n >= 30, act),
            });
        ended.fails("undefined behaviour", "30\n", &[]);
        assert!(matches!(
            ended.search.outcome.failures[..],
            [(29, _), (49, _)]
        ));
    }
}

#[test]
fn the_checked_build_is_held_to_no_limit_and_may_crash_once() {
    let call = USUAL.with(|call| (call.is_source, call.jobs, call.runs) = (true, 2, Some(1000)));
    let checked = |act| {
        call.fib(|_, launch| if_checked(launch, act))
            .passes(1000)
            .record
    };
    let heavy = checked(Act::Touch { mebibytes: 900 });
    assert!(heavy.clean_checks > 100 && heavy.peak.memory == Size(0));
    assert!(checked(Act::Compute(3.0)).clean_checks > 100);
    let hanging = call.fib(|n, launch| if_checked(launch, when(n > 20, HANG)));
    let record = hanging.passes(1000).record;
    assert_eq!(record.other_checks, [Verdict::TimeLimit]);
    call.fib(|_, launch| if_checked(launch, when(launch.ordinal == 10, Act::Crash)))
        .passes(1000);
}
