//! What a call has found so far.

use anyhow::Error;
use derive_more::Display;

use super::tester::{CheckedRuns, Failure};
use crate::judge::Diagnosis;

#[derive(Default)]
pub struct Findings {
    /// How many inputs the judge's build has passed.
    pub passed: usize,
    pub checked: CheckedRuns,
    /// The failure that a search found, and then each better one that shrinking made of it. The
    /// last is reported.
    pub failures: Vec<Failure>,
    pub shrinking_runs: usize,
    pub caveats: Vec<Caveat>,
    pub clues: Vec<Clue>,
    /// The step that is under way, or that was when the `halt` came.
    pub step: Step,
    /// Ctrl-C, or an error of the machine.
    pub halt: Option<Error>,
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
    #[display("It reads {_0} and writes {_1}. Use the standard streams, or --files {_0},{_1}")]
    Files(String, String),
    #[display("It reads {_0}. Use standard input, or --files if the judge has files.")]
    InputFile(String),
    #[display("It writes {_0}. Use standard output, or --files if the judge has files.")]
    OutputFile(String),
    #[display("It printed nothing. For the statement's files, add --files {}", _0.join(","))]
    Silence([&'static str; 2]),
    #[display("The likely cause is undefined behaviour: {}", _0.show("the checked build crashes"))]
    Cause(Diagnosis),
    #[display("The checked build is right on this input, which suggests an unset variable.")]
    RightWhenChecked,
    #[display("Case {_0} passes alone, so something is left over from the case before.")]
    RightAlone(usize),
}
