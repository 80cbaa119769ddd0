//! Runs the input of a failure in other ways, to learn what causes it.

use anyhow::Result;

use super::findings::Clue;
use super::guesses::{self, Guess};
use super::proof::Prover;
use super::tester::{Failure, Referee};
use super::witnesses;
use crate::cases::{Catalogue, Solved};
use crate::game::Game;
use crate::judge::{Build, Channel, Stack, Trial, Verdict};

/// A source may have many names in quotes.
const MOST_GUESSES: usize = 8;

/// Its runs share one budget of time.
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
    pub fn files<G: Catalogue>(&mut self, failure: &Failure) -> Result<Option<Clue>> {
        for guess in self.guesses(failure).into_iter().take(MOST_GUESSES) {
            let channel = guess.channel();
            if self.is_worth_a_try(failure, &channel)?
                && self.proves(failure, &failure.repeat().on(channel.clone()))?
                && self.is_more_than_luck::<G>(failure, &channel)?
            {
                return Ok(Some(Clue::Files(guess)));
            }
        }
        Ok(None)
    }

    /// The failing input is often tiny, so a number that the program prints for debugging may be
    /// its answer. The program must pass another input too, where no such number would be right.
    fn is_more_than_luck<G: Catalogue>(
        &mut self,
        failure: &Failure,
        channel: &Channel,
    ) -> Result<bool> {
        // A budget of their own, as the proof may have used up its time.
        let mut prover = Prover::new();
        for witness in witnesses::after_a_pass_of::<G>(&failure.run.trial.test)? {
            let mut trial = failure.repeat().on(channel.clone());
            trial.test = witness.into();
            let run = prover.run(self.referee, trial)?;
            if run.is_some_and(|run| run.verdict.is_none()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A program that has read standard input may well hang without it, and that would use up the
    /// time for clues. So it must first pass with the files and standard input together.
    fn is_worth_a_try(&mut self, failure: &Failure, channel: &Channel) -> Result<bool> {
        if channel.has_stdin() || !failure.run.has_read_stdin {
            return Ok(true);
        }
        let on_both = failure.repeat().on(channel.clone().with_stdin());
        self.prover.passes(self.referee, on_both)
    }

    fn guesses(&self, failure: &Failure) -> Vec<Guess> {
        let setup = self.referee.setup;
        let judges = setup.judges_files.as_ref();
        let mut guesses = Vec::new();
        if setup.has_only_the_files {
            guesses.push(Guess::Streams);
        }
        if setup.is_source() {
            guesses.extend(guesses::for_a_source(setup.source_text(), judges));
        } else if !setup.has_only_the_files {
            guesses.extend(judges.cloned().map(Guess::Files));
        }
        // A program that has put answers in its file does not lack that file.
        if !failure.run.output.is_blank() && failure.run.trial.channel.output_file().is_some() {
            guesses.retain(|guess| guess.channel().output_file().is_some());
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

    /// The judge's stack is as large as the memory limit, so a program meets that limit first.
    pub fn full_stack(&mut self, failure: &Failure) -> Result<Option<Clue>> {
        let is_adjustable = self.referee.setup.has_an_adjustable_stack;
        if failure.verdict() != Verdict::MemoryLimit || !is_adjustable {
            return Ok(None);
        }
        let has_crashed = self.crashes_with(Stack::Halved, &failure.run.trial)?;
        Ok(has_crashed.then_some(Clue::FullStack))
    }

    /// Whether a trial that did not crash does so, twice over, with another stack.
    pub fn crashes_with(&mut self, stack: Stack, trial: &Trial) -> Result<bool> {
        let mut changed = trial.in_build(Build::Judge);
        changed.stack = stack;
        for _ in 0..2 {
            let run = self.prover.run(self.referee, changed.clone())?;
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
