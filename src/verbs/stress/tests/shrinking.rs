//! Where shrinking ends, and how soon.

use super::call::{Call, USUAL};
use super::fake::{Act, ERR, HANG, Launch, PASS};
use super::{Caveat, when};
use crate::bignum::testing::fibonacci_numbers;
use crate::games::{NimRange, SeqNim};
use crate::judge::Build;

const HALF_A_SECOND: Call = Call {
    time_limit: 0.5,
    ..USUAL
};
const LIKE_JAVA: Call = Call {
    start_up: 0.15,
    jobs: 2,
    ..USUAL
};

#[test]
fn a_slow_starter_soon_gets_its_overflow_its_threshold_or_its_special_form() {
    let all = fibonacci_numbers().map_while(|term| u64::try_from(term).ok());
    let all: Vec<_> = all.collect();
    let terms = |mut n: u64| {
        let taken = |term: &&u64| n.checked_sub(**term).map(|left| n = left).is_some();
        all.iter().rev().filter(taken).count()
    };
    // F(2) + F(4) + … + F(42) = F(43) − 1 is the first number with 21 terms.
    let faults: [(&dyn Fn(u64) -> bool, _); 3] = [
        (&|n| n >= 1 << 31, "2147483648\n"),
        (&|n| n >= 3_000_005, "3000005\n"),
        (&|n| terms(n) > 20, "433494436\n"),
    ];
    for (is_wrong, smallest) in faults {
        let ended = LIKE_JAVA.fib(|n, _| when(is_wrong(n), ERR));
        ended.fails("wrong answer", smallest, &[Caveat::OutOfBudget]);
        assert!(ended.seconds < 22.0, "{smallest} took {}", ended.seconds);
    }
}

#[test]
fn the_case_that_was_wrong_is_tried_alone_first() {
    let ended = USUAL.stress::<SeqNim>(|launch| {
        let case = launch.cases.iter().position(|row| *row == [3, 1, 2, 2, 1]);
        case.map_or(PASS, |case| Act::ErrIn { case })
    });
    let found_on = ended.figures("Found on run ")[0];
    assert_eq!(ended.inputs(Build::Judge)[found_on], "1\n5\n3 1 2 2 1\n");
}

#[test]
fn a_long_numbers_length_is_found_in_few_runs() {
    for digits in [31, 200, 777] {
        let ended = Call {
            start_up: 0.3,
            ..USUAL
        }
        .stress::<NimRange>(|launch| when(launch.longest_number >= digits, ERR));
        let least = format!("1\n1{}\n", "0".repeat(digits - 1));
        let inputs = ended.inputs(Build::Judge);
        let reached = inputs.iter().position(|input| *input == least).unwrap();
        let runs = reached - ended.figures("Found on run ")[0];
        assert!(
            runs <= 10 + 4 * digits.ilog2() as usize,
            "{digits} digits took {runs} runs"
        );
        assert_eq!(ended.saved, [least]);
    }
}

#[test]
fn a_hang_after_a_slow_start_or_a_slow_stretch_shrinks_to_its_threshold() {
    let shrunk = |call: Call, hang, slow_from| {
        call.stress::<SeqNim>(
            |launch| match launch.cases.concat().into_iter().max().unwrap() {
                1001.. => hang,
                pile => when(pile >= slow_from, Act::Compute(0.3)),
            },
        )
    };
    for hang in [HANG, Act::Sleep(f64::INFINITY)] {
        let caveats = [Caveat::OutOfBudget];
        shrunk(HALF_A_SECOND, hang, 1).fails("time limit", "1\n1\n1001\n", &caveats);
    }
    shrunk(USUAL, HANG, 100).fails("time limit", "1\n1\n1001\n", &[]);
}

#[test]
fn a_hang_is_shrunk_without_paying_the_limit_at_each_step() {
    let ended = USUAL.fib(|n, _| when(n > 3_000_004, HANG));
    ended.fails("time limit", "3000005\n", &[]);
    assert!(ended.seconds < 10.0, "{}", ended.seconds);
}

