//! The list of failures, as shrinking may change it.

use crate::judge::Verdict;
use crate::verbs::stress::tester::Failure;

/// It is never empty.
pub struct Trail<'a>(pub &'a mut Vec<Failure>);

impl Trail<'_> {
    pub fn best(&self) -> &Failure {
        self.0.last().expect("a trail is never empty")
    }

    /// A wrong answer or a crash is never traded for a limit, which depends more on the machine.
    pub fn would_take(&self, failure: &Failure) -> bool {
        let worth = |failure: &Failure| match failure.verdict() {
            Verdict::TimeLimit | Verdict::Idle => 0,
            Verdict::MemoryLimit => 1,
            _ => 2,
        };
        worth(failure) >= worth(self.best())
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

    /// Drops the time-outs under a short limit. If the best failure was one of them, returns it.
    pub fn drop_provisional_time_outs(&mut self) -> Option<Failure> {
        let is_provisional =
            |it: &Failure| it.verdict().is_time_out() && it.run.trial.short_limit.is_some();
        let best = self.0.pop_if(|best| is_provisional(best));
        self.0.retain(|failure| !is_provisional(failure));
        best
    }
}
