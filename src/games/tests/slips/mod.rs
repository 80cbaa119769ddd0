//! The wrong solutions that every first round must fail.
//!
//! A slip is a method that people really use: right on small inputs, and wrong on some legal one.
//! Each is a function from an input's text to an output, so no process is started.

mod fib;
mod long_arithmetic;
mod nim_range;
mod seq_nim;

use std::fmt::Display;

use num_bigint::BigUint;

use crate::cases::{Case, Catalogue, Plan, Solved, Test, subtask_of};
use crate::game::Game;
use crate::games::{Fib, NimRange, SeqNim};

/// The fewest runs that give a full score in `nim-range`.
const SHORTEST: usize = 90;

/// It gives None for a crash, or for a run that would pass the time limit.
type Method = Box<dyn Fn(&str) -> Option<String>>;

struct Solution {
    name: String,
    method: Method,
}

impl Solution {
    fn new(name: impl Display, method: impl Fn(&str) -> Option<String> + 'static) -> Self {
        let (name, method) = (name.to_string(), Box::new(method));
        Self { name, method }
    }

    fn passes(&self, test: &Solved) -> bool {
        let output = (self.method)(str::from_utf8(&test.input).unwrap());
        output.is_some_and(|output| output.as_bytes() == test.output)
    }
}

fn input_of<G: Catalogue>(n: impl Into<BigUint>) -> Solved {
    Solved::new::<G>(Case::of(n).into()).unwrap()
}

fn inputs<G: Catalogue>(plan: &Plan) -> Vec<Solved> {
    let solve = |test: Test| Solved::new::<G>(test.batch).unwrap();
    plan.tests::<G>().map(solve).collect()
}

/// Half of the seeds get only the `shortest` round that still has all the pitfalls.
fn assert_judged_rightly<G: Catalogue>(right: &[Solution], slips: &[Solution], shortest: usize) {
    let smallest = input_of::<G>(G::FORMAT.value.min);
    // The input that each slip last failed. A round that has it needs no further run.
    let (mut fatal, mut misjudged) = (vec![None; slips.len()], Vec::new());
    for (seed, size) in (1..=20).zip([G::FIRST_ROUND, shortest].into_iter().cycle()) {
        let max = G::FORMAT.max_value().value();
        let round = inputs::<G>(&Plan { seed, max, size });
        for (slip, fatal) in slips.iter().zip(&mut fatal) {
            assert!(slip.passes(&smallest), "{} is never right", slip.name);
            if !round.iter().any(|test| Some(&test.input) == fatal.as_ref()) {
                let failed = round.iter().find(|test| !slip.passes(test));
                *fatal = failed.map(|test| test.input.clone());
            }
            if fatal.is_none() {
                misjudged.push(format!("{} passes seed {seed}", slip.name));
            }
        }
        // The right solutions are the slips' own code with no slip. They show that a slip fails
        // for the reason that its name gives.
        for solution in right.iter().filter(|_| seed == 1) {
            if !round.iter().all(|test| solution.passes(test)) {
                misjudged.push(format!("{} fails seed {seed}", solution.name));
            }
        }
    }
    assert!(misjudged.is_empty(), "{}", misjudged.join("\n"));
}

#[test]
fn every_slip_of_fib_fails() {
    assert_judged_rightly::<Fib>(&fib::right(), &fib::slips(), 170);
}

#[test]
fn every_slip_of_nim_range_fails() {
    assert_judged_rightly::<NimRange>(&nim_range::right(), &nim_range::slips(), SHORTEST);
}

#[test]
fn every_slip_of_long_arithmetic_fails() {
    let (right, slips) = long_arithmetic::solutions();
    assert_judged_rightly::<NimRange>(&right, &slips, SHORTEST);
}

#[test]
fn every_slip_of_seq_nim_fails() {
    assert_judged_rightly::<SeqNim>(&seq_nim::right(), &seq_nim::slips(), 95);
}

/// A score claims a whole subtask, so it is not enough that a later one shows the slip.
#[test]
fn each_slip_fails_in_the_first_subtask_in_which_it_is_wrong() {
    let subtask = |test: &Solved| subtask_of::<NimRange>(&test.batch);
    let below_the_last = |mut tests: Vec<Solved>| {
        tests.retain(|test| subtask(test) + 1 < NimRange::SUBTASKS.len());
        tests.sort_by_key(subtask);
        tests
    };
    let first_failed = |slip: &Solution, tests: &[Solved]| {
        tests.iter().find(|test| !slip.passes(test)).map(subtask)
    };

    let mut rounds = Vec::new();
    for (seed, size) in (1..=10).zip([NimRange::FIRST_ROUND, SHORTEST].into_iter().cycle()) {
        let max = NimRange::FORMAT.max_value().value();
        rounds.push(below_the_last(inputs::<NimRange>(&Plan {
            seed,
            max,
            size,
        })));
    }
    let suspects = below_the_last(nim_range::suspects());
    let mut slips = nim_range::slips();
    slips.extend(long_arithmetic::solutions().1);

    let mut late = Vec::new();
    for slip in &slips {
        let Some(due) = first_failed(slip, &suspects) else {
            continue;
        };
        let is_in_time = |round: &Vec<_>| first_failed(slip, round).is_some_and(|at| at <= due);
        if !rounds.iter().all(is_in_time) {
            late.push(format!("{} passes subtask {}", slip.name, due + 1));
        }
    }
    assert!(late.is_empty(), "{}", late.join("\n"));
}

/// A slip that a number under the bound shows must fail under that bound too.
#[test]
fn the_same_holds_within_a_bound() {
    fn assert_fail<G: Catalogue>(slips: &[Solution], signs: &[Solved], max: &str) {
        let (max, size) = (max.parse().unwrap(), G::FIRST_ROUND);
        let signs: Vec<_> = signs
            .iter()
            .filter(|it| *it.batch.largest() <= max)
            .collect();
        let round = inputs::<G>(&Plan { seed: 1, max, size });
        let is_wrong = |slip: &&Solution| signs.iter().any(|test| !slip.passes(test));
        let wrong: Vec<_> = slips.iter().filter(is_wrong).collect();
        assert!(!wrong.is_empty());
        for slip in wrong {
            assert!(!round.iter().all(|it| slip.passes(it)), "{}", slip.name);
        }
    }
    for max in ["3000000000", "1000000000000", "500000000000000"] {
        assert_fail::<Fib>(&fib::slips(), &fib::suspects(), max);
    }
    for zeros in [10, 15, 18, 19, 20, 39, 400] {
        let max = format!("1{}", "0".repeat(zeros));
        assert_fail::<NimRange>(&nim_range::slips(), &nim_range::suspects(), &max);
    }
}
