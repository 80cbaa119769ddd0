//! Writes one test input, or a judge's whole test set.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use anyhow::Result;
use num_bigint::BigUint;

use crate::cases::{Batch, Catalogue, Kind, Random, Solved, Stage, pairs};
use crate::text::{count, output};

const SUITE_SIZE: usize = 40;

pub fn run<G: Catalogue>(seed: Option<u64>, max: &BigUint, suite: Option<&Path>) -> Result<()> {
    let seed = seed.unwrap_or_else(|| {
        let fresh = || RandomState::new().hash_one(()) % 1_000_000_000;
        let seed = suite.and_then(pairs::unfinished_seed).unwrap_or_else(fresh);
        output::tell(format_args!("seed {seed}"));
        seed
    });
    match suite {
        Some(folder) => write_suite::<G>(seed, max, folder),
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

fn write_suite<G: Catalogue>(seed: u64, max: &BigUint, folder: &Path) -> Result<()> {
    let random = &mut Random::new(seed);
    let stages = Stage::up_to::<G>(max);
    let mut pairs = Vec::new();
    for (number, stage) in (1..).zip(&stages) {
        let subtask = match G::SUBTASKS {
            [] => String::new(),
            _ => format!("subtask{number}-"),
        };
        let mut tests = Vec::new();
        for test in stage.tests::<G>(SUITE_SIZE / stages.len(), 3, random) {
            tests.push((test.kind, Solved::new::<G>(test.batch)?));
        }
        // For one number, this is the order of the values.
        tests.sort_by(|(_, a), (_, b)| (a.input.len(), &a.input).cmp(&(b.input.len(), &b.input)));
        for (kind, solved) in tests {
            let kind = match kind {
                Kind::Small if pairs.is_empty() => "smallest",
                Kind::Extreme(name) => name,
                kind => kind.name(),
            };
            pairs.push((format!("{:02}-{subtask}{kind}", pairs.len() + 1), solved));
        }
    }
    pairs::write_suite(folder, seed, &pairs)?;
    output::tell(format_args!(
        "wrote {} to {}",
        count(pairs.len(), "test"),
        folder.display()
    ));
    Ok(())
}
