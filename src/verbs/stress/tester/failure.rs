//! A run that went wrong.

use crate::cases::Batch;
use crate::judge::{Build, Run, Trial, Verdict};

#[derive(Clone)]
pub struct Failure {
    pub run: Run,
    pub evidence: Evidence,
}

/// What is known besides the run itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    OneRun,
    /// It came twice, so to replay a time-out would only cost the limit again.
    Repeated,
    /// It is a run of the checked build, and the judge's build is right on the same input.
    BuildsDisagree,
}

impl Failure {
    /// The checked build is slow and large, so no limit counts against it.
    pub fn of(run: Run) -> Option<Self> {
        let is_a_limit = run.verdict?.is_a_limit();
        let counts = run.trial.build == Build::Judge || !is_a_limit;
        let evidence = Evidence::OneRun;
        counts.then_some(Self { run, evidence })
    }

    pub fn with(self, evidence: Evidence) -> Self {
        Self { evidence, ..self }
    }

    pub fn verdict(&self) -> Verdict {
        match self.evidence {
            Evidence::BuildsDisagree => Verdict::UndefinedBehaviour,
            _ => self.run.verdict.expect("the run has failed"),
        }
    }

    /// Whether it would lose points on a judge, which does not look for undefined behaviour.
    pub fn is_the_judges(&self) -> bool {
        self.verdict() != Verdict::UndefinedBehaviour
    }

    /// A trial that should fail in the same way, under the real limits.
    pub fn again(&self) -> Trial {
        let build = if self.is_the_judges() {
            Build::Judge
        } else {
            Build::Checked
        };
        self.run.trial.in_build(build)
    }

    pub fn batch(&self) -> &Batch {
        &self.run.trial.test.batch
    }
}
