//! The command line, and the one place that joins games to verbs.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::game::Game;
use crate::games::{Fib, NimRange, SeqNim};
use crate::input::Mode;
use crate::output;
use crate::verbs::solve::{self, Method};

/// Exact answers for three stone-taking games
#[derive(Parser)]
#[command(
    version,
    arg_required_else_help = true,
    args_conflicts_with_subcommands = true
)]
#[command(disable_help_subcommand = true)]
struct Call {
    #[command(subcommand)]
    game: Option<GameName>,
    /// Print a completion script for a shell
    #[arg(long, value_name = "SHELL")]
    completions: Option<Shell>,
}

#[derive(Subcommand)]
enum GameName {
    /// Fibonacci Nim: the smallest winning first move
    #[command(name = Fib::NAME, after_help = Fib::HELP)]
    Fib(GameCall),
    /// Nim on piles 1, 2, …, n: the number of winning first moves
    #[command(name = NimRange::NAME, after_help = NimRange::HELP)]
    NimRange(GameCall),
    /// Sequential Nim: the winner
    #[command(name = SeqNim::NAME, after_help = SeqNim::HELP)]
    SeqNim(GameCall),
}

#[derive(Args)]
struct GameCall {
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Read no counts, but one case from each line that is not blank
    #[arg(long)]
    lines: bool,
    /// Search the game tree from the rules alone (small cases only)
    #[arg(long)]
    brute: bool,
}

pub fn run() -> Result<()> {
    let call = match Call::try_parse() {
        Err(help) if !help.use_stderr() => return output::print(help.to_string()),
        call => call?,
    };
    match (call.game, call.completions) {
        (Some(GameName::Fib(call)), _) => play::<Fib>(call),
        (Some(GameName::NimRange(call)), _) => play::<NimRange>(call),
        (Some(GameName::SeqNim(call)), _) => play::<SeqNim>(call),
        (None, shell) => {
            let mut script = Vec::new();
            clap_complete::generate(
                shell.unwrap_or(Shell::Bash),
                &mut Call::command(),
                "laststone",
                &mut script,
            );
            output::print(script)
        }
    }
}

fn play<G: Game>(call: GameCall) -> Result<()> {
    let mode = if call.lines {
        Mode::Lines
    } else {
        Mode::Lenient
    };
    let method = if call.brute {
        Method::Search
    } else {
        Method::Formula
    };
    solve::run::<G>(&call.file, mode, method)
}
