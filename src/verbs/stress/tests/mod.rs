//! The search and the shrinking, against programs that exist only as functions.

mod fake;

use std::time::Duration;

use self::fake::{Act, Fake, HANG, Launch};
use super::hunt::{Coverage, hunt};
use super::shrink::{Caveat, Shrunk, shrink};
use super::tester::{Record, Tester};
use crate::bignum::Fibonacci;
use crate::cases::Catalogue;
use crate::game::{Limits, Size};
use crate::games::{Fib, NimRange, SeqNim};
use crate::judge::{Build, Verdict};

#[derive(Clone, Copy)]
struct Setup {
    seconds: f64,
    jobs: usize,
    runs: usize,
    is_checking: bool,
}

const USUAL: Setup = Setup {
    seconds: 1.0,
    jobs: 1,
    runs: 1000,
    is_checking: false,
};
const HALF_A_SECOND: Setup = Setup {
    seconds: 0.5,
    ..USUAL
};
const FOUR_JOBS: Setup = Setup { jobs: 4, ..USUAL };
const CHECKING: Setup = Setup {
    is_checking: true,
    ..USUAL
};

struct Outcome {
    shrunk: Option<Shrunk>,
    coverage: Coverage,
    record: Record,
    inputs: Vec<Vec<u8>>,
    clock: Duration,
}

impl Setup {
    fn stress<G: Catalogue>(self, program: impl FnMut(&Launch) -> Act) -> Outcome {
        let limits = Limits {
            time: Duration::from_secs_f64(self.seconds),
            memory: Size::mebibytes(256),
        };
        let mut fake = Fake::new(program, limits);
        let mut tester = Tester::new(&mut fake, limits, self.jobs);
        tester.is_checking = self.is_checking;
        let max = G::FORMAT.max_value().value();
        let (coverage, caught) = hunt::<G>(&mut tester, 1, &max, self.runs).unwrap();
        Outcome {
            shrunk: caught.map(|caught| shrink::<G>(&mut tester, caught, 1).unwrap()),
            coverage,
            record: tester.record,
            inputs: fake.inputs,
            clock: fake.clock,
        }
    }

    fn fib(self, mut program: impl FnMut(u64, &Launch) -> Act) -> Outcome {
        self.stress::<Fib>(|launch| program(launch.numbers[0], launch))
    }

    /// The program gets the rows.
    fn seq_nim(self, program: impl Fn(&[&[u64]]) -> Act) -> Outcome {
        self.stress::<SeqNim>(|launch| {
            let (mut rest, mut rows) = (&launch.numbers[1..], Vec::new());
            while let [length, piles @ ..] = rest {
                rows.push(&piles[..*length as usize]);
                rest = &piles[*length as usize..];
            }
            program(&rows)
        })
    }
}

impl Outcome {
    #[track_caller]
    fn fails(&self, verdict: &str, input: &str, caveats: &[Caveat]) {
        let shrunk = self.shrunk.as_ref().expect("a failure");
        let failure = &shrunk.found.failure;
        let found = str::from_utf8(&failure.trial.test.input).unwrap();
        assert_eq!((&*failure.verdict.to_string(), found), (verdict, input));
        assert_eq!(shrunk.caveats, caveats);
    }

    #[track_caller]
    fn passes(self) -> Self {
        assert!(self.shrunk.is_none());
        self
    }

    fn points(&self) -> u32 {
        let last = self.coverage.subtasks.last();
        last.map_or(0, |subtask| subtask.points)
    }
}

fn when(condition: bool, act: Act) -> Act {
    if condition { act } else { Act::Pass }
}

#[test]
fn a_time_out_that_does_not_repeat_is_no_failure() {
    for (setup, slow) in [(USUAL, 1), (FOUR_JOBS, 1), (FOUR_JOBS, 70)] {
        let record = setup
            .fib(|_, launch| when(launch.ordinal == slow, HANG))
            .passes()
            .record;
        assert_eq!((record.runs, record.unrepeated_time_outs), (1000, 1));
        assert_eq!(record.in_company, None);
    }
}

