//! Writes one test input, or a judge's whole test set.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::Result;
use num_bigint::BigUint;

use crate::cases::{Batch, Catalogue, Kind, Plan, Random, Solved, Stage, Test, pairs, subtask_of};
use crate::text::{count, output};

/// The most tests that a suite may be asked to have. They are all held in memory.
pub const MOST_TESTS: u16 = 10_000;
/// The size of a suite for which none is given.
const CLASSIC_SIZE: usize = 40;

pub struct Suite {
    pub folder: PathBuf,
    pub size: Option<usize>,
}

struct Entry {
    /// Counts from 0.
    subtask: usize,
    kind: Kind,
    solved: Solved,
}

pub fn run<G: Catalogue>(seed: Option<u64>, max: &BigUint, suite: Option<&Suite>) -> Result<()> {
    let seed = seed.unwrap_or_else(|| {
        let fresh = || RandomState::new().hash_one(()) % 1_000_000_000;
        let seed = suite
            .and_then(|it| pairs::unfinished_seed(&it.folder))
            .unwrap_or_else(fresh);
        output::tell(format_args!("seed {seed}"));
        seed
    });
    match suite {
        Some(suite) => write_suite::<G>(seed, max, suite),
        None => {
            let batch = any_input::<G>(&mut Random::new(seed), max);
            output::print(Solved::new::<G>(batch)?.input)
        }
    }
}

fn any_input<G: Catalogue>(random: &mut Random, max: &BigUint) -> Batch {
    let mut choices = match random.below(40) {
        0 => return G::small(max).swap_remove(0).into(),
        1..=4 => G::extremes(max)
            .into_iter()
            .map(|(_, input)| input)
            .collect(),
        5..=12 => {
            let mut boundaries = G::boundaries(max);
            random.shuffle(&mut boundaries);
            boundaries.truncate(random.count(100));
            Batch::pack::<G>(boundaries)
        }
        _ => Vec::new(),
    };
    random.shuffle(&mut choices);
    choices.pop().unwrap_or_else(|| G::random(random, max))
}

fn write_suite<G: Catalogue>(seed: u64, max: &BigUint, suite: &Suite) -> Result<()> {
    let tests = match suite.size {
        Some(size) => planned_tests::<G>(&Plan {
            seed,
            max: max.clone(),
            size,
        }),
        None => classic_tests::<G>(seed, max),
    };
    let solve = |(subtask, Test { kind, batch })| {
        Solved::new::<G>(batch).map(|solved| Entry {
            subtask,
            kind,
            solved,
        })
    };
    let mut entries = tests.into_iter().map(solve).collect::<Result<Vec<_>>>()?;
    entries.sort_by(|a, b| (a.subtask, a.solved.size()).cmp(&(b.subtask, b.solved.size())));

    let width = entries.len().to_string().len().max(2);
    let named = |(number, entry): (usize, Entry)| {
        let subtask = match G::SUBTASKS {
            [] => String::new(),
            _ => format!("subtask{}-", entry.subtask + 1),
        };
        let kind = match entry.kind {
            Kind::Small if number == 1 => "smallest",
            Kind::Extreme(name) => name,
            kind => kind.name(),
        };
        (format!("{number:0width$}-{subtask}{kind}"), entry.solved)
    };
    let pairs = Vec::from_iter((1..).zip(entries).map(named));
    pairs::write_suite(&suite.folder, seed, &pairs)?;

    let (tests, folder) = (count(pairs.len(), "test"), suite.folder.display());
    let is_short = suite.size.is_some_and(|size| pairs.len() < size);
    let reason = if is_short {
        ", as --max allows no other input"
    } else {
        ""
    };
    output::tell(format_args!("wrote {tests} to {folder}{reason}"));
    Ok(())
}

/// The very inputs that `stress` would run, each with its subtask.
fn planned_tests<G: Catalogue>(plan: &Plan) -> Vec<(usize, Test)> {
    let with_subtask = |test: Test| (subtask_of::<G>(&test.batch), test);
    plan.tests::<G>().map(with_subtask).collect()
}

/// The subtasks get equal shares. Stored suites rely on these bytes, so this may never change.
fn classic_tests<G: Catalogue>(seed: u64, max: &BigUint) -> Vec<(usize, Test)> {
    let (stages, mut random, mut tests) = (Stage::up_to::<G>(max), Random::new(seed), Vec::new());
    for (subtask, stage) in stages.iter().enumerate() {
        let share = stage.tests::<G>(CLASSIC_SIZE / stages.len(), 3, Vec::new(), &mut random);
        tests.extend(share.map(|test| (subtask, test)));
    }
    tests
}
