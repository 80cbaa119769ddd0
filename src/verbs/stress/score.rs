//! The points that a search or a replay supports.

use crate::cases::{Batch, Catalogue, Milestone, StoredTest, Subtask};

const NO_SUBTASK: &str = "Score: passes no subtask (0 points)";
const EVERY_TEST: &str = "Score: passes every test (100 points)";
const TOO_FEW_TESTS: &str = "Score: passes too few tests (0 points)";

pub enum Scoring {
    /// For one file, and for a search in a game without subtasks.
    None,
    /// For a folder in a game without subtasks.
    AllOrNothing,
    /// Requires inputs that run subtask by subtask, from the smallest up. All the subtasks below a
    /// failure have then passed.
    BySubtask {
        /// The subtasks that can be scored.
        awards: Vec<&'static Subtask>,
        /// Why the others can't be scored.
        gap: Option<String>,
    },
}

impl Scoring {
    pub fn of_a_plan<G: Catalogue>(milestones: &[Milestone]) -> Self {
        if G::SUBTASKS.is_empty() {
            return Self::None;
        }
        let mut awards = Vec::new();
        let mut gap = None;
        for milestone in milestones {
            if let Some(runs) = milestone.needs {
                let max = milestone.subtask.max;
                gap = Some(format!(
                    "That was too few runs to score n ≤ {max} or beyond: use --runs {runs} or more."
                ));
                break;
            }
            awards.push(milestone.subtask);
        }
        Self::BySubtask { awards, gap }
    }

    pub fn of_a_folder<G: Catalogue>(tests: &[StoredTest]) -> Self {
        if G::SUBTASKS.is_empty() {
            return Self::AllOrNothing;
        }
        let mut awards = Vec::new();
        let mut empty = Vec::new();
        for (index, subtask) in G::SUBTASKS.iter().enumerate() {
            if tests.iter().any(|test| test.subtask == index) {
                awards.push(subtask);
            } else {
                empty.push(format!("n ≤ {}", subtask.max));
            }
        }
        let mut gap = None;
        if !empty.is_empty() {
            gap = Some(format!("Subtasks with no file: {}", empty.join(", ")));
        }
        Self::BySubtask { awards, gap }
    }

    /// The line for a program that could not run at all.
    pub fn zero(&self) -> Option<&'static str> {
        match self {
            Self::None => None,
            Self::AllOrNothing => Some(TOO_FEW_TESTS),
            Self::BySubtask { .. } => Some(NO_SUBTASK),
        }
    }

    pub fn line(&self, failed: &[&Batch]) -> Option<String> {
        let line = match self {
            Self::None => return None,
            Self::AllOrNothing if failed.is_empty() => EVERY_TEST.into(),
            Self::AllOrNothing => TOO_FEW_TESTS.into(),
            Self::BySubtask { .. } => match self.award(failed) {
                Some(Subtask { max, points }) => {
                    format!("Score: passes n ≤ {max} ({points} points)")
                }
                None => NO_SUBTASK.into(),
            },
        };
        Some(line)
    }

    /// The points that the subtasks give.
    pub fn points(&self, failed: &[&Batch]) -> u32 {
        self.award(failed).map_or(0, |subtask| subtask.points)
    }

    /// An input that `failed` may lie in a subtask that had passed, as shrinking and the second
    /// round both go back to small numbers.
    fn award(&self, failed: &[&Batch]) -> Option<&'static Subtask> {
        let Self::BySubtask { awards, .. } = self else {
            return None;
        };
        for &subtask in awards.iter().rev() {
            let bound = subtask.max.value();
            if failed.iter().all(|batch| *batch.largest() > bound) {
                return Some(subtask);
            }
        }
        None
    }

    pub fn gap(&self) -> Option<String> {
        match self {
            Self::BySubtask { gap, .. } => gap.clone(),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Fib, NimRange};

    #[test]
    fn a_source_that_does_not_compile_gets_0_points_wherever_there_are_points() {
        assert_eq!(Scoring::of_a_plan::<Fib>(&[]).zero(), None);
        assert_eq!(
            Scoring::of_a_folder::<Fib>(&[]).zero(),
            Some("Score: passes too few tests (0 points)")
        );
        assert_eq!(
            Scoring::of_a_folder::<NimRange>(&[]).zero(),
            Some("Score: passes no subtask (0 points)")
        );
    }
}
