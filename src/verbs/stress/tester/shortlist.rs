//! Which inputs the checked build gets, ranked by what they may show.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use num_bigint::BigUint;

use crate::cases::landmarks::type_ends;
use crate::cases::{Batch, Case, Catalogue, Kind, subtask_of};
use crate::judge::Trial;
use crate::verbs::stress::bookmark::Bookmark;

#[derive(Default)]
pub struct Shortlist {
    entries: Vec<Entry>,
    /// How many inputs of each subtask and kind there have been.
    offered: HashMap<(usize, Kind), usize>,
}

/// All that the ranking needs of an input.
struct Entry {
    subtask: usize,
    kind: Kind,
    bulk: Bulk,
    /// The ends of integer types with which its cases open.
    opening_ends: Vec<BigUint>,
    bookmark: Bookmark,
}

/// An input with its rank.
pub struct Candidate {
    pub rank: Rank,
    /// Its place in the order of size, from the smallest up.
    pub place: usize,
    pub bookmark: Bookmark,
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
    pub(super) fn offer<G: Catalogue>(&mut self, trial: &Trial, bookmark: Bookmark) {
        let batch = &trial.test.batch;
        let kind = trial.kind;
        let subtask = subtask_of::<G>(batch);
        let offered = self.offered.entry((subtask, kind)).or_default();
        *offered += 1;
        if *offered > most_of(kind) {
            return;
        }
        let before = G::SUBTASKS[..subtask].last();
        let covered = before.map_or(BigUint::ZERO, |before| before.max.value());
        let opens_a_case = |end: &BigUint| batch.cases.iter().any(|case| case.0[0] == *end);
        self.entries.push(Entry {
            subtask,
            kind,
            bulk: Bulk::of(batch, &covered),
            opening_ends: type_ends().filter(opens_a_case).collect(),
            bookmark,
        });
    }

    pub(super) fn into_candidates(self) -> Vec<Candidate> {
        let mut entries = self.entries;
        entries.sort_by(|one, other| one.bulk.cmp(&other.bulk));

        let mut candidates = Vec::new();
        let mut turns = HashMap::new();
        let mut seen_ends = HashSet::new();
        let mut subtask_above = None;
        while let Some(entry) = entries.pop() {
            let subtask = Some(entry.subtask);
            let subtask_below = entries.last().map(|below| below.subtask);
            let ends_before = seen_ends.len();
            seen_ends.extend(entry.opening_ends);
            let rank = if subtask != subtask_above {
                Rank::Largest
            } else if subtask != subtask_below || seen_ends.len() > ends_before {
                Rank::End
            } else {
                let turn = turns.entry((subtask, entry.kind.name())).or_insert(0);
                *turn += 1;
                Rank::Turn(*turn)
            };
            subtask_above = subtask;
            candidates.push(Candidate {
                rank,
                place: entries.len(),
                bookmark: entry.bookmark,
            });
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
    /// The subtasks before this input's own have `covered` the numbers up to there.
    fn of(batch: &Batch, covered: &BigUint) -> Self {
        let mut peaks: Vec<_> = batch.cases.iter().map(Case::largest).collect();
        peaks.retain(|peak| *peak > covered);
        Self {
            longest_case: batch.longest_case(),
            largest_number: batch.largest().clone(),
            type_ends: type_ends().filter(|end| peaks.contains(&end)).count(),
            smallest_case: Reverse(peaks.into_iter().min().cloned()),
        }
    }
}
