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

    /// Nothing for a game without subtasks. The input that `failed` may lie in a subtask that had
    /// passed, as shrinking and the second round both go back to those.
    pub fn lines<G: Catalogue>(&self, passed: usize, failed: Option<&Batch>) -> Vec<String> {
        if G::SUBTASKS.is_empty() {
            return Vec::new();
        }
        let unfailed = failed.map_or(usize::MAX, subtask_of::<G>);
        let mut awards = self.awards.iter().take(unfailed);
        let score = match awards.rfind(|(_, needed)| *needed <= passed) {
            Some((Subtask { max, points }, _)) => format!("n ≤ {max} ({points} points)"),
            None => "no subtask (0 points)".into(),
        };
        let shortfall = self
            .shortfall
            .clone()
            .filter(|_| self.awards.len() < unfailed);
        [format!("Score: passes {score}")]
            .into_iter()
            .chain(shortfall)
            .collect()
    }
}