#[test]
fn a_wrong_answer_or_a_crash_that_does_not_repeat_is_a_failure() {
    let once = USUAL.fib(|_, launch| when(launch.ordinal == 9, Act::Err));
    once.fails("wrong answer", "10\n", &[Caveat::Erratic]);
    let at_first = FOUR_JOBS.fib(|_, launch| when(launch.ordinal == 1, Act::Crash));
    at_first.fails("runtime error", "2\n", &[Caveat::Erratic]);
}

#[test]
fn a_hang_after_a_slow_start_shrinks_to_its_threshold() {
    for hang in [|| HANG, || Act::Sleep(f64::INFINITY)] {
        let outcome = HALF_A_SECOND.seq_nim(|rows| match rows.concat().into_iter().max() {
            Some(1001..) => hang(),
            _ => Act::Compute(0.3),
        });
        outcome.fails("time limit", "1\n1\n1001\n", &[]);
    }
}

#[test]
fn a_start_as_slow_as_javas_leaves_time_to_reach_a_scattered_fault() {
    let terms = |mut n: u64| {
        let all = Fibonacci::up_to(&n.into()).into_iter().rev();
        all.map(|term| u64::try_from(term).unwrap())
            .filter(|&term| n.checked_sub(term).map(|left| n = left).is_some())
            .count()
    };
    let outcome = USUAL.fib(|n, _| match terms(n) {
        21.. => Act::Err,
        _ => Act::Compute(0.1),
    });
    // F(2) + F(4) + … + F(42) = F(43) − 1.
    outcome.fails("wrong answer", "433494436\n", &[]);
}

#[test]
fn a_hang_is_shrunk_without_paying_the_limit_at_each_step() {
    let outcome = USUAL.fib(|n, _| when(n > 3_000_004, HANG));
    outcome.fails("time limit", "3000005\n", &[]);
    assert!(
        outcome.clock < Duration::from_secs(10),
        "{:?}",
        outcome.clock
    );
}

#[test]
fn a_hang_beyond_a_slow_stretch_shrinks_to_its_threshold() {
    let outcome = USUAL.seq_nim(|rows| match rows.concat().into_iter().max() {
        Some(1001..) => HANG,
        Some(100..) => Act::Compute(0.2),
        _ => Act::Pass,
    });
    outcome.fails("time limit", "1\n1\n1001\n", &[]);
}

#[test]
fn a_fixed_cost_just_over_the_limit_shrinks_to_its_cause() {
    for seconds in [1.1, 1.5] {
        let is_long = |row: &&[u64]| row.len() >= 3;
        let outcome = USUAL.seq_nim(|rows| when(rows.iter().any(is_long), Act::Compute(seconds)));
        outcome.fails("time limit", "1\n3\n1 1 1\n", &[]);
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
        let setup = Setup {
            jobs,
            ..HALF_A_SECOND
        };
        let outcome = setup.fib(|n, _| Act::Compute(2f64.powf(n as f64) / 1000.0));
        outcome.fails("time limit", "10\n", &[]);
    }
}

#[test]
fn a_crash_is_never_traded_for_a_limit() {
    for lesser in [
        || HANG,
        || Act::Compute(1.01),
        || Act::Touch { mebibytes: 400.0 },
    ] {
        let outcome = USUAL.fib(|n, _| match n {
            1_000_000_000.. => Act::Crash,
            900_000_000.. => lesser(),
            _ => Act::Pass,
        });
        outcome.fails("runtime error", "1000000000\n", &[]);
    }
}

#[test]
fn a_time_out_is_traded_for_a_wrong_answer() {
    let outcome = USUAL.fib(|n, _| {
        if n > 1 << 40 {
            HANG
        } else {
            when(n >= 1000, Act::Err)
        }
    });
    outcome.fails("wrong answer", "1000\n", &[]);
}

#[test]
fn memory_is_shrunk_to_an_eighth_over_the_limit() {
    let outcome = USUAL.fib(|n, _| Act::Touch {
        mebibytes: n.min(1000) as f64,
    });
    outcome.fails("memory limit", "289\n", &[]);
}

#[test]
fn stray_failures_do_not_end_the_descent() {
    let outcome = USUAL.fib(|n, launch| when(n >= 1000 || n > 60 && launch.repeats == 0, Act::Err));
    outcome.fails("wrong answer", "1000\n", &[]);
}

#[test]
fn the_smallest_input_that_fails_again_is_reported() {
    let outcome =
        USUAL.fib(|n, launch| when(n >= 1000 || n == 999 && launch.repeats < 2, Act::Err));
    outcome.fails("wrong answer", "1000\n", &[Caveat::FellBack]);
}

