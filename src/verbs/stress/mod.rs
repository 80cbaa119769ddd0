//! Finds an input that a program gets wrong, and shrinks it.

mod clues;
mod coverage;
mod findings;
mod inputs;
mod options;
mod progress;
mod replay;
mod report;
mod score;
mod search;
mod session;
mod shrink;
mod tester;
#[cfg(test)]
mod tests;

use std::time::Instant;

use anyhow::Result;

use self::inputs::Inputs;
pub use self::options::{Options, Subject};
use self::progress::Progress;
use self::session::Session;
use self::tester::Setup;
use crate::cases::Catalogue;
use crate::judge::{CompileError, Pool, Solution, interrupt};
use crate::text::output;

/// Prints the report, and returns whether the program passed.
pub fn run<G: Catalogue>(options: &Options) -> Result<bool> {
    interrupt::deferred(|| {
        let start = Instant::now();
        let inputs = Inputs::new::<G>(options)?;
        let solution = match build::<G>(options) {
            Ok(solution) => solution,
            Err(error) => {
                let error: CompileError = error.downcast()?;
                return print(&report::compile_error::<G>(&error, options)).map(|()| false);
            }
        };
        let setup = Setup {
            limits: solution.process_limits(options.limits),
            jobs: options.jobs,
            build_log: solution.log.clone(),
            time_to_prepare: start.elapsed(),
        };
        let session = Session {
            options,
            setup: &setup,
            inputs,
            progress: Progress::new(),
        };
        Pool::with::<G, _>(&solution, setup.limits, setup.jobs, |pool| {
            session.run::<G>(pool, print)
        })
    })
}

fn build<G: Catalogue>(options: &Options) -> Result<Solution> {
    let (files, limits) = (options.files.clone(), options.limits);
    match &options.subject {
        Subject::Command(words) => Solution::typed(words, files, limits),
        Subject::Source(path) => {
            let mut progress = Progress::new();
            progress.show("building", 0.0, "");
            Solution::build::<G>(path, files, limits)
        }
    }
}

/// A reader that leaves early, as `head` does, must not turn a failure into status 0.
fn print(text: &str) -> Result<()> {
    match output::print(text) {
        Err(error) if error.is::<output::Closed>() => Ok(()),
        printed => printed,
    }
}
