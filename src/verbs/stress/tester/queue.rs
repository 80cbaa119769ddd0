//! What the checked build runs next, and when it has had enough.
//!
//! Its checks can make a program a hundred times as slow, so its slow runs have a budget. Of the
//! best inputs that the budget can still pay for, the smallest runs next, as a large one may hang.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;

use super::setup::Setup;
use super::shortlist::{Candidate, Rank};
use crate::game::Game;
use crate::judge::{Build, Run, Trial};

/// A run within this time costs nothing.
const QUICK_RUN: Duration = Duration::from_millis(100);
/// A scout is cut off after this time, as it keeps the other jobs waiting.
const TIME_TO_SCOUT: Duration = Duration::from_secs(1);
/// What the slower runs may take in all, unless four time limits are more.
const BUDGET: Duration = Duration::from_secs(8);

pub struct Queue {
    /// From the best rank down.
    waiting: Vec<Candidate>,
    /// By the numbers of their trials.
    running: HashMap<usize, Running>,
    slow_runs: Vec<Cost>,
    /// None if every input must be checked, however long that takes.
    budget: Option<Duration>,
    jobs: usize,
    /// What the next run may cost. None until the first run, which is alone, has told.
    price: Option<Duration>,
}

struct Running {
    candidate: Candidate,
    /// A scout is a first run that only has to tell the price.
    is_scout: bool,
}

#[derive(Clone, Copy)]
struct Cost {
    rank: Rank,
    time: Duration,
}

impl Queue {
    pub fn new(candidates: Vec<Candidate>, setup: &Setup, has_budget: bool) -> Self {
        let mut queue = Self {
            waiting: candidates,
            running: HashMap::new(),
            slow_runs: Vec::new(),
            budget: has_budget.then(|| BUDGET.max(4 * setup.limits.time)),
            jobs: setup.jobs,
            price: None,
        };
        queue.sort_by_rank();
        queue
    }

    /// None while the jobs are busy, as each result may change what can be paid for.
    pub fn next<G: Game>(&mut self) -> Result<Option<Trial>> {
        let is_first = self.price.is_none();
        let jobs = if is_first { 1 } else { self.jobs };
        if self.running.len() >= jobs {
            return Ok(None);
        }
        let payable = 0..self.count_payable();
        let Some(smallest) = payable.min_by_key(|&index| self.waiting[index].place) else {
            return Ok(None);
        };
        let candidate = self.waiting.remove(smallest);

        let is_scout = is_first && self.jobs > 1 && self.budget.is_some();
        let mut trial = candidate.bookmark.open::<G>()?.in_build(Build::Checked);
        trial.short_limit = if is_scout {
            Some(TIME_TO_SCOUT)
        } else {
            self.budget
        };
        let running = Running {
            candidate,
            is_scout,
        };
        self.running.insert(trial.number, running);
        Ok(Some(trial))
    }

    /// How many of the waiting inputs, from the best down, the budget can pay for.
    fn count_payable(&self) -> usize {
        let Some(budget) = self.budget else {
            return self.waiting.len();
        };
        let price = self.price.unwrap_or_default();
        let mut payable = 0;
        for candidate in &self.waiting {
            let spent = self.spent_for(candidate.rank) + price * payable;
            // The largest input of a subtask runs even past the budget.
            if spent >= budget && candidate.rank != Rank::Largest {
                break;
            }
            payable += 1;
        }
        payable as usize
    }

    /// What counts as spent when an input of this rank asks for its run. A program may turn slow
    /// only from some size on, and by then many inputs of a low rank may be using up the budget. So
    /// an end counts only what the ends and the largest inputs have taken.
    fn spent_for(&self, rank: Rank) -> Duration {
        let under_way = self.running.values().map(|running| Cost {
            rank: running.candidate.rank,
            time: self.price.unwrap_or_default(),
        });
        let costs = self.slow_runs.iter().copied().chain(under_way);
        let counted = costs.filter(|cost| rank != Rank::End || cost.rank <= Rank::End);
        counted.map(|cost| cost.time).sum()
    }

    /// Returns false for a scout that was cut off, whose input then waits once more.
    pub fn note(&mut self, run: &Run) -> bool {
        let running = self.running.remove(&run.trial.number);
        let Running {
            candidate,
            is_scout,
        } = running.expect("this queue gave the trial");
        if is_scout && run.has_timed_out() {
            self.waiting.push(candidate);
            self.sort_by_rank();
            self.price = Some(BUDGET / 2);
            return false;
        }
        let time = run.usage.own_time();
        if run.has_timed_out() {
            // Larger inputs would hang too. The smaller ones keep the budget, and come in rising
            // order, so that few more time out.
            self.waiting.retain(|other| other.place < candidate.place);
            self.waiting.sort_by_key(|other| other.place);
        } else if time > QUICK_RUN {
            let rank = candidate.rank;
            self.slow_runs.push(Cost { rank, time });
        }
        let dearest = self.slow_runs.iter().map(|cost| cost.time).max();
        self.price = Some(dearest.unwrap_or_default());
        true
    }

    fn sort_by_rank(&mut self) {
        let waiting = &mut self.waiting;
        waiting.sort_by_key(|candidate| (candidate.rank, candidate.place));
    }
}
