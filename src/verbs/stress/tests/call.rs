//! One call of `stress` on a fake machine, and all that it leaves behind.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use num_bigint::BigUint;
use tempfile::TempDir;

use super::fake::{Act, Entry, Fake, Launch, Mishap};
use super::plumbing::{Plumbing, STREAMS};
use crate::cases::Catalogue;
use crate::game::{Game, Limits, Size};
use crate::games::Fib;
use crate::judge::{Build, BuildLog, Channel, FileNames, Runner};
use crate::verbs::stress::{Inputs, Options, Progress, Session, Setup, Subject};

/// Times are in seconds.
#[derive(Clone, Debug)]
pub struct Call {
    pub seed: u64,
    pub max: Option<u64>,
    pub runs: Option<usize>,
    pub time_limit: f64,
    pub jobs: usize,
    pub replay: Option<PathBuf>,
    /// Whether it has `--files nim.in,nim.out`.
    pub asks_for_files: bool,
    /// Whether a replay has `--save`. A search always has.
    pub saves_a_replay: bool,
    /// A source has a checked build.
    pub is_source: bool,
    pub source_text: &'static str,
    pub plumbing: Plumbing,
    /// Whether the shell has a say in the program's stack.
    pub has_a_stack_command: bool,
    pub has_an_adjustable_stack: bool,
    pub start_up: f64,
    /// In MiB.
    pub table: u64,
    pub mishap: Option<(usize, Mishap)>,
    pub is_output_full: bool,
    pub is_short_of_room: bool,
}

pub const USUAL: Call = Call {
    seed: 1,
    max: None,
    runs: None,
    time_limit: 1.0,
    jobs: 1,
    replay: None,
    asks_for_files: false,
    saves_a_replay: false,
    is_source: false,
    source_text: "",
    plumbing: STREAMS,
    has_a_stack_command: false,
    has_an_adjustable_stack: true,
    start_up: 0.001,
    table: 0,
    mishap: None,
    is_output_full: false,
    is_short_of_room: false,
};

pub struct Aftermath {
    /// Whether the program passed.
    pub result: Result<bool>,
    /// It is kept even if printing it failed.
    pub report: String,
    /// The inputs that were saved, in the order of their names.
    pub saved: Vec<String>,
    pub ledger: Vec<Entry>,
    pub steps: usize,
    pub longest_queue: usize,
    pub left_running: usize,
    pub seconds: f64,
    /// The size of the game's first round.
    pub first_round: usize,
    pub has_subtasks: bool,
    /// The channels on which the program may pass.
    pub channels: Vec<Channel>,
}

fn nim_files() -> FileNames {
    FileNames::new("nim.in".into(), "nim.out".into())
}

impl Call {
    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }

    pub fn saves(&self) -> bool {
        self.replay.is_none() || self.saves_a_replay
    }

    pub fn bound<G: Catalogue>(&self) -> BigUint {
        let statements = G::FORMAT.max_value().value();
        self.max.map_or(statements, BigUint::from)
    }

    pub fn channels<G: Game>(&self) -> Vec<Channel> {
        let files = Channel::Files(nim_files());
        if self.asks_for_files {
            vec![files]
        } else if G::FILES.is_some() && self.is_source {
            vec![Channel::Streams, files]
        } else {
            vec![Channel::Streams]
        }
    }

    fn limits(&self) -> Limits {
        Limits {
            time: Duration::from_secs_f64(self.time_limit),
            memory: Size::mebibytes(256),
        }
    }

    /// A machine with this program on it, and no trouble of its own.
    pub fn machine<'a, G: Catalogue>(&self, program: &'a dyn Fn(&Launch) -> Act) -> Fake<'a> {
        let mut fake = Fake::new::<G>(program, self.limits(), self.jobs);
        fake.plumbing = self.plumbing;
        fake.start_up = Duration::from_secs_f64(self.start_up);
        fake.table = Size::mebibytes(self.table);
        fake
    }

    pub fn fib(&self, program: impl Fn(u64, &Launch) -> Act) -> Aftermath {
        self.stress::<Fib>(|launch| program(launch.cases[0][0], launch))
    }

    pub fn stress<G: Catalogue>(&self, program: impl Fn(&Launch) -> Act) -> Aftermath {
        let folder = TempDir::new().unwrap();
        let limits = self.limits();
        let options = Options {
            subject: Subject::Command(Vec::new()),
            files: self.asks_for_files.then(nim_files),
            limits,
            jobs: self.jobs,
            seed: self.seed,
            max: self.bound::<G>(),
            runs: self.runs,
            save: self.saves().then(|| folder.path().into()),
            replay: self.replay.clone(),
        };
        let setup = Setup {
            limits,
            jobs: self.jobs,
            judges_files: options.judges_files::<G>(),
            has_only_the_files: self.asks_for_files,
            has_an_adjustable_stack: self.has_an_adjustable_stack,
            build_log: self.is_source.then(|| BuildLog {
                source_text: self.source_text.into(),
                checked_command: Some(String::new()),
                stack_command: self.has_a_stack_command.then(|| "ulimit".into()),
                ..BuildLog::default()
            }),
            time_to_prepare: Duration::ZERO,
        };
        let session = Session {
            options: &options,
            setup: &setup,
            inputs: Inputs::new::<G>(&options).unwrap(),
            progress: Progress::default(),
        };
        let mut fake = self.machine::<G>(&program);
        fake.mishap = self.mishap;
        fake.is_short_of_room = self.is_short_of_room;
        let mut report = String::new();
        let result = session.run::<G>(&mut fake, |text| {
            report = text.into();
            ensure!(!self.is_output_full, "standard output is full");
            Ok(())
        });
        let path = |number| folder.path().join(format!("{}-{number}.in", G::NAME));
        Aftermath {
            result,
            report,
            saved: (1..)
                .map_while(|number| fs::read_to_string(path(number)).ok())
                .collect(),
            steps: fake.steps,
            longest_queue: fake.longest_queue,
            left_running: fake.unfinished(),
            seconds: fake.elapsed().as_secs_f64(),
            first_round: G::FIRST_ROUND,
            has_subtasks: !G::SUBTASKS.is_empty(),
            channels: self.channels::<G>(),
            ledger: fake.ledger,
        }
    }
}

impl Aftermath {
    /// What follows these words, wherever the report has them.
    pub fn after<'a>(&'a self, words: &'a str) -> impl Iterator<Item = &'a str> {
        self.report.split(words).skip(1)
    }

    /// The numbers that follow these words.
    pub fn figures(&self, words: &str) -> Vec<usize> {
        let number = |rest: &str| rest.split_whitespace().next()?.parse().ok();
        self.after(words).filter_map(number).collect()
    }

    /// The inputs that a build ran, in order.
    pub fn inputs(&self, build: Build) -> Vec<&str> {
        let entries = self
            .ledger
            .iter()
            .filter(|entry| entry.trial.build == build);
        entries.map(Entry::input).collect()
    }
}
