//! Runs the whole of `stress` on scenarios drawn from seeds, and holds what it prints and saves to
//! what really happened. A failure prints its seed and its scenario.

mod invariants;
mod scenario;

use std::collections::HashSet;
use std::mem::discriminant;
use std::{fs, panic};

use tempfile::TempDir;

use self::scenario::Scenario;
use super::call::Call;
use super::fake::Entry;
use crate::cases::{Catalogue, Plan, Solved};
use crate::games::{Fib, NimRange, SeqNim};

/// `bounds` are the values that `--max` may take, in rising order.
fn simulate<G: Catalogue>(seeds: impl Iterator<Item = u64>, bounds: &[u64]) {
    let suite = TempDir::new().unwrap();
    let (max, size) = (bounds[bounds.len() - 1].into(), 30);
    let tests = Plan { seed: 0, max, size }.tests::<G>();
    for (number, test) in (10..).zip(tests) {
        let input = Solved::new::<G>(test.batch).unwrap().input;
        fs::write(suite.path().join(format!("{number}.in")), input).unwrap();
    }
    for seed in seeds {
        let scenario = Scenario::draw(seed, bounds, suite.path());
        let holds = panic::catch_unwind(|| check::<G>(&scenario)).is_ok();
        assert!(holds, "seed {seed} of {} fails: {scenario:#?}", G::NAME);
    }
}

/// Plays the scenario undisturbed, then with each mishap, and then with one job.
fn check<G: Catalogue>(scenario: &Scenario) {
    let play = |call: &Call| {
        let aftermath = call.stress::<G>(|launch| scenario.act(launch));
        invariants::hold(call, &aftermath);
        aftermath
    };
    let (call, mut kinds) = (&scenario.call, HashSet::new());
    let undisturbed = play(call);

    let is_new = |it: &&Entry| it.verdict.is_some_and(|it| kinds.insert(discriminant(&it)));
    let turns = Vec::from_iter(undisturbed.ledger.iter().filter(is_new).map(|it| it.step));
    for mishap in scenario.mishaps(&turns, undisturbed.steps) {
        play(&call.with(|call| call.mishap = Some(mishap)));
    }
    if scenario.is_deterministic() && call.jobs > 1 {
        invariants::agree(call, &undisturbed, &play(&call.with(|call| call.jobs = 1)));
    }
}

const FIB_BOUNDS: &[u64] = &[12, 60, 100, 5000, 1 << 33];

/// The seeds are split in two only so that they run side by side.
#[test]
fn fib_with_the_first_seeds() {
    simulate::<Fib>(0..500, FIB_BOUNDS);
}

#[test]
fn fib_with_the_later_seeds() {
    simulate::<Fib>(500..1000, FIB_BOUNDS);
}

#[test]
fn nim_range() {
    simulate::<NimRange>(1000..1200, &[1, 10, 300, 1000]);
}

#[test]
fn seq_nim() {
    simulate::<SeqNim>(1200..1250, &[1, 2, 3]);
}
