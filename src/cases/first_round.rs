//! Which inputs of the first round a small plan keeps, and which subtasks it can then score.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Subtask;
use super::sequence::Staged;
use super::stage::{Kind, Stage, Test};

pub struct FirstRound {
    /// Stage by stage, as they run.
    kept: Vec<Entry>,
    /// From the best rank down.
    left_out: Vec<Entry>,
}

/// A subtask that lies within the plan's bound.
pub struct Milestone {
    pub subtask: &'static Subtask,
    /// If the plan is too small to score this subtask: the size that a full score needs.
    pub needs: Option<usize>,
}

struct Entry {
    /// Its place in the sequence.
    place: usize,
    rank: Rank,
    stage: usize,
    test: Test,
}

/// The best comes first, and so does the field that matters most. An input's `turn` is its number
/// among those of its stage and its kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    VeryFirst,
    Extreme { turn: usize, stage: Reverse<usize> },
    Ordinary { stage: usize, turn: usize },
    Random { turn: usize, stage: usize },
}

impl FirstRound {
    /// Keeps the `size` inputs of the best ranks.
    pub fn new(inputs: impl Iterator<Item = Staged>, size: usize) -> Self {
        let mut kept = ranked(inputs);
        kept.sort_by_key(|entry| entry.rank);
        let left_out = kept.split_off(size.min(kept.len()));
        kept.sort_by_key(|entry| (entry.stage, entry.place));
        Self { kept, left_out }
    }

    /// Random inputs rank last, so none is kept while a needed one is left out.
    pub fn needed_size(&self) -> Option<usize> {
        let missing = self
            .left_out
            .iter()
            .filter(|entry| entry.is_needed())
            .count();
        (missing > 0).then_some(self.kept.len() + missing)
    }

    pub fn milestones(&self, stages: &[Stage]) -> Vec<Milestone> {
        let mut milestones = Vec::new();
        for (index, stage) in stages.iter().enumerate() {
            if let Some(subtask) = stage.subtask {
                let needs = self.needed_size().filter(|_| self.has_a_gap_up_to(index));
                milestones.push(Milestone { subtask, needs });
            }
        }
        milestones
    }

    fn has_a_gap_up_to(&self, stage: usize) -> bool {
        let is_a_gap = |entry: &Entry| entry.is_needed() && entry.stage <= stage;
        self.left_out.iter().any(is_a_gap)
    }

    /// The inputs that were left out follow the others.
    pub fn into_tests(self) -> impl Iterator<Item = Test> {
        let entries = self.kept.into_iter().chain(self.left_out);
        entries.map(|entry| entry.test)
    }
}

impl Entry {
    /// Whether a score needs this input.
    fn is_needed(&self) -> bool {
        self.test.kind != Kind::Random
    }
}

fn ranked(inputs: impl Iterator<Item = Staged>) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut turns = HashMap::new();
    for (place, Staged { stage, test }) in inputs.enumerate() {
        let turn = turns.entry((stage, test.kind.name())).or_insert(0);
        *turn += 1;
        let rank = if place == 0 {
            Rank::VeryFirst
        } else {
            rank_of(test.kind, stage, *turn)
        };
        entries.push(Entry {
            place,
            rank,
            stage,
            test,
        });
    }
    entries
}

fn rank_of(kind: Kind, stage: usize, turn: usize) -> Rank {
    match kind {
        Kind::Extreme(_) => Rank::Extreme {
            turn,
            stage: Reverse(stage),
        },
        Kind::Random => Rank::Random { turn, stage },
        _ => Rank::Ordinary { stage, turn },
    }
}
