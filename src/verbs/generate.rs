//! Writes one test input, or a judge's whole test set.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::Result;
use num_bigint::BigUint;

use crate::cases::{
    Batch, Catalogue, Kind, Plan, Random, Solved, Test, TestFiles, pairs, subtask_of,
};
use crate::text::{count, output};

/// The most tests that a suite may be asked to have. They are all held in memory.
pub const MOST_TESTS: u64 = 10_000;

pub struct Suite {
    pub folder: PathBuf,
    pub size: usize,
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
        Some(Suite { folder, size }) => {
            let (max, size) = (max.clone(), *size);
            write_suite::<G>(&Plan { seed, max, size }, folder)
        }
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

/// The very inputs that `stress` would run, in the order of their subtasks and lengths.
fn write_suite<G: Catalogue>(plan: &Plan, folder: &Path) -> Result<()> {
    let solve =
        |Test { kind, batch }| Ok((subtask_of::<G>(&batch), Solved::new::<G>(batch)?, kind));
    let mut tests = plan.tests::<G>().map(solve).collect::<Result<Vec<_>>>()?;
    tests.sort_by(|one, other| place(one).cmp(&place(other)));

    let width = tests.len().to_string().len().max(2);
    let named = |(number, (subtask, solved, kind)): (usize, (usize, Solved, Kind))| {
        let subtask = match G::SUBTASKS {
            [] => String::new(),
            _ => format!("subtask{}-", subtask + 1),
        };
        let kind = match kind {
            Kind::Small if number == 1 => "smallest",
            Kind::Extreme(name) => name,
            kind => kind.name(),
        };
        (format!("{number:0width$}-{subtask}{kind}"), solved)
    };
    let pairs = Vec::from_iter((1..).zip(tests).map(named));
    pairs::write_suite(folder, plan.seed, &pairs)?;

    let mut line = format!(
        "wrote {} to {}",
        count(pairs.len(), "test"),
        folder.display()
    );
    if pairs.len() < plan.size {
        line += ", as --max allows no other input";
    }
    let all = TestFiles::at(folder).map_or(0, |files| files.inputs.len());
    if all > pairs.len() {
        line += &format!("; it now holds {all} tests");
    }
    output::tell(line);
    Ok(())
}

/// For inputs of one number, this is the order of the values.
fn place((subtask, test, _): &(usize, Solved, Kind)) -> (usize, usize, &[u8]) {
    (*subtask, test.input.len(), &test.input)
}
