//! What a call has found so far.

use anyhow::Error;
use derive_more::Display;

use super::tester::{CheckedRuns, Failure};
use crate::judge::{Diagnosis, FileNames};

#[derive(Default)]
pub struct Findings {
    /// How many inputs the judge's build has passed.
    pub passed: usize,
    pub checked: CheckedRuns,
    /// The failure that a search found, and then each better one that shrinking made of it.
    pub failures: Vec<Failure>,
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
        self.failures.last()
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
    #[display(
        "It uses only one of the two files: it passes if it has {}, {} and the standard streams \
         together. A judge gives the files or the streams.",
        _0.input,
        _0.output
    )]
    OneOfTwoFiles(FileNames),
    #[display(
        "It passes if it can read {0} and write {1}. Use the standard streams, or --files {0},{1}",
        _0.input,
        _0.output
    )]
    Files(FileNames),
    #[display("It passes if the input is in {_0}. Read standard input, or use --files.")]
    InputFile(String),
    #[display("It passes if {_0} is taken as its output. Write standard output, or use --files.")]
    OutputFile(String),
    #[display("The checked build reports undefined behaviour: {}", _0.show(""))]
    Reported(Diagnosis),
    #[display("The checked build passes this input, so the result depends on how it is built.")]
    RightWhenChecked,
    #[display("Case {case} passes when it is the only case.")]
    RightAlone { case: usize },
}

impl Clue {
    pub fn is_from_the_checked_build(&self) -> bool {
        matches!(self, Self::Reported(_) | Self::RightWhenChecked)
    }
}
