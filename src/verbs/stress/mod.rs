//! Finds an input that a program gets wrong, and shrinks it.

mod bookmark;
mod channel;
mod clues;
mod count;
mod coverage;
mod findings;
mod guesses;
mod inputs;
mod marks;
mod options;
mod progress;
mod proof;
mod replay;
mod report;
mod score;
mod search;
mod session;
mod shrink;
mod tester;
#[cfg(test)]
mod tests;
mod witnesses;

use std::time::Instant;

use anyhow::Result;

use self::inputs::Inputs;
pub use self::options::{Options, Subject};
use self::progress::Progress;
use self::session::Session;
use self::tester::Setup;
use crate::cases::{Catalogue, pairs};
use crate::judge::{CompileError, FileNames, Pool, Solution, interrupt};
use crate::text::output;

/// Prints the report, and returns whether the program passed.
pub fn run<G: Catalogue>(options: &Options) -> Result<bool> {
    let start = Instant::now();
    // It comes before the build, so that a bad file is refused at once. It leaves nothing to clean
    // up, so Ctrl-C may simply end it.
    let inputs = Inputs::new::<G>(options)?;
    interrupt::deferred(|| build_and_test::<G>(options, inputs, start))
}

fn build_and_test<G: Catalogue>(options: &Options, inputs: Inputs, start: Instant) -> Result<bool> {
    if let Some(folder) = &options.save {
        pairs::ensure_writable(folder)?;
    }
    let judges_files = options.judges_files::<G>();
    let solution = match build::<G>(options, judges_files.as_ref()) {
        Ok(solution) => solution,
        Err(error) => {
            let refusal: CompileError = error.downcast()?;
            print(&report::compile_error(&refusal, &inputs))?;
            return Ok(false);
        }
    };
    let setup = Setup {
        limits: solution.process_limits(options.limits),
        jobs: options.jobs,
        judges_files,
        has_only_the_files: options.files.is_some(),
        has_an_adjustable_stack: solution.has_an_adjustable_stack(),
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
}

fn build<G: Catalogue>(options: &Options, files: Option<&FileNames>) -> Result<Solution> {
    match &options.subject {
        Subject::Command(words) => {
            Solution::typed(words, &options.channel(), files, options.limits)
        }
        Subject::Source(path) => {
            let mut progress = Progress::new();
            progress.show("building", 0.0, "");
            Solution::build::<G>(path, files, options.limits)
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
