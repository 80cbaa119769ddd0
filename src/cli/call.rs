//! The grammar of a call. The doc comments here are the text of `--help`.

use std::env;
use std::ffi::OsString;
use std::marker::PhantomData;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueHint, value_parser};
use clap_complete::Shell;
use num_bigint::BigUint;

use super::values;
use crate::bignum::Natural;
use crate::cases::Catalogue;
use crate::game::Game;
use crate::games::{Fib, NimRange, SeqNim};
use crate::input::typed_number;
use crate::judge::FileNames;
use crate::verbs::generate::MOST_TESTS;

const OVERVIEW: &str = "\
Examples:
  echo 83 | laststone fib                 answer an input
  laststone seq-nim check in.txt out.txt  judge an output
  laststone seq-nim stress B.cpp          find an input that breaks a program

`laststone help GAME` gives a game's rules, its input format and its verbs.";

const VERDICTS: &str = "\
One of the files may be -, for standard input. The verdict opens standard error:
  0  ok
  1  wrong answer
  2  wrong output format, or no OUTPUT file
  3  FAIL: a bad or missing INPUT or ANSWER, or a wrong call";

/// Exact answers, a checker and a stress tester for three stone-taking games
#[derive(Parser)]
#[command(version, after_help = OVERVIEW, arg_required_else_help = true, term_width = 80)]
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
    Fib(GameCall<Fib>),
    /// Nim on piles 1, 2, …, n: the number of winning first moves
    #[command(name = NimRange::NAME, after_help = NimRange::HELP)]
    NimRange(GameCall<NimRange>),
    /// Sequential Nim: the winner
    #[command(name = SeqNim::NAME, after_help = SeqNim::HELP)]
    SeqNim(GameCall<SeqNim>),
}

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
#[command(subcommand_value_name = "VERB", subcommand_help_heading = "Verbs")]
pub struct GameCall<G: Catalogue> {
    #[command(subcommand)]
    pub verb: Option<Verb<G>>,
    /// The input to answer; - is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// Read no counts, but one case from each line; 1e15 and 10^15 are numbers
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
pub enum Verb<G: Catalogue> {
    /// Judge an output, as a testlib checker does
    #[command(after_help = VERDICTS)]
    Check(CheckCall),
    /// Hold inputs to the statement's limits and exact layout
    Validate {
        /// The inputs, or folders of .in files; - is standard input
        #[arg(default_value = "-", value_name = "PATH")]
        files: Vec<PathBuf>,
    },
    /// Print a test input, or write a whole test set
    #[command(after_help = gen_examples(G::NAME))]
    Gen(GenCall<G>),
    /// Find and shrink an input that a program gets wrong
    #[command(override_usage = stress_usage(G::NAME), after_help = stress_examples(G::NAME))]
    Stress(StressCall<G>),
}

fn gen_examples(game: &str) -> String {
    format!(
        "\
Examples:
  laststone {game} gen --max 1000
  laststone {game} gen --seed 1 --suite tests"
    )
}

fn stress_usage(game: &str) -> String {
    format!(
        "\
laststone {game} stress [OPTIONS] SOURCE
       laststone {game} stress [OPTIONS] -- PROGRAM [ARG]..."
    )
}

fn stress_examples(game: &str) -> String {
    format!(
        "\
Examples:
  laststone {game} stress sol.cpp --save {game}-bugs
  laststone {game} stress --replay tests -- pypy3 sol.py

The report opens with the verdict. The exit status is:
  0  ok
  1  the program failed, or did not compile
  2  a wrong call
  3  no verdict: a bad test, a missing tool, or trouble of the machine"
    )
}

#[derive(Args)]
pub struct CheckCall {
    /// The test's input
    pub input: PathBuf,
    /// The output to judge
    pub output: PathBuf,
    /// The jury's output, which must be right too
    pub answer: Option<PathBuf>,
}

#[derive(Args)]
pub struct GenCall<G: Catalogue> {
    /// The same seed gives the same bytes [default: a new one, shown on standard error]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub max: Max<G>,
    /// Write NAME.in and NAME.out pairs into this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub suite: Option<PathBuf>,
    #[arg(help = format!("Write this many tests, up to 10000 [default: {}]", G::FIRST_ROUND))]
    #[arg(long, value_name = "N", requires = "suite")]
    #[arg(value_parser = values::count(MOST_TESTS))]
    pub tests: Option<usize>,
}

#[derive(Args)]
pub struct StressCall<G: Catalogue> {
    #[command(flatten)]
    pub max: Max<G>,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "S", default_value = "1")]
    pub seed: u64,
    #[arg(help = format!("The CPU time that a run may take [default: {}]", G::LIMITS.time.as_secs()))]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub time_limit: Option<Duration>,
    #[arg(help = format!("The memory that a run may take [default: {}]", G::LIMITS.memory.in_mebibytes()))]
    #[arg(long, value_name = "MIB", value_parser = values::mebibytes)]
    pub memory_limit: Option<u64>,
    /// How many runs at a time [default: the number of cores, up to 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
    #[arg(help = runs_help::<G>())]
    #[arg(long, value_name = "N", value_parser = values::count(usize::MAX as u64))]
    pub runs: Option<usize>,
    /// Save the failing input and its answer here [default: a new temporary folder]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub save: Option<PathBuf>,
    /// Run in a scratch folder, where the program reads the file IN and writes OUT
    #[arg(long, value_name = "IN,OUT", value_parser = values::file_names)]
    pub files: Option<FileNames>,
    /// Run just this input, or every .in file in this folder and its subfolders. With --save, a
    /// failure is shrunk too
    #[arg(long, value_name = "PATH", conflicts_with_all = ["max", "seed", "runs"])]
    pub replay: Option<PathBuf>,
    /// The C, C++, Java, Python or Rust file to build and run
    #[arg(required_unless_present = "program", conflicts_with = "program")]
    pub source: Option<PathBuf>,
    /// Or a program that is ready to run, and its arguments. There is no shell, and no sandbox
    #[arg(last = true, value_hint = ValueHint::AnyPath)]
    pub program: Vec<OsString>,
}

