//! What a call has found so far.

use anyhow::Error;
use derive_more::Display;

use super::count::Count;
use super::guesses::Guess;
use super::replay::Replay;
use super::tester::{Attempt, CheckedRuns, Failure};
use crate::judge::Diagnosis;

#[derive(Default)]
pub struct Findings {
    /// On the channel that stands for the program.
    pub attempt: Attempt,
    /// If that is the files: how the streams failed, if they had passed any input.
    pub on_the_streams: Option<Failure>,
    pub checked: CheckedRuns,
    /// The count of a folder, once that has gone on past a failure.
    pub count: Option<Count>,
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

impl Findings {
    /// The failure that is reported.
    pub fn best(&self) -> Option<&Failure> {
        self.attempt.failures.last()
    }

    /// The failure that ended the search with the judge's build.
    pub fn judges_first(&self) -> Option<&Failure> {
        let first = self.attempt.failures.first();
        first.filter(|failure| failure.is_the_judges())
    }

    pub fn count_of(&self, folder: &Replay) -> Count {
        self.count.unwrap_or(Count {
            total: folder.tests.len(),
            passed: self.attempt.passed,
            failed: usize::from(self.judges_first().is_some()),
        })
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
#[derive(Display)]
pub enum Clue {
    Files(Guess),
    #[display("The checked build reports undefined behaviour: {}", _0.show(""))]
    Reported(Diagnosis),
    #[display("The checked build passes this input, so the result depends on how it is built.")]
    RightWhenChecked,
    #[display("Case {case} passes when it is the only case.")]
    RightAlone {
        case: usize,
    },
}

impl Clue {
    pub fn is_from_the_checked_build(&self) -> bool {
        matches!(self, Self::Reported(_) | Self::RightWhenChecked)
    }
}
