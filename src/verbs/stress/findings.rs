//! What a call has found so far.

use anyhow::Error;
use derive_more::Display;

use super::guesses::Guess;
use super::tester::{Attempt, CheckedRuns, Failure};
use crate::judge::{Channel, Diagnosis, FileNames};

#[derive(Default)]
pub struct Findings {
    /// On the channel that stands for the program.
    pub attempt: Attempt,
    pub rival: Option<Rival>,
    pub checked: CheckedRuns,
    pub shrinking_runs: usize,
    pub caveats: Vec<Caveat>,
    pub clues: Vec<Clue>,
    /// Whether the program would crash if the user started it by hand.
    pub needs_the_judges_stack: bool,
    /// The step that is under way, or that was when the `halt` came.
    pub step: Step,
    /// Ctrl-C, or an error of the machine.
    pub halt: Option<Error>,
}

/// An attempt that failed on the other channel. A judge there may still give better marks.
pub struct Rival {
    pub attempt: Attempt,
    /// Whether anything suggests that the program can take its input from this channel.
    pub may_be_used: bool,
}

impl Findings {
    /// The failure that is reported.
    pub fn best(&self) -> Option<&Failure> {
        self.attempt.failures.last()
    }

    /// How the streams failed, if the files stand.
    pub fn on_the_streams(&self) -> Option<&Failure> {
        let rival = &self.rival.as_ref()?.attempt;
        rival
            .judges_first()
            .filter(|_| rival.channel == Channel::Streams)
    }

    /// The files that the program got, unless they have changed nothing of what it did.
    pub fn files_that_matter(&self) -> Option<&FileNames> {
        let Channel::Files(names) = &self.attempt.channel else {
            return None;
        };
        match self.on_the_streams() {
            Some(failure) if self.attempt.only_repeats(failure) => None,
            _ => Some(names),
        }
    }

    /// Whether a replay that may choose the streams might not show the failure on the files.
    pub fn may_pass_on_the_streams(&self) -> bool {
        let streams = self.rival.as_ref();
        // The streams are one of the mends for such a clue, so a mere doubt must not rule them out.
        // The input was not shrunk, so they have passed it if they got further.
        if let [Clue::Files(_)] = self.clues[..] {
            return streams.is_some_and(|streams| streams.attempt.passed > self.attempt.passed);
        }
        streams.is_none_or(|streams| streams.may_be_used || streams.attempt.has_answered())
    }

    pub fn is_erratic(&self) -> bool {
        self.caveats.contains(&Caveat::Erratic)
    }
}

#[derive(Clone, Copy, Default)]
pub enum Step {
    #[default]
    Searching,
    TryingTools,
    Shrinking,
    Explaining,
    Counting,
}

#[derive(Clone, Copy, Debug, PartialEq, Display)]
pub enum Caveat {
    #[display("Shrinking stopped early to save time, so a smaller input may fail too.")]
    OutOfBudget,
    #[display("A smaller input failed too, but passed when it was repeated.")]
    FellBack,
    #[display("This input passed in a repeat: the program is not deterministic, or near a limit.")]
    Erratic,
}

/// A fact that points at the bug.
pub enum Clue {
    Files(Guess),
    Reported(Diagnosis),
    RightWhenChecked,
    RightAlone { case: usize },
    FullStack,
}

impl Clue {
    pub fn is_from_the_checked_build(&self) -> bool {
        matches!(self, Self::Reported(_) | Self::RightWhenChecked)
    }
}
