//! Runs the whole of `stress` on scenarios drawn from seeds, and holds what it prints and saves to
//! what really happened. A failure prints its seed and its scenario.

mod clues;
mod count;
mod invariants;
mod ledger;
mod oracle;
mod scenario;

use std::collections::HashSet;
use std::mem::discriminant;
use std::path::Path;
use std::{fs, panic};

use tempfile::TempDir;

use self::invariants::Syllabus;
use self::oracle::Oracle;
use self::scenario::Scenario;
use super::call::Call;
use crate::cases::{Batch, Catalogue, Kind, Plan, Solved, subtask_of};
use crate::games::{Fib, NimRange, SeqNim};

type Draw = fn(u64, &[Option<u64>], &Path) -> Scenario;

/// `bounds` are the values that `--max` may take, in rising order. None is the statement's limit.
fn simulate<G: Catalogue>(draw: Draw, seeds: impl Iterator<Item = u64>, bounds: &[Option<u64>]) {
    let folder = TempDir::new().unwrap();
    let plan = Plan {
        seed: 0,
        max: bounds[bounds.len() - 1].map_or(G::FORMAT.max_value().value(), Into::into),
        size: 30,
    };
    let mut suite: Vec<_> = plan.tests::<G>().map(|test| test.batch).collect();
    // Where there are subtasks, the first has no file.
    suite.retain(|batch| G::SUBTASKS.is_empty() || subtask_of::<G>(batch) > 0);
    suite.sort_by_key(subtask_of::<G>);
    for (number, batch) in (10..).zip(&suite) {
        let input = Solved::new::<G>(batch.clone()).unwrap().input;
        fs::write(folder.path().join(format!("{number}.in")), input).unwrap();
    }
    for seed in seeds {
        let scenario = draw(seed, bounds, folder.path());
        let syllabus = syllabus::<G>(&scenario.call, &suite);
        let holds = panic::catch_unwind(|| check::<G>(&scenario, &suite, &syllabus)).is_ok();
        assert!(holds, "seed {seed} of {} fails: {scenario:#?}", G::NAME);
    }
}

/// A replay needs every file of a subtask, and a search all but the random inputs of a first round.
fn syllabus<G: Catalogue>(call: &Call, suite: &[Batch]) -> Syllabus {
    if G::SUBTASKS.is_empty() {
        return Vec::new();
    }
    let mut plan = Plan {
        seed: call.seed,
        max: call.bound::<G>(),
        size: G::FIRST_ROUND,
    };
    let needed: Vec<_> = if call.replay.is_some() {
        plan.max = G::FORMAT.max_value().value();
        suite.to_vec()
    } else {
        let chosen = plan.tests::<G>().filter(|test| test.kind != Kind::Random);
        chosen.map(|test| test.batch).collect()
    };
    let mut syllabus = Vec::new();
    for (index, subtask) in G::SUBTASKS.iter().enumerate() {
        let mut inputs = needed.clone();
        inputs.retain(|batch| subtask_of::<G>(batch) == index);
        if subtask.max.value() <= plan.max && !inputs.is_empty() {
            syllabus.push((subtask, inputs));
        }
    }
    syllabus
}

/// Plays the scenario undisturbed, then with each mishap, and then with one job.
fn check<G: Catalogue>(scenario: &Scenario, suite: &[Batch], syllabus: &Syllabus) {
    let play = |call: &Call| {
        let aftermath = call.stress::<G>(|launch| scenario.act(launch));
        invariants::hold(call, suite, syllabus, &aftermath);
        aftermath
    };
    let call = &scenario.call;
    let undisturbed = play(call);
    if scenario.is_deterministic() {
        let oracle = Oracle {
            scenario,
            suite,
            syllabus,
        };
        oracle.hold::<G>(&undisturbed);
    }

    let mut kinds = HashSet::new();
    let mut turns = Vec::new();
    for entry in &undisturbed.ledger {
        if let Some(verdict) = &entry.verdict
            && kinds.insert(discriminant(verdict))
        {
            turns.push(entry.step);
        }
    }
    for mishap in scenario.mishaps(&turns, undisturbed.steps) {
        play(&call.with(|call| call.mishap = Some(mishap)));
    }
    if scenario.is_deterministic() && call.jobs > 1 {
        invariants::agree(call, &undisturbed, &play(&call.with(|call| call.jobs = 1)));
    }
}

const FIB_BOUNDS: &[Option<u64>] = &[Some(12), Some(60), Some(100), Some(5000), Some(1 << 33)];

const NIM_RANGE_BOUNDS: &[Option<u64>] = &[
    Some(1),
    Some(10),
    Some(300),
    Some(1000),
    Some(1 << 40),
    None,
    None,
];

/// The seeds are split in two only so that they run side by side.
#[test]
fn fib_with_the_first_seeds() {
    simulate::<Fib>(Scenario::draw::<Fib>, 0..500, FIB_BOUNDS);
}

#[test]
fn fib_with_the_later_seeds() {
    simulate::<Fib>(Scenario::draw::<Fib>, 500..1000, FIB_BOUNDS);
}

#[test]
fn fib_with_a_deep_recursion() {
    simulate::<Fib>(Scenario::draw_recursion::<Fib>, 5000..5200, FIB_BOUNDS);
}

#[test]
fn nim_range_with_the_first_seeds() {
    simulate::<NimRange>(Scenario::draw::<NimRange>, 1000..1200, NIM_RANGE_BOUNDS);
}

#[test]
fn nim_range_with_the_later_seeds() {
    simulate::<NimRange>(Scenario::draw::<NimRange>, 1200..1400, NIM_RANGE_BOUNDS);
}

/// The failing case passes alone, but the clue about files is the only one that is given. Few seeds
/// draw such a program.
#[test]
fn nim_range_with_two_true_clues() {
    for scenario in Scenario::needing_a_file_for_two_cases() {
        let call = &scenario.call;
        call.stress::<NimRange>(|launch| scenario.act(launch))
            .shows("Input:\n  2\n  1\n  1\n")
            .shows("Found on run 2 ")
            .shows("passes this input if")
            .hides("the only case");
        check::<NimRange>(&scenario, &[], &syllabus::<NimRange>(call, &[]));
    }
}

#[test]
fn nim_range_with_early_failures() {
    simulate::<NimRange>(
        Scenario::draw_early_failure::<NimRange>,
        2000..2600,
        &[Some(1000), Some(1 << 40)],
    );
}

#[test]
fn nim_range_with_unsteady_runs() {
    simulate::<NimRange>(
        Scenario::draw_unsteady_runs::<NimRange>,
        3000..3400,
        &[Some(1000)],
    );
}

#[test]
fn nim_range_held_to_the_files() {
    simulate::<NimRange>(
        Scenario::draw_held_to_the_files::<NimRange>,
        4000..4300,
        &[Some(1000)],
    );
}

#[test]
fn seq_nim() {
    simulate::<SeqNim>(Scenario::draw::<SeqNim>, 1400..1450, &[1, 2, 3].map(Some));
}
