//! The command line, and the one place that joins games to verbs.

mod call;
mod completions;
mod hints;
mod values;

use std::thread;

use anyhow::{Result, bail};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

pub use self::call::is_check;
use self::call::{Call, CheckCall, GameCall, GameName, GenCall, StressCall, Verb};
use crate::cases::Catalogue;
use crate::game::{Limits, Size};
use crate::games::{Fib, NimRange, SeqNim};
use crate::input::Framing;
use crate::judge::Verdict;
use crate::text::output;
use crate::verbs::solve::{self, Method};
use crate::verbs::stress::{self, Subject};
use crate::verbs::{check, generate, validate};

pub enum Status {
    Done,
    Wrong,
    WrongFormat,
    WrongCall,
    Cannot,
}

impl Status {
    /// Scripts and judges rely on these.
    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Wrong => 1,
            Self::WrongFormat | Self::WrongCall => 2,
            Self::Cannot => 3,
        }
    }
}

pub fn run() -> Result<Status> {
    let call = match Call::try_parse_from(call::words()) {
        Ok(call) => call,
        Err(help) if !help.use_stderr() => return print(&help.to_string()),
        Err(mistake) => bail!(hints::clarify(mistake)),
    };
    if let Some(shell) = call.completions {
        return print(&completions::script(shell));
    }
    match call.game {
        Some(GameName::Fib(call)) => play::<Fib>(call),
        Some(GameName::NimRange(call)) => play::<NimRange>(call),
        Some(GameName::SeqNim(call)) => play::<SeqNim>(call),
        None => bail!(Call::command().error(ErrorKind::MissingSubcommand, "name a game")),
    }
}

fn print(text: &str) -> Result<Status> {
    output::print(text)?;
    Ok(Status::Done)
}

fn play<G: Catalogue>(call: GameCall<G>) -> Result<Status> {
    match call.verb {
        None => solve(&call),
        Some(Verb::Check(files)) => check::<G>(&files),
        Some(Verb::Validate { files }) => {
            validate::run::<G>(&files)?;
            Ok(Status::Done)
        }
        Some(Verb::Gen(call)) => generate(call),
        Some(Verb::Stress(call)) => stress(call),
    }
}

fn solve<G: Catalogue>(call: &GameCall<G>) -> Result<Status> {
    let framing = if call.lines {
        Framing::Lines
    } else {
        Framing::Counts
    };
    let method = if call.brute {
        Method::Search
    } else if call.explain {
        Method::Explain
    } else {
        Method::Formula
    };
    hints::ensure_is_meant_as_file::<G>(&call.file)?;
    let solved = solve::run::<G>(&call.file, framing, method);
    solved.map_err(|error| hints::suggest_stress::<G>(&call.file, error))?;
    Ok(Status::Done)
}

fn check<G: Catalogue>(files: &CheckCall) -> Result<Status> {
    let verdict = check::run::<G>(&files.input, &files.output, files.answer.as_deref())?;
    Ok(match verdict {
        None => Status::Done,
        Some(Verdict::WrongFormat) => Status::WrongFormat,
        Some(_) => Status::Wrong,
    })
}

fn generate<G: Catalogue>(call: GenCall<G>) -> Result<Status> {
    let size = call.tests.unwrap_or(G::FIRST_ROUND);
    let suite = call.suite.map(|folder| generate::Suite { folder, size });
    generate::run::<G>(call.seed, call.max.value()?, suite)?;
    Ok(Status::Done)
}

fn stress<G: Catalogue>(call: StressCall<G>) -> Result<Status> {
    let subject = match call.source {
        Some(path) => Subject::Source(path),
        None => Subject::Command(call.program),
    };
    let options = stress::Options {
        subject,
        files: call.files,
        limits: Limits {
            time: call.time_limit.unwrap_or(G::LIMITS.time),
            memory: call.memory_limit.map_or(G::LIMITS.memory, Size::mebibytes),
        },
        jobs: call.jobs.map_or_else(usual_jobs, Into::into),
        seed: call.seed,
        max: call.max.value()?,
        runs: call.runs,
        save: call.save,
        replay: call.replay,
    };
    if stress::run::<G>(&options)? {
        Ok(Status::Done)
    } else {
        Ok(Status::Wrong)
    }
}

fn usual_jobs() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(8))
}
