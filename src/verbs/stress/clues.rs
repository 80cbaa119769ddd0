//! Runs the input of a failure in other ways, to learn what causes it.

use anyhow::Result;

use super::findings::Clue;
use super::guesses::{self, Guess};
use super::proof::Prover;
use super::tester::{Failure, Referee};
use crate::cases::Solved;
use crate::game::Game;
use crate::judge::{Build, Stack, Trial, Verdict};

/// A source may have many names in quotes, and the other clues need time too.
const MOST_GUESSES: usize = 8;

pub struct Inquiry<'a, 'r> {
    pub referee: &'a mut Referee<'r>,
    prover: Prover,
}

impl<'a, 'r> Inquiry<'a, 'r> {
    pub fn new(referee: &'a mut Referee<'r>) -> Self {
        Self {
            referee,
            prover: Prover::new(),
        }
    }

    /// Finds a leftover `freopen`, and the like.
    pub fn files(&mut self, failure: &Failure) -> Result<Option<Clue>> {
        for guess in self.guesses(failure).into_iter().take(MOST_GUESSES) {
            if self.proves(failure, &failure.repeat().on(guess.channel()))? {
                return Ok(Some(Clue::Files(guess)));
            }
        }
        Ok(None)
    }

    fn guesses(&self, failure: &Failure) -> Vec<Guess> {
        let setup = self.referee.setup;
        let statements = setup.statements_files.as_ref();
        if !setup.is_source() {
            return statements.cloned().map(Guess::Files).into_iter().collect();
        }
        let mut guesses = guesses::for_a_source(setup.source_text(), statements);
        // A program that reads standard input may well hang without it.
        if failure.run.has_read_stdin {
            guesses.retain(|guess| guess.channel().has_stdin());
        }
        guesses
    }

    /// Gives the program the case that it failed, without the cases before it.
    pub fn case_alone<G: Game>(&mut self, failure: &Failure) -> Result<Option<Clue>> {
        let index = failure.wrong_case();
        let cases = &failure.batch().cases;
        let is_that_case = match failure.verdict() {
            Verdict::WrongAnswer | Verdict::WrongFormat => true,
            // A crash may lose answers that were still in a buffer.
            Verdict::RuntimeError(_) => index + 1 == cases.len(),
            _ => false,
        };
        if index == 0 || !is_that_case {
            return Ok(None);
        }
        let mut alone = failure.repeat();
        alone.test = Solved::new::<G>(cases[index].clone().into())?.into();
        let is_proven = self.proves(failure, &alone)?;
        Ok(is_proven.then_some(Clue::RightAlone { case: index + 1 }))
    }

    /// Gives the checked build an input that the judge's build fails.
    pub fn checked_build(&mut self, failure: &Failure, is_erratic: bool) -> Result<Option<Clue>> {
        let checked = failure.run.trial.in_build(Build::Checked);
        let Some(run) = self.prover.run(self.referee, checked.clone())? else {
            return Ok(None);
        };
        if run.verdict == Some(Verdict::UndefinedBehaviour) {
            return Ok(Some(Clue::Reported(run.diagnosis)));
        }
        // The checked build has wider limits, so it says nothing by staying within them.
        if run.verdict.is_some() || failure.verdict().is_a_limit() || is_erratic {
            return Ok(None);
        }
        let is_proven = self.proves(failure, &checked)?;
        Ok(is_proven.then_some(Clue::RightWhenChecked))
    }

    /// Whether a trial that did not crash does so, twice over, with the stack of the user's shell.
    pub fn needs_the_judges_stack(&mut self, trial: &Trial) -> Result<bool> {
        let mut by_hand = trial.in_build(Build::Judge);
        by_hand.stack = Stack::Shells;
        for _ in 0..2 {
            let run = self.prover.run(self.referee, by_hand.clone())?;
            if !run.is_some_and(|run| run.has_crashed()) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn proves(&mut self, failure: &Failure, changed: &Trial) -> Result<bool> {
        self.prover.proves(self.referee, failure, changed)
    }
}
