//! What the invariants ask of a report, and of the launches that really took place.

use std::collections::HashSet;

use crate::cases::{Batch, Subtask};
use crate::judge::{Build, Channel, Stack, Verdict};
use crate::verbs::stress::tests::call::Aftermath;
use crate::verbs::stress::tests::channels::ON_THE_FILES;
use crate::verbs::stress::tests::fake::Entry;

impl Entry {
    pub fn is_the_judges(&self) -> bool {
        self.trial.build == Build::Judge
    }

    pub fn has_timed_out(&self) -> bool {
        self.verdict.is_some_and(Verdict::is_time_out)
    }

    /// Whether it ran to its end as on a judge, and its result was read.
    fn counts(&self) -> bool {
        self.was_read && !self.was_cut_off && self.trial.stack == Stack::Judges
    }

    /// The checked build is held to no limit on time or memory, and no build to a short one.
    pub fn is_a_failure(&self) -> bool {
        if !self.counts() || self.verdict.is_none() {
            return false;
        }
        if self.is_the_judges() {
            !self.has_timed_out() || self.trial.short_limit.is_none()
        } else {
            !self.has_timed_out() && self.verdict != Some(Verdict::MemoryLimit)
        }
    }

    /// The first run may have a cut-off too, and still counts.
    pub fn is_for_a_clue(&self) -> bool {
        self.trial.cut_off.is_some() && self.step > 1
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

    /// The number of the input on which the judge's build first failed, by the report.
    pub fn failing_run(&self) -> Option<usize> {
        let shown = self.shown()?;
        let is_the_judges = shown.is_the_judges() && !self.report.contains("as `undefined");
        is_the_judges.then_some(shown.trial.number)
    }

    pub fn points(&self) -> Option<u32> {
        let score = self.after("Score: ").next()?;
        let (_, points) = score.split_once('(')?;
        points.split(' ').next()?.parse().ok()
    }

    /// The channel that the report speaks of.
    pub fn channel(&self) -> &Channel {
        if let Some(shown) = self.shown() {
            &shown.trial.channel
        } else if self.report.contains(ON_THE_FILES) {
            self.channels.last().unwrap()
        } else {
            &Channel::Streams
        }
    }

    /// The channel that the report names for its score and its count.
    pub fn graded_channel(&self) -> &Channel {
        match self.after("It does better with the ").next() {
            Some(rest) if rest.starts_with("files") => &self.channels[1],
            Some(_) => &Channel::Streams,
            None => self.channel(),
        }
    }

    /// The whole runs of a build on the report's channel, whose results were read.
    pub fn read(&self, build: Build) -> impl Iterator<Item = &Entry> {
        self.read_on(self.channel(), build)
    }

    pub fn read_on<'a>(
        &'a self,
        channel: &'a Channel,
        build: Build,
    ) -> impl Iterator<Item = &'a Entry> {
        self.ledger.iter().filter(move |entry| {
            entry.counts() && entry.trial.build == build && entry.trial.channel == *channel
        })
    }

    /// The inputs that a build has passed.
    pub fn passed(&self, build: Build) -> HashSet<&str> {
        let passed = self.read(build).filter(|entry| entry.verdict.is_none());
        passed.map(Entry::input).collect()
    }

    pub fn has_passed(&self, inputs: &[Batch]) -> bool {
        let mut missing: HashSet<_> = inputs.iter().collect();
        for entry in self.read_on(self.graded_channel(), Build::Judge) {
            if entry.verdict.is_none() {
                missing.remove(&entry.trial.test.batch);
            }
        }
        missing.is_empty()
    }
}
