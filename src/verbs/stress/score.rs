//! The points that a number of passed inputs supports.

use crate::cases::{Batch, Catalogue, Milestone, Solved, Subtask, subtask_of};

/// Requires inputs that run subtask by subtask, from the smallest up.
#[derive(Default)]
pub struct Scoring {
    /// The subtasks that can be scored, each with the number of inputs that must pass first.
    awards: Vec<(&'static Subtask, usize)>,
    /// Why the next subtask can't be scored. Points are cumulative, so no later subtask can be.
    shortfall: Option<String>,
}

impl Scoring {
    pub fn of_a_plan(milestones: &[Milestone]) -> Self {
        let mut scoring = Self::default();
        for &Milestone { subtask, after } in milestones {
            match after {
                Ok(inputs) => scoring.award(subtask, inputs),
                Err(runs) => scoring.withhold(format!(
                    "That was too few runs to score n ≤ {} or beyond: use --runs {runs} or more.",
                    subtask.max
                )),
            }
        }
        scoring
    }

    pub fn of_files<G: Catalogue>(tests: &[Solved]) -> Self {
        let mut scoring = Self::default();
        for (index, subtask) in G::SUBTASKS.iter().enumerate() {
            match tests
                .iter()
                .rposition(|test| subtask_of::<G>(&test.batch) == index)
            {
                Some(last) => scoring.award(subtask, last + 1),
                None => scoring.withhold(format!(
                    "The subtask n ≤ {} has no file, so it and any later one are not scored.",
                    subtask.max
                )),
            }
        }
        scoring
    }

    fn award(&mut self, subtask: &'static Subtask, after_inputs: usize) {
        if self.shortfall.is_none() {
            self.awards.push((subtask, after_inputs));
        }
    }

    fn withhold(&mut self, reason: String) {
        self.shortfall.get_or_insert(reason);
    }

    /// Nothing for a game without subtasks. An input that `failed` may lie in a subtask that had
    /// passed, as shrinking and the second round both go back to small numbers.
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
