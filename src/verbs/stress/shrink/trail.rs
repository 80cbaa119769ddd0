//! The failures so far, each smaller than the one before.

use crate::judge::Verdict;
use crate::verbs::stress::tester::Failure;

/// It is never empty.
pub struct Trail(Vec<Failure>);

impl Trail {
    pub fn new(first: Failure) -> Self {
        Self(vec![first])
    }

    pub fn best(&self) -> &Failure {
        self.0.last().expect("a trail is never empty")
    }

    pub fn best_mut(&mut self) -> &mut Failure {
        self.0.last_mut().expect("a trail is never empty")
    }

    /// A failure is never traded for one that tells less, or that depends more on the machine.
    pub fn would_take(&self, failure: &Failure) -> bool {
        let worth = |failure: &Failure| match failure.verdict {
            Verdict::TimeLimit | Verdict::Idle => 0,
            Verdict::MemoryLimit => 1,
            _ => 2,
        };
        failure.trial.build == self.best().trial.build && worth(failure) >= worth(self.best())
    }

    pub fn push(&mut self, failure: Failure) {
        self.0.push(failure);
    }

    pub fn length(&self) -> usize {
        self.0.len()
    }

    /// Keeps the first failure in any case. Returns whether it dropped one.
    pub fn cut_to(&mut self, length: usize) -> bool {
        self.0.drain(length.max(1)..).count() > 0
    }

    /// Drops the time-outs under a short limit. Returns the last, if it was the best failure.
    pub fn take_hunch(&mut self) -> Option<Failure> {
        let is_hunch = |it: &Failure| it.verdict.is_time_out() && it.trial.short_limit.is_some();
        let hunch = self.0.pop_if(|best| is_hunch(best));
        self.0.retain(|failure| !is_hunch(failure));
        hunch
    }
}
