//! Finds an input that a program gets wrong, and shrinks it.

mod coverage;
mod options;
mod plan;
mod progress;
mod replay;
mod report;
mod score;
mod search;
mod shrink;
mod tester;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Instant;

use anyhow::Result;

pub use self::options::{Options, Subject};
pub use self::plan::Plan;
use self::progress::Progress;
use self::report::Report;
use self::tester::{Outcome, Referee, Setup, Task, test_all};
use crate::cases::{Catalogue, pairs};
use crate::judge::{Build, CompileError, Pool, Solution, interrupt};
use crate::text::output;

/// Prints the report, and returns whether the program passed.
pub fn run<G: Catalogue>(options: &Options) -> Result<bool> {
    interrupt::deferred(|| {
        let result = match &options.replay {
            Some(path) => replay::<G>(path, options),
            None => search::<G>(options),
        };
        result.or_else(|error| {
            let error = error.downcast::<CompileError>()?;
            print(&report::compile_error::<G>(&error, options)).map(|()| false)
        })
    })
}

fn replay<G: Catalogue>(path: &Path, options: &Options) -> Result<bool> {
    let (files, tests): (Vec<_>, Vec<_>) = replay::load::<G>(path)?.into_iter().unzip();
    let scoring = replay::scoring::<G>(&tests);
    with_referee::<G>(options, |solution, referee| {
        let is_checked = true;
        let tasks = tests.into_iter().map(|test| Ok(Task { test, is_checked }));
        let (mut progress, total) = (Progress::new(), files.len());
        let mut outcome = test_all(referee, tasks, move |it| progress.testing(it, total))?;
        ensure_is_to_blame(solution, &outcome)?;
        if let Some((_, failure)) = outcome.failures.first_mut() {
            referee.diagnose(failure)?;
        }
        let report = Report::new(options, solution, referee.record(), &outcome, &scoring);
        print(&report.of_a_replay::<G>(path, &files)?).map(|()| outcome.failures.is_empty())
    })
}

fn search<G: Catalogue>(options: &Options) -> Result<bool> {
    let (plan, folder, start) = (&options.plan, options.save.as_deref(), Instant::now());
    folder.map_or(Ok(()), pairs::ensure_writable)?;
    with_referee::<G>(options, |solution, referee| {
        let built = Instant::now();
        let search = search::search::<G>(referee, plan, || built.elapsed(), Progress::new())?;
        let (outcome, scoring) = (&search.outcome, &search.scoring);
        ensure_is_to_blame(solution, outcome)?;
        let shrink = |first| shrink::shrink::<G>(referee, first, plan, Progress::new());
        let shrunk = outcome.failures.first().map(shrink).transpose()?;

        let report = Report::new(options, solution, referee.record(), outcome, scoring);
        let Some(shrunk) = shrunk else {
            return print(&report.of_a_pass::<G>(&search, start.elapsed())).map(|()| true);
        };
        print(&report.of_a_failure::<G>(&shrunk)?)?;
        let saved = pairs::save(&shrunk.failure.trial.test, G::NAME, folder)?;
        let (name, command) = (saved.display(), options.replay_command::<G>(&saved));
        print(&format!("\nSaved:  {name} and .out\nReplay: {command}\n")).map(|()| false)
    })
}

/// Builds the program, and lends it to `work` with a pool of jobs.
fn with_referee<G: Catalogue>(
    options: &Options,
    work: impl FnOnce(&Solution, &mut Referee) -> Result<bool>,
) -> Result<bool> {
    let (files, limits) = (options.files.clone(), options.limits);
    let solution = match &options.subject {
        Subject::Command(words) => Solution::typed(words, files, limits)?,
        Subject::Source(path) => {
            let mut progress = Progress::new();
            progress.show("building", 0.0, "");
            Solution::build::<G>(path, files, limits)?
        }
    };
    let setup = Setup {
        limits: solution.process_limits(limits),
        jobs: options.jobs,
        is_source: solution.builds().is_some(),
        has_checked_build: solution.program(Build::Checked).is_some(),
    };
    Pool::with::<G, _>(&solution, setup.limits, setup.jobs, |pool| {
        work(&solution, &mut Referee::new(pool, setup))
    })
}

/// A source that fails its very first input may have been let down by its runtime.
fn ensure_is_to_blame(solution: &Solution, outcome: &Outcome) -> Result<()> {
    let has_failed_at_once = outcome.passed == 0 && !outcome.failures.is_empty();
    match solution.builds() {
        Some(it) if has_failed_at_once => it.builder.ensure_programs_can_run(&it.judge),
        _ => Ok(()),
    }
}

/// A reader that leaves early, as `head` does, must not turn a failure into status 0.
fn print(text: &str) -> Result<()> {
    match output::print(text) {
        Err(error) if error.is::<output::Closed>() => Ok(()),
        printed => printed,
    }
}
