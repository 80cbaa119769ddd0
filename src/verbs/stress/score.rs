//! The points that a search or a replay supports.

use super::options::Options;
use crate::cases::{Batch, Catalogue, Milestone, Solved, Subtask, subtask_of};

/// Requires inputs that run subtask by subtask, from the smallest up. All the subtasks below a
/// failure have then passed.
#[derive(Default)]
pub struct Scoring {
    /// The subtasks that can be scored.
    awards: Vec<&'static Subtask>,
    /// Why the others can't be scored.
    gap: Option<String>,
}

impl Scoring {
    pub fn of_a_plan(milestones: &[Milestone]) -> Self {
        let award = |it: &Milestone| it.needs.is_none().then_some(it.subtask);
        let gap = |it: &Milestone| {
            let (max, runs) = (it.subtask.max, it.needs?);
            Some(format!(
                "That was too few runs to score n ≤ {max} or beyond: use --runs {runs} or more."
            ))
        };
        Self {
            awards: milestones.iter().filter_map(award).collect(),
            gap: milestones.iter().find_map(gap),
        }
    }

    pub fn of_files<G: Catalogue>(tests: &[Solved]) -> Self {
        let (mut awards, mut empty) = (Vec::new(), Vec::new());
        for (index, subtask) in G::SUBTASKS.iter().enumerate() {
            match tests.iter().any(|it| subtask_of::<G>(&it.batch) == index) {
                true => awards.push(subtask),
                false => empty.push(format!("n ≤ {}", subtask.max)),
            }
        }
        let gap =
            (!empty.is_empty()).then(|| format!("Subtasks with no file: {}", empty.join(", ")));
        Self { awards, gap }
    }

    /// Nothing for a game without subtasks, or for one file. An input that `failed` may lie in a
    /// subtask that had passed, as shrinking and the second round both go back to small numbers.
    pub fn lines<G: Catalogue>(&self, call: &Options, failed: &[&Batch]) -> Vec<String> {
        let is_earned = |it: &&&Subtask| failed.iter().all(|bad| *bad.largest() > it.max.value());
        let score = match self.awards.iter().rfind(is_earned) {
            _ if G::SUBTASKS.is_empty() || call.replays_one_file() => return Vec::new(),
            Some(it) => format!("Score: passes n ≤ {} ({} points)", it.max, it.points),
            None => "Score: passes no subtask (0 points)".into(),
        };
        [score].into_iter().chain(self.gap.clone()).collect()
    }
}