fn runs_help<G: Catalogue>() -> String {
    let default = format!("{}, then up to 1000 within 5 s", G::FIRST_ROUND);
    format!("Try this many inputs, however long they take [default: {default}]")
}

#[derive(Args)]
#[group(skip)]
pub struct Max<G: Game> {
    #[arg(help = format!("Bound every n and pile, as in 1000 or 1e6 [default: {}]", G::FORMAT.max_value()))]
    #[arg(long, value_name = "N", value_parser = typed_number)]
    max: Option<Natural>,
    #[arg(skip)]
    game: PhantomData<G>,
}

impl<G: Game> Max<G> {
    pub fn value(self) -> Result<BigUint, clap::Error> {
        values::bound(self.max, G::FORMAT)
    }
}

/// The words of this call. `help GAME VERB` is another way to write `GAME VERB --help`.
pub fn words() -> Vec<OsString> {
    let mut words: Vec<_> = env::args_os().collect();
    if words.get(1).is_some_and(|word| word == "help") {
        words.remove(1);
        // After a `--`, the flag would be an argument of a program, and that program would run.
        let dashes = words.iter().position(|word| word == "--");
        words.truncate(dashes.unwrap_or(words.len()));
        words.push("--help".into());
    }
    words
}

/// Whether the verb is `check`, even if the rest of the call makes no sense.
pub fn is_check() -> bool {
    let words = env::args_os().filter(|word| !word.as_encoded_bytes().starts_with(b"-"));
    let opening: Vec<_> = words.skip(1).take(2).collect();
    opening.iter().any(|word| word == "check") && opening[0] != "help"
}

pub fn is_game(word: &str) -> bool {
    GameName::has_subcommand(word)
}

/// Every game has the same verbs.
pub fn is_verb(word: &str) -> bool {
    Verb::<Fib>::has_subcommand(word)
}
