//! Finds an input that a program gets wrong, and shrinks it.

mod interrupt;
mod lower;
mod program;
mod progress;
mod report;
mod search;
mod shrink;
mod simplify;
mod streams;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod system;
mod tester;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use num_bigint::BigUint;

use self::interrupt::Interrupt;
use self::program::Program;
pub use self::streams::FileNames;
use self::tester::Tester;
use super::files;
use super::solved::Solved;
use crate::cases::{Catalogue, Random};
use crate::output;

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(1);

pub struct Options {
    pub program: Vec<OsString>,
    pub files: Option<FileNames>,
    pub time_limit: Duration,
    pub max: BigUint,
    pub seed: u64,
    pub runs: usize,
    pub save: Option<PathBuf>,
    pub replay: Option<PathBuf>,
}

/// Prints the report, and returns whether the program passed.
pub fn run<G: Catalogue>(options: &Options) -> Result<bool> {
    let interrupt = Interrupt::catch()?;
    let program = Program::new(&options.program, options.files.clone(), interrupt.clone());
    let tester = Tester::<G>::new(program, options.time_limit);
    let passed = match &options.replay {
        Some(file) => replay(tester, file, options),
        None => hunt(tester, options),
    };
    interrupt.obey();
    passed
}

fn replay<G: Catalogue>(mut tester: Tester<G>, file: &Path, options: &Options) -> Result<bool> {
    let failure = tester.test(Solved::from_file::<G>(file)?)?;
    drop(tester);
    print(&match &failure {
        Some(failure) => {
            let details = report::details::<G>(failure, options)?;
            format!("{}\n\n{details}", report::verdict(failure, options))
        }
        None => "ok: the program is right on this input\n".into(),
    })?;
    Ok(failure.is_none())
}

fn hunt<G: Catalogue>(mut tester: Tester<G>, options: &Options) -> Result<bool> {
    if let Some(folder) = &options.save {
        ensure!(
            folder.is_dir() || !files::is_taken(folder),
            "can't save in {}: it is not a folder",
            folder.display()
        );
    }
    let start = Instant::now();
    let mut random = Random::new(options.seed);
    let (coverage, found) = search::search(&mut tester, &mut random, &options.max, options.runs)?;
    let shrunk = found
        .map(|found| shrink::shrink(&mut tester, found, &mut random))
        .transpose()?;
    let runs = tester.runs;
    // This takes the progress bar down.
    drop(tester);

    let Some(shrunk) = shrunk else {
        print(&report::pass::<G>(&coverage, options.seed, start.elapsed()))?;
        return Ok(true);
    };
    print(&report::summary::<G>(&shrunk, coverage, runs, options))?;
    print(&report::details::<G>(&shrunk.failure, options)?)?;
    let input = save::<G>(shrunk.failure.test, options.save.as_deref())?;
    let command = report::replay_command::<G>(&input, options);
    print(&format!(
        "\nSaved:  {} and .out\nReplay: {command}\n",
        input.display()
    ))?;
    Ok(false)
}

/// Writes the pair under the first free name, and returns the path of the input.
fn save<G: Catalogue>(test: Solved, folder: Option<&Path>) -> Result<PathBuf> {
    let folder = match folder {
        Some(folder) => folder.into(),
        None => {
            let folder = tempfile::Builder::new().prefix("laststone-").tempdir();
            folder
                .context("can't make a folder for the failing input")?
                .keep()
        }
    };
    let is_free = |name: &String| {
        !files::paths(&folder, name)
            .iter()
            .any(|path| files::is_taken(path))
    };
    let name = (1u64..)
        .map(|number| format!("{}-{number}", G::NAME))
        .find(is_free)
        .expect("a free name");
    let [input, _] = files::paths(&folder, &name);
    files::write_pairs(&folder, &[(name, test)])?;
    Ok(input)
}

/// A reader that leaves early, as `head` does, must not turn a failure into status 0.
fn print(text: &str) -> Result<()> {
    match output::print(text) {
        Err(error) if error.is::<output::Closed>() => Ok(()),
        printed => printed,
    }
}
