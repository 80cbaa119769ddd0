//! Runs the whole of `stress` on scenarios drawn from seeds, and holds what it prints and saves to
//! what really happened. A failure prints its seed and its scenario.

mod invariants;
mod scenario;

use std::collections::HashSet;
use std::mem::discriminant;
use std::{fs, panic};

use tempfile::TempDir;

use self::invariants::Syllabus;
use self::scenario::Scenario;
use super::call::Call;
use super::fake::Entry;
use crate::cases::{Batch, Catalogue, Kind, Plan, Solved, subtask_of};
use crate::games::{Fib, NimRange, SeqNim};

/// `bounds` are the values that `--max` may take, in rising order. None is the statement's limit.
fn simulate<G: Catalogue>(seeds: impl Iterator<Item = u64>, bounds: &[Option<u64>]) {
    let (folder, size) = (TempDir::new().unwrap(), 30);
    let max = bounds[bounds.len() - 1].map_or(G::FORMAT.max_value().value(), Into::into);
    let tests = Plan { seed: 0, max, size }
        .tests::<G>()
        .map(|test| test.batch);
    // Where there are subtasks, the first has no file.
    let suite =
        Vec::from_iter(tests.filter(|it| G::SUBTASKS.is_empty() || subtask_of::<G>(it) > 0));
    for (number, batch) in (10..).zip(&suite) {
        let input = Solved::new::<G>(batch.clone()).unwrap().input;
        fs::write(folder.path().join(format!("{number}.in")), input).unwrap();
    }
    for seed in seeds {
        let scenario = Scenario::draw(seed, bounds, folder.path());
        let syllabus = syllabus::<G>(&scenario.call, &suite);
        let holds = panic::catch_unwind(|| check::<G>(&scenario, &syllabus)).is_ok();
        assert!(holds, "seed {seed} of {} fails: {scenario:#?}", G::NAME);
    }
}

/// A replay needs every file of a subtask, and a search all but the random inputs of a first round.
fn syllabus<G: Catalogue>(call: &Call, suite: &[Batch]) -> Syllabus {
    let (seed, max, size) = (call.seed, call.bound::<G>(), G::FIRST_ROUND);
    let (limit, needed) = match call.replay {
        _ if G::SUBTASKS.is_empty() => return Vec::new(),
        Some(_) => (G::FORMAT.max_value().value(), suite.to_vec()),
        None => {
            let round = Plan {
                seed,
                max: max.clone(),
                size,
            }
            .tests::<G>();
            let needed = round.filter(|it| !matches!(it.kind, Kind::Random));
            (max, needed.map(|test| test.batch).collect())
        }
    };
    let inputs = |index| {
        Vec::from_iter(
            needed
                .iter()
                .filter(|it| subtask_of::<G>(it) == index)
                .cloned(),
        )
    };
    let subtasks = G::SUBTASKS.iter().zip((0..).map(inputs));
    subtasks
        .filter(|(it, inputs)| it.max.value() <= limit && !inputs.is_empty())
        .collect()
}

/// Plays the scenario undisturbed, then with each mishap, and then with one job.
fn check<G: Catalogue>(scenario: &Scenario, syllabus: &Syllabus) {
    let play = |call: &Call| {
        let aftermath = call.stress::<G>(|launch| scenario.act(launch));
        invariants::hold(call, syllabus, &aftermath);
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

const FIB_BOUNDS: &[Option<u64>] = &[Some(12), Some(60), Some(100), Some(5000), Some(1 << 33)];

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
    simulate::<NimRange>(
        1000..1200,
        &[
            Some(1),
            Some(10),
            Some(300),
            Some(1000),
            Some(1 << 40),
            None,
            None,
        ],
    );
}

#[test]
fn seq_nim() {
    simulate::<SeqNim>(1200..1250, &[1, 2, 3].map(Some));
}
