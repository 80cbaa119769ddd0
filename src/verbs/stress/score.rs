//! The points that a number of passed inputs supports.

use crate::cases::{Batch, Catalogue, Subtask, subtask_of};

/// Requires inputs that run subtask by subtask, from the smallest up.
#[derive(Default)]
pub struct Scoring {
    /// The subtasks that can be scored, each with the number of inputs that must pass first.
    awards: Vec<(&'static Subtask, usize)>,
    /// Why the next one can't be. Each subtask's points include those before, so no later one can.
    shortfall: Option<String>,
}

impl Scoring {
    pub fn award(&mut self, subtask: &'static Subtask, after_inputs: usize) {
        if self.shortfall.is_none() {
            self.awards.push((subtask, after_inputs));
        }
    }

    pub fn withhold(&mut self, reason: String) {
        self.shortfall.get_or_insert(reason);
    }

    /// Nothing for a game without subtasks. An input that `failed` may lie in a subtask that had
    /// passed, as shrinking and the second round both go back to those.
    pub fn lines<G: Catalogue>(&self, passed: usize, failed: &[&Batch]) -> Vec<String> {
        if G::SUBTASKS.is_empty() {
            return Vec::new();
        }
        let lowest = failed.iter().map(|batch| subtask_of::<G>(batch)).min();
        let unfailed = lowest.unwrap_or(usize::MAX);
        let mut awards = self.awards.iter().take(unfailed);
        let mut lines = vec![match awards.rfind(|(_, needed)| *needed <= passed) {
            Some((it, _)) => format!("Score: passes n ≤ {} ({} points)", it.max, it.points),
            None => "Score: passes no subtask (0 points)".into(),
        }];
        if self.awards.len() < unfailed {
            lines.extend(self.shortfall.clone());
        }
        lines
    }
}
