//! A run that went wrong.

use crate::cases::Batch;
use crate::judge::{Build, Finding, Run, Trial, Verdict};

#[derive(Clone)]
pub struct Failure {
    pub trial: Trial,
    pub run: Run,
    /// The run's own, or undefined behaviour if it is the two builds that disagree.
    pub verdict: Verdict,
    /// Whether a time-out has come twice, so that a replay would only cost the limit again.
    pub has_repeated: bool,
    /// What the checked build found on an input that the judge's build failed.
    pub cause: Option<Finding>,
}

impl Failure {
    /// The checked build is slow and large, so no limit counts against it.
    pub fn of(trial: Trial, run: Run) -> Option<Self> {
        let counts = |verdict: &Verdict| trial.build == Build::Judge || !verdict.is_a_limit();
        Some(Self {
            verdict: run.verdict.filter(counts)?,
            trial,
            run,
            has_repeated: false,
            cause: None,
        })
    }

    pub fn repeated(mut self) -> Self {
        self.has_repeated = true;
        self
    }

    pub fn batch(&self) -> &Batch {
        &self.trial.test.batch
    }
}
