//! Finds an input that a program gets wrong, and shrinks it.

mod hunt;
mod options;
mod progress;
mod replay;
mod report;
mod shrink;
mod tester;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Instant;

use anyhow::Result;

pub use self::options::{Options, Subject};
use self::progress::Progress;
use self::report::Report;
use self::tester::Tester;
use crate::cases::{Catalogue, pairs};
use crate::judge::{CompileError, Pool, Solution, interrupt};
use crate::text::output;

/// Prints the report, and returns whether the program passed.
pub fn run<G: Catalogue>(options: &Options) -> Result<bool> {
    interrupt::deferred(|| {
        let result = match &options.replay {
            Some(path) => replay::<G>(path, options),
            None => search::<G>(options),
        };
        result.or_else(|error| {
            print(&report::compile_error::<G>(
                &error.downcast::<CompileError>()?,
                options,
            ))?;
            Ok(false)
        })
    })
}

fn replay<G: Catalogue>(path: &Path, options: &Options) -> Result<bool> {
    let tests = replay::load::<G>(path)?;
    let solution = build::<G>(options)?;
    let (failure, record) = test::<G, _>(&solution, options, |tester| replay::run(tester, tests))?;
    let report = Report::<G>::new(options, &solution, &record);
    print(&match &failure {
        Some((file, failure)) => report.replay_failure(file, failure)?,
        None => report.replay_pass(path),
    })?;
    Ok(failure.is_none())
}

fn search<G: Catalogue>(options: &Options) -> Result<bool> {
    if let Some(folder) = &options.save {
        pairs::ensure_writable(folder)?;
    }
    let start = Instant::now();
    let solution = build::<G>(options)?;
    let ((coverage, shrunk), record) = test::<G, _>(&solution, options, |tester| {
        let (coverage, caught) = hunt::hunt::<G>(tester, options.seed, &options.max, options.runs)?;
        let shrunk = caught.map(|caught| shrink::shrink::<G>(tester, caught, options.seed));
        Ok((coverage, shrunk.transpose()?))
    })?;

    let report = Report::<G>::new(options, &solution, &record);
    let Some(shrunk) = shrunk else {
        print(&report.pass(&coverage, start.elapsed()))?;
        return Ok(true);
    };
    print(&report.failure(&shrunk, &coverage)?)?;
    let test = &shrunk.found.failure.trial.test;
    let saved = pairs::save(test, G::NAME, options.save.as_deref())?;
    print(&report.saved(&saved))?;
    Ok(false)
}

fn build<G: Catalogue>(options: &Options) -> Result<Solution> {
    let (files, limits) = (options.files.clone(), options.limits);
    match &options.subject {
        Subject::Command(words) => Solution::typed(words, files, limits),
        Subject::Source(path) => {
            let mut progress = Progress::new();
            progress.show("building", 0, 1);
            Solution::build::<G>(path, files, limits)
        }
    }
}

/// By the time this returns, the progress bar is down and nothing runs.
fn test<G: Catalogue, T>(
    solution: &Solution,
    options: &Options,
    work: impl FnOnce(&mut Tester) -> Result<T>,
) -> Result<(T, tester::Record)> {
    Pool::with::<G, _>(solution, options.limits, options.jobs, |pool| {
        let mut tester = Tester::new(pool, options.limits, options.jobs);
        tester.progress = Progress::new();
        tester.is_checking = solution.has_checked_build();
        Ok((work(&mut tester)?, tester.record))
    })
}

/// A reader that leaves early, as `head` does, must not turn a failure into status 0.
fn print(text: &str) -> Result<()> {
    match output::print(text) {
        Err(error) if error.is::<output::Closed>() => Ok(()),
        printed => printed,
    }
}
