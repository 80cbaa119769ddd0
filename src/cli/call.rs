//! The grammar of a call. The doc comments here are the text of `--help`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueHint};
use clap_complete::Shell;
use num_bigint::BigUint;

use super::values;
use crate::game::{Game, Size};
use crate::games::{Fib, NimRange, SeqNim};
use crate::judge::FileNames;

const OVERVIEW: &str = "\
Examples:
  echo 83 | laststone fib                 answer an input
  laststone seq-nim check in.txt out.txt  judge an output
  laststone seq-nim stress B.cpp          find an input that breaks a program

`laststone help GAME` gives a game's rules, its input format and its verbs.";

const STRESS_USAGE: &str = "\
laststone GAME stress [OPTIONS] SOURCE
       laststone GAME stress [OPTIONS] -- PROGRAM [ARG]...";

const VERDICTS: &str = "\
One of the files may be -, for standard input. The verdict opens standard error:
  0  ok
  1  wrong answer
  2  wrong output format
  3  FAIL: a bad INPUT or ANSWER, a missing file or a wrong call";

/// Exact answers, a checker and a stress tester for three stone-taking games
#[derive(Parser)]
#[command(version, after_help = OVERVIEW, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
#[command(subcommand_value_name = "GAME", subcommand_help_heading = "Games")]
pub struct Call {
    #[command(subcommand)]
    pub game: Option<GameName>,
    /// Print a completion script for a shell
    #[arg(long, value_name = "SHELL")]
    pub completions: Option<Shell>,
}

// Deferred, so that a call pays only for the arguments of its own game and verb.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum GameName {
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
#[command(args_conflicts_with_subcommands = true)]
#[command(subcommand_value_name = "VERB", subcommand_help_heading = "Verbs")]
pub struct GameCall {
    #[command(subcommand)]
    pub verb: Option<Verb>,
    /// The input to answer; - is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// Read no counts, but one case from each line that is not blank
    #[arg(long)]
    pub lines: bool,
    /// Search the game tree from the rules alone (small cases only)
    #[arg(long, conflicts_with = "explain")]
    pub brute: bool,
    /// Give each answer with a first move and the reason
    #[arg(long)]
    pub explain: bool,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Judge an output, as a testlib checker does
    #[command(after_help = VERDICTS)]
    Check {
        /// The test's input
        input: PathBuf,
        /// The output to judge
        output: PathBuf,
        /// The jury's output, which must be right too
        answer: Option<PathBuf>,
    },
    /// Hold inputs to the statement's limits and exact layout
    Validate {
        /// The inputs; - is standard input
        #[arg(default_value = "-", value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Print a test input, or write a whole test set
    Gen {
        /// The same seed gives the same bytes [default: a new one, shown on standard error]
        #[arg(long, value_name = "S")]
        seed: Option<u64>,
        /// Bound every n and pile: 1000, 1e15 or 10^15 (but cmd drops the ^) [default: the statement's limit]
        #[arg(long, value_name = "N", value_parser = values::number)]
        max: Option<BigUint>,
        /// Write NAME.in and NAME.out pairs into this folder
        #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
        suite: Option<PathBuf>,
    },
    /// Find and shrink an input that a program gets wrong
    #[command(override_usage = STRESS_USAGE)]
    Stress(StressCall),
}

#[derive(Args)]
pub struct StressCall {
    /// Bound every n and pile: 1000, 1e15 or 10^15 (but cmd drops the ^) [default: the statement's limit]
    #[arg(long, value_name = "N", value_parser = values::number)]
    pub max: Option<BigUint>,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "S", default_value = "1")]
    pub seed: u64,
    /// The CPU time that a run may take [default: the statement's limit]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub time_limit: Option<Duration>,
    /// The resident memory that a run may take [default: the statement's limit]
    #[arg(long, value_name = "MIB", value_parser = values::mebibytes)]
    pub memory_limit: Option<Size>,
    /// How many runs at a time [default: the number of cores, up to 8]
    #[arg(long, value_name = "N", value_parser = values::jobs)]
    pub jobs: Option<usize>,
    /// The most runs to search for, not counting those that shrink
    #[arg(long, value_name = "N", default_value = "1000")]
    pub runs: NonZeroUsize,
    /// Save the failing input and its answer here [default: a new temporary folder]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub save: Option<PathBuf>,
    /// Run in a scratch folder, where the program reads the file IN and writes OUT
    #[arg(long, value_name = "IN,OUT", value_parser = values::file_names)]
    pub files: Option<FileNames>,
    /// Run just this input, or every .in file in this folder
    #[arg(long, value_name = "PATH", conflicts_with_all = ["max", "seed", "runs", "save"])]
    pub replay: Option<PathBuf>,
    /// The C, C++, Java, Python or Rust file to build and run
    #[arg(required_unless_present = "program", conflicts_with = "program")]
    pub source: Option<PathBuf>,
    /// Or a program that is ready to run, and its arguments. There is no shell, and no sandbox
    #[arg(last = true, value_hint = ValueHint::AnyPath)]
    pub program: Vec<OsString>,
}
