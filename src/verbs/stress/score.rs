//! The points that a number of passed inputs supports.

use super::options::Options;
use crate::cases::{Batch, Catalogue, Milestone, Solved, Subtask, subtask_of};

/// Requires inputs that run subtask by subtask, from the smallest up.
#[derive(Default)]
pub struct Scoring {
    /// The subtasks that can be scored, each with the number of inputs that must pass first.
    awards: Vec<(&'static Subtask, usize)>,
    /// Why the others can't be scored.
    gap: Option<String>,
}

impl Scoring {
    pub fn of_a_plan(milestones: &[Milestone]) -> Self {
        let award = |it: &Milestone| Some((it.subtask, it.after.ok()?));
        let gap = |it: &Milestone| {
            let (max, runs) = (it.subtask.max, it.after.err()?);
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
            match (tests.iter()).rposition(|test| subtask_of::<G>(&test.batch) == index) {
                Some(last) => awards.push((subtask, last + 1)),
                None => empty.push(format!("n ≤ {}", subtask.max)),
            }
        }
        let gap =
            (!empty.is_empty()).then(|| format!("Subtasks with no file: {}", empty.join(", ")));
        Self { awards, gap }
    }

    /// Nothing for a game without subtasks, or for one file. An input that `failed` may lie in a
    /// subtask that had passed, as shrinking and the second round both go back to small numbers.
    pub fn lines<G: Catalogue>(
        &self,
        call: &Options,
        passed: usize,
        failed: &[&Batch],
    ) -> Vec<String> {
        let is_earned = |(subtask, needed): &&(&Subtask, usize)| {
            *needed <= passed && failed.iter().all(|it| *it.largest() > subtask.max.value())
        };
        let score = match self.awards.iter().rfind(is_earned) {
            _ if G::SUBTASKS.is_empty() || call.replays_one_file() => return Vec::new(),
            Some((it, _)) => format!("Score: passes n ≤ {} ({} points)", it.max, it.points),
            None => "Score: passes no subtask (0 points)".into(),
        };
        [score].into_iter().chain(self.gap.clone()).collect()
    }
}
