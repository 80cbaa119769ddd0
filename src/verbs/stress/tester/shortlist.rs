//! Which inputs the checked build runs, and in what order.
//!
//! Its checks can make a program a hundred times as slow, so its slow runs have a budget. The
//! inputs are ranked by what they may show. Of the best ones that the budget can still pay for,
//! the smallest runs next, as a large one may hang.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use super::referee::Setup;
use crate::cases::{Case, Catalogue, Kind, landmarks, subtask_of};
use crate::judge::{Build, Run, Trial, Verdict};

/// A run within this time costs nothing.
const QUICK_RUN: Duration = Duration::from_millis(100);
/// The first run is alone, and is cut off after this time, as it keeps the other jobs waiting.
const FIRST_RUN: Duration = Duration::from_secs(1);
/// What the slower runs may take in all, unless four time limits are more.
const BUDGET: Duration = Duration::from_secs(8);

#[derive(Default)]
pub struct Shortlist {
    /// Each with its subtask and its kind.
    trials: Vec<(usize, Kind, Trial)>,
    offered: HashMap<(usize, Kind), usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// The largest input of a subtask runs even past the budget.
    Largest,
    /// The smallest input of a subtask, or one with the end of an integer type.
    End,
    /// The subtasks and the kinds take turns, each from its largest input down.
    Turn(usize),
}

impl Shortlist {
    /// The checked build is slow to start, so a subtask gives it only the first of each kind.
    pub(super) fn offer<G: Catalogue>(&mut self, kind: Kind, judges: &Trial) {
        let subtask = subtask_of::<G>(&judges.test.batch);
        let offered = self.offered.entry((subtask, kind)).or_default();
        *offered += 1;
        let most = match kind {
            Kind::Random => 16,
            Kind::Boundary | Kind::Other => 64,
            _ => usize::MAX,
        };
        if *offered <= most {
            (self.trials).push((subtask, kind, judges.in_build(Build::Checked)));
        }
    }

    pub(super) fn len(&self) -> usize {
        self.trials.len()
    }

    pub(super) fn into_queue(mut self, setup: &Setup, has_budget: bool) -> Queue {
        let mut type_ends = Vec::from_iter(landmarks::type_ends());
        // Of two inputs that are equally large, the one with more ends ranks first.
        self.trials.sort_by_cached_key(|(.., trial)| {
            let cases = &trial.test.batch.cases;
            let row = cases.iter().map(|case| case.0.len()).max();
            let peaks = Vec::from_iter(cases.iter().map(Case::largest).cloned());
            let ends = type_ends.iter().filter(|end| peaks.contains(end)).count();
            let [most, least] = [peaks.iter().max(), peaks.iter().min()].map(|it| it.cloned());
            (row, most, ends, Reverse(least))
        });
        let (mut waiting, mut turns) = (Vec::new(), HashMap::new());
        let subtask_at = |size: usize| self.trials.get(size).map(|it| it.0);
        for (size, (subtask, kind, trial)) in self.trials.iter().enumerate().rev() {
            let is_beyond = |size| subtask_at(size) != Some(*subtask);
            let (cases, ends_before) = (&trial.test.batch.cases, type_ends.len());
            type_ends.retain(|end| !cases.iter().any(|case| case.0[0] == *end));
            let rank = if is_beyond(size + 1) {
                Rank::Largest
            } else if is_beyond(size.wrapping_sub(1)) || type_ends.len() < ends_before {
                Rank::End
            } else {
                let turn = turns.entry((subtask, kind.name())).or_insert(0);
                *turn += 1;
                Rank::Turn(*turn)
            };
            waiting.push((rank, size, trial.clone()));
        }
        waiting.sort_by_key(|&(rank, size, _)| (rank, size));
        Queue {
            waiting,
            budget: has_budget.then(|| BUDGET.max(4 * setup.limits.time)),
            jobs: setup.jobs,
            ..Queue::default()
        }
    }
}

#[derive(Default)]
pub struct Queue {
    /// From the best rank down. The number is the input's place in the order of size.
    waiting: Vec<(Rank, usize, Trial)>,
    /// The inputs that are under way, from the oldest on.
    running: Vec<(Rank, usize)>,
    /// What each slow run took.
    costs: Vec<(Rank, Duration)>,
    /// None if every input must be checked, however long that takes.
    budget: Option<Duration>,
    jobs: usize,
    /// What the next run may cost. None until the first run has told.
    price: Option<Duration>,
}

impl Queue {
    /// None while the jobs are busy, as each result may change what can be paid for.
    pub fn next(&mut self) -> Option<Trial> {
        let (price, jobs) = self.price.map_or((Duration::ZERO, 1), |it| (it, self.jobs));
        if self.running.len() >= jobs {
            return None;
        }
        // A program may turn slow only from some size on. So lesser inputs may have been dear, and
        // what they took is not held against the ends.
        let running = self.running.iter().map(|&(rank, _)| (rank, price));
        let costs = self.costs.iter().copied().chain(running);
        let on_all: Duration = costs.clone().map(|it| it.1).sum();
        let on_ends: Duration = costs.filter(|it| it.0 <= Rank::End).map(|it| it.1).sum();
        let is_payable = |(before, (rank, ..)): &(usize, &(Rank, _, _))| {
            let spent = if *rank == Rank::End { on_ends } else { on_all };
            let has_room = |budget| spent + price * (*before as u32) < budget;
            *rank == Rank::Largest || self.budget.is_none_or(has_room)
        };
        let payable = self.waiting.iter().enumerate().take_while(is_payable);
        let (index, _) = payable.min_by_key(|(_, (_, size, _))| size)?;
        let (rank, size, mut trial) = self.waiting.remove(index);
        self.running.push((rank, size));
        let is_first = self.price.is_none() && self.jobs > 1;
        trial.short_limit = self
            .budget
            .map(|all| if is_first { FIRST_RUN } else { all });
        Some(trial)
    }

    /// Returns false for a first run that was cut off, so that its input waits once more.
    pub fn note(&mut self, run: &Run) -> bool {
        let ((rank, size), cost) = (self.running.remove(0), run.usage.own_time());
        let has_timed_out = run.verdict.is_some_and(Verdict::is_time_out);
        if has_timed_out && run.trial.short_limit == Some(FIRST_RUN) {
            self.waiting.push((rank, size, run.trial.clone()));
            self.waiting.sort_by_key(|&(rank, size, _)| (rank, size));
            self.price = Some(BUDGET / 2);
            return false;
        } else if has_timed_out {
            // Larger inputs would hang too. The smaller ones keep the budget, and come in rising
            // order, so that few more time out.
            self.waiting.retain(|&(_, other, _)| other < size);
            self.waiting.sort_by_key(|&(_, size, _)| size);
        } else if cost > QUICK_RUN {
            self.costs.push((rank, cost));
        }
        self.price = Some(self.costs.iter().map(|it| it.1).max().unwrap_or_default());
        true
    }
}
