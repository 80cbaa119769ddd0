//! A run that went wrong.

use crate::cases::Batch;
use crate::judge::{Build, Run, Trial, Verdict};

#[derive(Clone)]
pub struct Failure {
    pub run: Run,
    /// Whether this input has already failed twice.
    is_repeated: bool,
}

impl Failure {
    /// The checked build is slow and large, so those limits do not count against it. It has no such
    /// reason to print more.
    pub fn of(run: Run) -> Option<Self> {
        let verdict = run.verdict?;
        let is_slow_or_large = verdict.is_time_out() || verdict == Verdict::MemoryLimit;
        if run.trial.build == Build::Checked && is_slow_or_large {
            return None;
        }
        Some(Self {
            run,
            is_repeated: false,
        })
    }

    pub fn repeated(mut self) -> Self {
        self.is_repeated = true;
        self
    }

    pub fn is_a_repeated_time_out(&self) -> bool {
        self.is_repeated && self.run.has_timed_out()
    }

    /// A judge does not run the checked build, so its failures have a verdict of their own.
    pub fn verdict(&self) -> Verdict {
        match self.run.trial.build {
            Build::Judge => self.run.verdict.expect("the run has failed"),
            Build::Checked => Verdict::UndefinedBehaviour,
        }
    }

    pub fn is_the_judges(&self) -> bool {
        self.run.trial.build == Build::Judge
    }

    /// The index of the first case that the output got wrong, or else 0.
    pub fn wrong_case(&self) -> usize {
        let mismatch = self.run.comparison.first.as_ref();
        mismatch.map_or(0, |mismatch| mismatch.case as usize - 1)
    }

    /// The same input in the same build, under the real limits.
    pub fn repeat(&self) -> Trial {
        self.run.trial.in_build(self.run.trial.build)
    }

    pub fn batch(&self) -> &Batch {
        &self.run.trial.test.batch
    }
}