#[test]
fn ctrl_c_while_shrinking_keeps_the_best_failure_that_was_seen_to_fail() {
    let interrupted = |act: fn() -> Act| {
        USUAL.fib(|n, launch| match n {
            1000 if launch.repeats == 2 => Act::Interrupt,
            _ => when(n >= 1000, act()),
        })
    };
    interrupted(|| Act::Err).fails("wrong answer", "1000\n", &[Caveat::Interrupted]);

    // 1000 has outlasted only the short limit.
    let hunch = USUAL.fib(|n, launch| match n {
        1000 if launch.repeats == 1 => Act::Interrupt,
        _ => when(n >= 1000, HANG),
    });
    hunch.fails("time limit", "1000000000000000\n", &[Caveat::Interrupted]);
}

#[test]
fn any_number_of_jobs_gives_the_same_failure() {
    let failure = |jobs| {
        let outcome = Setup { jobs, ..USUAL }.fib(|n, _| when(n > 60 && n % 97 == 13, Act::Err));
        (outcome.record.runs, outcome.shrunk.unwrap().found.batch)
    };
    assert!(failure(1) == failure(2) && failure(1) == failure(8));
}

#[test]
fn a_failure_only_in_company_leads_to_one_job() {
    for act in [|| Act::Err, || HANG] {
        let outcome = FOUR_JOBS
            .fib(|_, launch| when(launch.has_company, act()))
            .passes();
        assert!(outcome.record.in_company.is_some());
        assert_eq!(outcome.record.runs, 1000);
    }
    let also_alone = FOUR_JOBS.fib(|n, launch| when(launch.has_company || n > 999, Act::Err));
    also_alone.fails("wrong answer", "1000\n", &[]);
}

#[test]
fn a_finding_is_shrunk_in_the_checked_build_or_explains_a_crash() {
    let overflow = |n, launch: &Launch| {
        when(
            n >= 1 << 31 && launch.build == Build::Checked,
            Act::Overflow,
        )
    };
    CHECKING
        .fib(overflow)
        .fails("undefined behaviour", "2147483648\n", &[]);

    let crash = CHECKING.fib(|n, launch| match launch.build {
        Build::Judge => when(n >= 1 << 31, Act::Crash),
        Build::Checked => overflow(n, launch),
    });
    crash.fails("runtime error", "2147483648\n", &[]);
    assert!(crash.shrunk.unwrap().found.failure.finding.is_some());
}

#[test]
fn the_checked_build_is_held_to_no_limit() {
    let checked = |act: fn() -> Act| {
        let program = |_, launch: &Launch| when(launch.build == Build::Checked, act());
        CHECKING.fib(program).passes().record
    };
    let heavy = checked(|| Act::Touch { mebibytes: 900.0 });
    assert!(heavy.clean_checks > 100 && heavy.peak.memory == Size::mebibytes(1));
    assert!(checked(|| Act::Compute(3.0)).clean_checks > 100);
    assert_eq!(checked(|| Act::Crash).clean_checks, 0);
    assert_eq!(checked(|| HANG).spoilt_checks, [Verdict::TimeLimit]);
}

#[test]
fn a_subtask_is_scored_only_after_its_cases_have_run() {
    let right = |runs| Setup { runs, ..USUAL }.stress::<NimRange>(|_| Act::Pass);
    assert_eq!([4, 20].map(|runs| right(runs).points()), [0, 20]);

    let enough = right(20).coverage.shortfall.unwrap().runs;
    assert!(right(enough - 1).points() < 100);
    let full = right(enough);
    assert!(full.points() == 100 && full.coverage.shortfall.is_none());
    let text = String::from_utf8(full.inputs.concat()).unwrap();
    let has_run = |n: String| text.contains(&format!("\n{n}\n"));
    let near_powers = (10..50).flat_map(|exponent| (1u64 << exponent) - 1..=(1 << exponent) + 1);
    assert!(
        (1..=1000)
            .chain(near_powers)
            .all(|n| has_run(n.to_string()))
    );
    assert!(
        [15, 1000]
            .into_iter()
            .all(|zeros| has_run(format!("1{}", "0".repeat(zeros))))
    );
}
