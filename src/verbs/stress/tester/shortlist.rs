//! Which inputs the checked build gets, ranked by what they may show.

use std::cmp::Reverse;
use std::collections::HashMap;

use num_bigint::BigUint;

use crate::cases::{Batch, Case, Catalogue, Kind, landmarks, subtask_of};
use crate::judge::{Build, Trial};

#[derive(Default)]
pub struct Shortlist {
    entries: Vec<Entry>,
    /// How many inputs of each subtask and kind there have been.
    offered: HashMap<(usize, Kind), usize>,
}

struct Entry {
    subtask: usize,
    /// The subtasks before this one cover the numbers up to here.
    covered: BigUint,
    trial: Trial,
}

/// An input with its rank.
#[derive(Clone)]
pub struct Candidate {
    pub rank: Rank,
    /// Its place in the order of size, from the smallest up.
    pub place: usize,
    pub trial: Trial,
}

/// The best comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// The largest input of a subtask.
    Largest,
    /// The smallest input of a subtask, or one with the end of an integer type.
    End,
    /// The subtasks and the kinds take turns, each from its largest input down.
    Turn(usize),
}

impl Shortlist {
    pub(super) fn offer<G: Catalogue>(&mut self, judges: &Trial) {
        let kind = judges.kind;
        let subtask = subtask_of::<G>(&judges.test.batch);
        let offered = self.offered.entry((subtask, kind)).or_default();
        *offered += 1;
        if *offered <= most_of(kind) {
            let before = G::SUBTASKS[..subtask].last();
            self.entries.push(Entry {
                subtask,
                covered: before.map_or(BigUint::ZERO, |before| before.max.value()),
                trial: judges.in_build(Build::Checked),
            });
        }
    }

    pub(super) fn into_candidates(self) -> Vec<Candidate> {
        let mut type_ends: Vec<_> = landmarks::type_ends().collect();
        let mut entries = self.entries;
        entries.sort_by_cached_key(|entry| Bulk::of(entry, &type_ends));

        let mut candidates = Vec::new();
        let mut turns = HashMap::new();
        for (place, entry) in entries.iter().enumerate().rev() {
            let is_elsewhere = |other: &Entry| other.subtask != entry.subtask;
            let is_largest = entries.get(place + 1).is_none_or(is_elsewhere);
            let is_smallest = entries[..place].last().is_none_or(is_elsewhere);
            let has_a_new_end = cross_off(&mut type_ends, &entry.trial.test.batch);
            let rank = if is_largest {
                Rank::Largest
            } else if is_smallest || has_a_new_end {
                Rank::End
            } else {
                let turn = turns
                    .entry((entry.subtask, entry.trial.kind.name()))
                    .or_insert(0);
                *turn += 1;
                Rank::Turn(*turn)
            };
            let trial = entry.trial.clone();
            candidates.push(Candidate { rank, place, trial });
        }
        candidates
    }
}

/// The checked build is slow to start, so a subtask gives it only the first of the drawn inputs.
fn most_of(kind: Kind) -> usize {
    match kind {
        Kind::Random => 16,
        Kind::Boundary | Kind::Other => 64,
        _ => usize::MAX,
    }
}

/// Removes the `ends` with which a case of this input opens. Returns whether there was any.
fn cross_off(ends: &mut Vec<BigUint>, batch: &Batch) -> bool {
    let before = ends.len();
    ends.retain(|end| batch.cases.iter().all(|case| case.0[0] != *end));
    ends.len() < before
}

/// How large an input is. The field that matters most comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Bulk {
    longest_case: usize,
    largest_number: BigUint,
    /// Of two inputs that are equally large, the one with more ends of types ranks higher.
    type_ends: usize,
    /// And then the one that spans more of its own subtask.
    smallest_case: Reverse<Option<BigUint>>,
}

impl Bulk {
    fn of(entry: &Entry, type_ends: &[BigUint]) -> Self {
        let batch = &entry.trial.test.batch;
        let mut peaks: Vec<_> = batch.cases.iter().map(Case::largest).collect();
        peaks.retain(|peak| **peak > entry.covered);
        Self {
            longest_case: batch.longest_case(),
            largest_number: batch.largest().clone(),
            type_ends: type_ends.iter().filter(|end| peaks.contains(end)).count(),
            smallest_case: Reverse(peaks.into_iter().min().cloned()),
        }
    }
}
