//! Which inputs the checked build runs, and when.
//!
//! While it is quick, it runs each input right after the judge's build. But its checks can make a
//! program a hundred times as slow. Its inputs are then put off until the judge's build has passed,
//! and it spends a fixed budget on those that are likeliest to show a fault.
//!
//! All times are sums over runs, so the same inputs are checked with any number of jobs.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use super::Setup;
use crate::cases::Kind;
use crate::judge::{Build, Run, Trial, Verdict};

/// The checked build is quick while its runs take no longer than this on average.
const QUICK_RUN: Duration = Duration::from_millis(100);
/// A few runs may take longer, by this much in all.
const SLACK: Duration = Duration::from_millis(800);
/// What a slow checked build may spend, unless four time limits are more.
const BUDGET: Duration = Duration::from_secs(8);

#[derive(Clone, Copy, PartialEq)]
enum Pace {
    /// Each input is checked right after the judge's build has run it.
    InStep,
    PutOff,
    CatchingUp,
    Ended,
}

pub struct Checks {
    pace: Pace,
    /// None if every input must be checked, however long that takes.
    budget: Option<Duration>,
    /// The time of the checked runs. It starts afresh for the catching up.
    spent: Duration,
    /// The inputs that are still to be checked, by their numbers.
    owed: BTreeMap<usize, (Kind, Trial)>,
    pub clean: usize,
    /// How each run ended that was not clean.
    pub inconclusive: Vec<Verdict>,
}

impl Checks {
    pub fn new(setup: &Setup, may_skip: bool) -> Self {
        Self {
            pace: if setup.has_checked_build() {
                Pace::InStep
            } else {
                Pace::Ended
            },
            budget: may_skip.then(|| BUDGET.max(4 * setup.limits.time)),
            spent: Duration::ZERO,
            owed: BTreeMap::new(),
            clean: 0,
            inconclusive: Vec::new(),
        }
    }

    /// Asks for an input to be checked. Returns the trial, if that is to run now.
    pub(super) fn request(&mut self, kind: Kind, judges: &Trial) -> Option<Trial> {
        let mut trial = judges.in_build(Build::Checked);
        trial.short_limit = self.budget;
        self.owed.insert(trial.number, (kind, trial.clone()));
        trial.short_limit = self.budget.map(|_| QUICK_RUN + SLACK);
        (self.pace == Pace::InStep).then_some(trial)
    }

    /// Takes in a checked run. Returns whether the other checked trials may go on as queued.
    pub(super) fn note(&mut self, run: &Run) -> bool {
        let (pace, timed_out) = (self.pace, run.verdict.is_some_and(Verdict::is_time_out));
        self.spent += run.usage.own_time();
        // A run that met only the short limit gets its full time later.
        let gets_another_run = timed_out && pace == Pace::InStep && self.budget.is_some();
        if !gets_another_run {
            self.owed.remove(&run.trial.number);
            self.clean += usize::from(run.verdict.is_none());
            self.inconclusive.extend(run.verdict);
        }
        let runs = (self.clean + self.inconclusive.len()) as u32;
        self.pace = match (pace, self.budget) {
            (Pace::InStep, Some(_)) if timed_out || self.spent > runs * QUICK_RUN + SLACK => {
                Pace::PutOff
            }
            (Pace::CatchingUp, Some(budget)) if self.spent >= budget => Pace::Ended,
            // After a time-out, each run would cost as long again and show as little.
            _ if timed_out => Pace::Ended,
            _ => pace,
        };
        self.pace == pace
    }

    /// The inputs that were put off. The kinds take turns, each from its largest input down.
    pub(super) fn catch_up(&mut self) -> Vec<Trial> {
        if self.pace != Pace::PutOff {
            return Vec::new();
        }
        (self.pace, self.spent) = (Pace::CatchingUp, Duration::ZERO);
        let mut owed: Vec<_> = self.owed.values().collect();
        owed.sort_by_key(|(_, trial)| Reverse(trial.test.size()));
        let (mut turns, mut taken) = (Vec::new(), HashMap::<&str, usize>::new());
        for (kind, trial) in owed {
            let turn = taken.entry(kind.name()).or_default();
            turns.push((*turn, trial.clone()));
            *turn += 1;
        }
        turns.sort_by_key(|&(turn, _)| turn);
        turns.into_iter().map(|(_, trial)| trial).collect()
    }

    /// After one finding, further checks would only cost time.
    pub(super) fn end(&mut self) {
        self.pace = Pace::Ended;
    }

    /// The share of the budget that is spent, while the checked build catches up.
    pub(super) fn progress(&self) -> Option<f64> {
        let budget = self.budget.filter(|_| self.pace == Pace::CatchingUp)?;
        Some(self.spent.div_duration_f64(budget))
    }

    /// How many inputs were meant to be checked, and were not.
    pub fn skipped(&self) -> usize {
        self.owed.len()
    }

    pub fn has_hung(&self) -> bool {
        self.inconclusive
            .iter()
            .any(|verdict| verdict.is_time_out())
    }
}
