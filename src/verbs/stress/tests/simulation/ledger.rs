//! What the invariants ask of a report, and of the launches that really took place.

use std::collections::HashSet;

use crate::cases::{Batch, Subtask};
use crate::judge::{Build, Verdict};
use crate::verbs::stress::tests::call::Aftermath;
use crate::verbs::stress::tests::fake::Entry;

impl Entry {
    pub fn is_the_judges(&self) -> bool {
        self.trial.build == Build::Judge
    }

    pub fn has_timed_out(&self) -> bool {
        self.verdict.is_some_and(Verdict::is_time_out)
    }

    /// The checked build is held to no limit on time or memory, and no build to a short one.
    pub fn is_a_failure(&self) -> bool {
        if !self.was_read || self.verdict.is_none() {
            return false;
        }
        if self.is_the_judges() {
            let is_hurried = self.trial.short_limit.is_some() || self.trial.cut_off.is_some();
            !self.has_timed_out() || !is_hurried
        } else {
            !self.has_timed_out() && self.verdict != Some(Verdict::MemoryLimit)
        }
    }

    pub fn is_within(&self, subtask: &Subtask) -> bool {
        *self.trial.test.batch.largest() <= subtask.max.value()
    }
}

impl Aftermath {
    pub fn is_ok(&self) -> bool {
        self.report.starts_with("ok")
    }

    /// The launch whose standard error the report shows.
    pub fn shown(&self) -> Option<&Entry> {
        let ordinal = *self.figures("  launch ").first()?;
        Some(&self.ledger[ordinal - 1])
    }

    pub fn points(&self) -> Option<u32> {
        let score = self.after("Score: ").next()?;
        let (_, points) = score.split_once('(')?;
        points.split(' ').next()?.parse().ok()
    }

    /// The launches of a build whose results were read.
    pub fn read(&self, build: Build) -> impl Iterator<Item = &Entry> {
        let entries = self.ledger.iter();
        entries.filter(move |entry| entry.was_read && entry.trial.build == build)
    }

    /// The inputs that a build has passed.
    pub fn passed(&self, build: Build) -> HashSet<&str> {
        let passed = self.read(build).filter(|entry| entry.verdict.is_none());
        passed.map(Entry::input).collect()
    }

    pub fn has_passed(&self, inputs: &[Batch]) -> bool {
        let mut missing: HashSet<_> = inputs.iter().collect();
        for entry in self.read(Build::Judge) {
            if entry.verdict.is_none() {
                missing.remove(&entry.trial.test.batch);
            }
        }
        missing.is_empty()
    }
}
