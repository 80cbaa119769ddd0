//! Writes one test input, or a judge's whole test set.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::Result;
use num_bigint::BigUint;

use crate::cases::pairs::{self, Pair};
use crate::cases::{Batch, Catalogue, Kind, Plan, Random, Solved, Test, TestFiles, subtask_of};
use crate::text::{count, output};

/// The most tests that a suite may be asked to have. They are all held in memory.
pub const MOST_TESTS: u64 = 10_000;

pub struct Suite {
    pub folder: PathBuf,
    pub size: usize,
}

pub fn run<G: Catalogue>(seed: Option<u64>, max: BigUint, suite: Option<Suite>) -> Result<()> {
    let seed = seed.unwrap_or_else(|| choose_seed(suite.as_ref()));
    if let Some(Suite { folder, size }) = suite {
        return write_suite::<G>(&Plan { seed, max, size }, &folder);
    }
    let batch = any_input::<G>(&mut Random::new(seed), &max);
    output::print(Solved::new::<G>(batch)?.input)
}

/// A suite that was cut short keeps its seed, so that the same call finishes it.
fn choose_seed(suite: Option<&Suite>) -> u64 {
    let unfinished = suite.and_then(|suite| pairs::unfinished_seed(&suite.folder));
    let fresh = RandomState::new().hash_one(()) % 1_000_000_000;
    let seed = unfinished.unwrap_or(fresh);
    output::tell(format_args!("seed {seed}"));
    seed
}

fn any_input<G: Catalogue>(random: &mut Random, max: &BigUint) -> Batch {
    let mut choices = match random.below(40) {
        0 => return G::small(max).swap_remove(0).into(),
        1..=4 => {
            let extremes = G::extremes(max).into_iter();
            extremes.map(|(_name, batch)| batch).collect()
        }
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

fn write_suite<G: Catalogue>(plan: &Plan, folder: &Path) -> Result<()> {
    let unfolded = plan.unfold::<G>();
    let pairs = suite::<G>(unfolded.tests.take(plan.size))?;
    pairs::write_suite(folder, plan.seed, &pairs)?;

    let written = count(pairs.len(), "test");
    let mut line = format!("wrote {written} to {}", folder.display());
    if pairs.len() < plan.size {
        line += ", as --max allows no other input";
    }
    let all = TestFiles::at(folder).map_or(0, |files| files.inputs.len());
    if all > pairs.len() {
        line += &format!("; it now holds {all} tests");
    }
    output::tell(line);
    if unfolded.is_too_small {
        // The least size depends on the seed, and the next call may draw another.
        let size = G::FIRST_ROUND;
        output::tell(format_args!(
            "that is too few tests to catch every known mistake; use --tests {size} or more"
        ));
    }
    Ok(())
}

/// The very inputs that `stress` would run, in the order of their subtasks and lengths.
fn suite<G: Catalogue>(tests: impl Iterator<Item = Test>) -> Result<Vec<Pair>> {
    let mut entries = Vec::new();
    for test in tests {
        entries.push(Entry {
            subtask: subtask_of::<G>(&test.batch),
            kind: test.kind,
            test: Solved::new::<G>(test.batch)?,
        });
    }
    entries.sort_by(|one, other| one.order().cmp(&other.order()));

    let width = entries.len().to_string().len().max(2);
    let mut pairs = Vec::new();
    for (number, entry) in (1..).zip(entries) {
        pairs.push(Pair {
            name: format!("{number:0width$}-{}", entry.label::<G>(number)),
            test: entry.test,
        });
    }
    Ok(pairs)
}

/// A test of a suite, before it has its number.
struct Entry {
    /// An index, from 0.
    subtask: usize,
    kind: Kind,
    test: Solved,
}

impl Entry {
    /// For inputs of one number, this is the order of the values.
    fn order(&self) -> impl Ord + '_ {
        (self.subtask, self.test.input.len(), &self.test.input)
    }

    fn label<G: Catalogue>(&self, number: usize) -> String {
        let kind = match self.kind {
            Kind::Small if number == 1 => "smallest",
            Kind::Extreme(name) => name,
            kind => kind.name(),
        };
        if G::SUBTASKS.is_empty() {
            kind.into()
        } else {
            format!("subtask{}-{kind}", self.subtask + 1)
        }
    }
}
