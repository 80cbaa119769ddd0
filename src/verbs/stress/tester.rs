//! Gives a program an input, and judges what comes of it.

use std::marker::PhantomData;
use std::time::Duration;

use anyhow::Result;

use super::program::{Ending, Program, Run};
use super::progress::Progress;
use crate::cases::Input;
use crate::game::Game;
use crate::input::Source;
use crate::verbs::compare::{Mistake, compare};
use crate::verbs::solved::Solved;

/// A run that went wrong: it ended badly, or its output has a mistake, or both.
#[derive(Clone)]
pub struct Failure {
    pub test: Solved,
    pub run: Run,
    pub mistake: Option<Mistake>,
}

impl Failure {
    pub fn timed_out(&self) -> bool {
        self.run.ending == Ending::TimedOut
    }
}

/// An input, as a value that can be shrunk, and how the program failed on it.
#[derive(Clone)]
pub struct Found {
    pub input: Input,
    pub failure: Failure,
}

pub struct Tester<G> {
    program: Program,
    pub time_limit: Duration,
    pub progress: Progress,
    pub runs: usize,
    /// The quickest run that passed: about what the program takes to start.
    pub start_up: Option<Duration>,
    pub slowest_pass: Duration,
    game: PhantomData<G>,
}

impl<G: Game> Tester<G> {
    pub fn new(program: Program, time_limit: Duration) -> Self {
        Self {
            program,
            time_limit,
            progress: Progress::new(),
            runs: 0,
            start_up: None,
            slowest_pass: Duration::ZERO,
            game: PhantomData,
        }
    }

    pub fn test(&mut self, test: Solved) -> Result<Option<Failure>> {
        self.test_within(test, self.time_limit)
    }

    pub fn test_within(&mut self, test: Solved, limit: Duration) -> Result<Option<Failure>> {
        let run = self.program.run(&test.input, limit)?;
        self.runs += 1;
        let output = run.output.as_deref().unwrap_or_default();
        let mut mistake = None;
        if output != test.output {
            let input = Source::new("the input", &test.input[..]);
            mistake = compare::<G>(input, vec![Source::new("the output", output)])?
                .remove(0)
                .first;
        }
        if mistake.is_some() || !matches!(run.ending, Ending::Exited(status) if status.success()) {
            return Ok(Some(Failure { test, run, mistake }));
        }
        self.start_up = Some(run.elapsed.min(self.start_up.unwrap_or(Duration::MAX)));
        self.slowest_pass = self.slowest_pass.max(run.elapsed);
        Ok(None)
    }
}
