//! The command line, and the one place that joins games to verbs.

mod call;
mod completions;
mod hints;
mod values;

use std::thread;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

pub use self::call::is_check;
use self::call::{Call, GameCall, GameName, StressCall, Verb};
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
        Err(help) if !help.use_stderr() => {
            return output::print(help.to_string()).map(|()| Status::Done);
        }
        call => call.map_err(hints::clarify)?,
    };
    match (call.game, call.completions) {
        (Some(GameName::Fib(call)), _) => play::<Fib>(call),
        (Some(GameName::NimRange(call)), _) => play::<NimRange>(call),
        (Some(GameName::SeqNim(call)), _) => play::<SeqNim>(call),
        (None, Some(shell)) => output::print(completions::script(shell)).map(|()| Status::Done),
        (None, None) => Err(Call::command()
            .error(ErrorKind::MissingSubcommand, "name a game")
            .into()),
    }
}

fn play<G: Catalogue>(call: GameCall<G>) -> Result<Status> {
    match call.verb {
        None => {
            let framing = if call.lines {
                Framing::Lines
            } else {
                Framing::Counts
            };
            let method = match (call.brute, call.explain) {
                (true, _) => Method::Search,
                (_, true) => Method::Explain,
                _ => Method::Formula,
            };
            hints::ensure_is_meant_as_file::<G>(&call.file)?;
            solve::run::<G>(&call.file, framing, method)
                .map_err(|error| hints::suggest_stress::<G>(&call.file, error))?;
        }
        Some(Verb::Check {
            input,
            output,
            answer,
        }) => {
            return Ok(match check::run::<G>(&input, &output, answer.as_deref())? {
                None => Status::Done,
                Some(Verdict::WrongFormat) => Status::WrongFormat,
                Some(_) => Status::Wrong,
            });
        }
        Some(Verb::Validate { files }) => validate::run::<G>(&files)?,
        Some(Verb::Gen {
            seed,
            max,
            suite,
            tests: size,
        }) => {
            let suite = suite.map(|folder| generate::Suite { folder, size });
            generate::run::<G>(seed, &max.value()?, suite.as_ref())?;
        }
        Some(Verb::Stress(call)) => {
            if !stress::run::<G>(&stress_options::<G>(call)?)? {
                return Ok(Status::Wrong);
            }
        }
    }
    Ok(Status::Done)
}

fn stress_options<G: Catalogue>(call: StressCall<G>) -> Result<stress::Options> {
    let cores = || thread::available_parallelism().map_or(1, |cores| cores.get().min(8));
    Ok(stress::Options {
        subject: (call.source).map_or(Subject::Command(call.program), Subject::Source),
        files: call.files,
        limits: Limits {
            time: call.time_limit.unwrap_or(G::LIMITS.time),
            memory: call.memory_limit.map_or(G::LIMITS.memory, Size::mebibytes),
        },
        jobs: call.jobs.map_or_else(cores, Into::into),
        seed: call.seed,
        max: call.max.value()?,
        runs: call.runs,
        save: call.save,
        replay: call.replay,
    })
}