#[test]
fn a_fixed_cost_just_over_the_limit_shrinks_to_its_cause() {
    for act in [1.1, 1.5].map(Act::Compute) {
        let ended = USUAL
            .stress::<SeqNim>(|launch| when(launch.cases.iter().any(|row| row.len() >= 3), act));
        ended.fails("time limit", "1\n3\n1 1 1\n", &[]);
    }
}

#[test]
fn a_slow_program_is_kept_away_from_the_edge() {
    // Each takes two limits at the power of ten, and a fifth of one or less at the one before.
    let linear = HALF_A_SECOND.fib(|n, _| Act::Compute(n as f64 / 1e9));
    linear.fails("time limit", "1000000000\n", &[]);
    let cubic = HALF_A_SECOND.fib(|n, _| Act::Compute((n as f64 / 1e6).powi(3)));
    cubic.fails("time limit", "1000000\n", &[]);
    let sleeper = HALF_A_SECOND.fib(|n, _| Act::Sleep(n as f64 / 5e8));
    sleeper.fails("time limit", "1000000000\n", &[]);
}

#[test]
fn a_search_that_climbs_to_the_limit_goes_past_it() {
    // n = 9 takes 512 ms, just over the limit.
    for jobs in [1, 4] {
        let call = HALF_A_SECOND.with(|call| call.jobs = jobs);
        let ended = call.fib(|n, _| Act::Compute(2f64.powf(n as f64) / 1000.0));
        ended.fails("time limit", "10\n", &[]);
    }
}

#[test]
fn a_crash_or_a_wrong_answer_is_never_traded_for_a_limit() {
    let touch = Act::Touch { mebibytes: 400 };
    for (fault, verdict) in [(Act::Crash, "runtime error"), (ERR, "wrong answer")] {
        for lesser in [HANG, Act::Compute(1.01), touch, Act::Flood] {
            let ended = USUAL.fib(|n, _| match n {
                1_000_000_000.. => fault,
                _ => when(n >= 900_000_000, lesser),
            });
            ended.fails(verdict, "1000000000\n", &[]);
        }
    }
}

#[test]
fn a_failure_that_shrinks_into_a_passed_subtask_costs_its_points() {
    // The search gives the third subtask's numbers in groups, or the bound itself alone.
    let is_wrong = |launch: &Launch| launch.cases == [[10u64.pow(7)]] || launch.longest_number > 20;
    let ended = USUAL.stress::<NimRange>(|launch| when(is_wrong(launch), ERR));
    ended.shows("then shrunk").shows("(50 points)");
}

#[test]
fn a_time_out_is_traded_for_a_wrong_answer() {
    let ended = USUAL.fib(|n, _| when(n >= 1000, if n > 1 << 40 { HANG } else { ERR }));
    ended
        .fails("wrong answer", "1000\n", &[])
        .shows("as `time limit`; shrinking led here")
        .hides("then shrunk");
}

#[test]
fn memory_is_shrunk_to_an_eighth_over_the_limit() {
    let touch = |mebibytes| Act::Touch { mebibytes };
    USUAL
        .fib(|n, _| touch(n.min(1000)))
        .fails("memory limit", "289\n", &[]);
}

#[test]
fn stray_failures_do_not_end_the_descent() {
    let ended = USUAL.fib(|n, launch| when(n >= 1000 || n > 60 && launch.repeats == 0, ERR));
    ended.fails("wrong answer", "1000\n", &[]);
}

#[test]
fn the_smallest_input_that_fails_again_is_reported() {
    let ended = USUAL.fib(|n, launch| when(n >= 1000 || n == 999 && launch.repeats < 2, ERR));
    ended.fails("wrong answer", "1000\n", &[Caveat::FellBack]);
}

#[test]
fn a_finding_is_shrunk_in_the_checked_build_or_explains_another_failure() {
    for (judges, verdict) in [
        (PASS, "undefined behaviour"),
        (Act::Crash, "runtime error"),
        (HANG, "time limit"),
    ] {
        let ended = USUAL
            .with(|call| call.is_source = true)
            .fib(|n, launch| match launch.build {
                Build::Judge => when(n >= 1 << 31, judges),
                Build::Checked => when(n >= 1 << 31, Act::Overflow),
            });
        ended.fails(verdict, "2147483648\n", &[]);
        ended
            .shows("undefined behaviour: signed integer overflow")
            .shows("Checked build: ");
    }
}
