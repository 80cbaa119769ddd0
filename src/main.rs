//! Exact answers, a checker and a stress tester for three stone-taking games.

mod bignum;
mod cli;
mod game;
mod games;
mod input;
mod output;
mod search;
#[cfg(test)]
mod testing;
mod text;
mod verbs;

use std::process::ExitCode;

/// The exit statuses, which scripts rely on.
const DONE: u8 = 0;
const WRONG_CALL: u8 = 2;
const CANNOT: u8 = 3;

fn main() -> ExitCode {
    ExitCode::from(match cli::run() {
        Ok(()) => DONE,
        Err(error) if error.is::<output::Closed>() => DONE,
        Err(error) if error.is::<clap::Error>() => {
            output::tell(error.to_string().trim_end());
            WRONG_CALL
        }
        Err(error) => {
            output::tell(format_args!("laststone: {error:#}"));
            CANNOT
        }
    })
}
