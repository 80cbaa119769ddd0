//! What a call has found, and why it stopped if it did not finish.

use anyhow::Error;

use super::shrink::Shrunk;
use super::tester::{Checks, Outcome};

pub struct Findings {
    pub outcome: Outcome,
    /// The first gives the verdict. After undefined behaviour, a failure of the judge's build may
    /// follow.
    pub failures: Vec<Shrunk>,
    pub halt: Option<Halt>,
}

impl Findings {
    pub fn new(checks: Checks) -> Self {
        Self {
            outcome: Outcome {
                passed: 0,
                failures: Vec::new(),
                checks,
            },
            failures: Vec::new(),
            halt: None,
        }
    }
}

/// Ctrl-C, or an error of the machine.
pub struct Halt {
    pub phase: Phase,
    pub cause: Error,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Testing,
    TryingTools,
    Shrinking,
    FindingTheCause,
}

impl Halt {
    pub fn during(phase: Phase) -> impl FnOnce(Error) -> Self {
        move |cause| Self { phase, cause }
    }
}
