//! Exact answers, a checker and a stress tester for three stone-taking games.

mod bignum;
mod cases;
mod cli;
mod game;
mod games;
mod input;
mod judge;
mod text;
mod verbs;

use std::process::ExitCode;

use self::cli::Status;
use self::text::output;

fn main() -> ExitCode {
    if let Some(code) = judge::serve_if_asked() {
        return code;
    }
    let status = cli::run().unwrap_or_else(|error| report(&error));
    ExitCode::from(status.code())
}

fn report(error: &anyhow::Error) -> Status {
    if error.is::<output::Closed>() {
        return Status::Done;
    }
    // clap's message holds its cause already.
    let message = match error.downcast_ref::<clap::Error>() {
        Some(wrong_call) => wrong_call.to_string(),
        None => format!("{error:#}"),
    };
    let message = message.trim_end();
    // To a judge, status 2 from a checker blames the contestant, so a wrong call must not give it.
    if cli::is_check() {
        output::tell(format_args!(
            "FAIL {}",
            message.trim_start_matches("error: ")
        ));
        Status::Cannot
    } else if error.is::<clap::Error>() {
        output::tell(message);
        Status::WrongCall
    } else {
        for line in message.lines() {
            output::tell(format_args!("laststone: {line}"));
        }
        Status::Cannot
    }
}
