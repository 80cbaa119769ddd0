//! What a time-out is worth to shrinking.
//!
//! A program that hangs above some size should be led exactly to that size, without paying the time
//! limit at each step. But the same steps would lead a program that is only slow to the very edge
//! of the limit, where it fails only now and then. Three rules serve both:
//!
//! 1. Candidates first run under a short limit. A time-out there is *provisional*, and only the
//!    smallest is tried under the real limit. If it passes, shrinking goes again under that limit.
//! 2. If the first failure was well past its limit, a candidate must be too: it needs a *margin*.
//! 3. A *near miss*, a run that nearly timed out, shows that the time grows smoothly. The fine
//!    steps would lead such a program to the edge of the limit, so they are undone.

use std::time::Duration;

use crate::game::Limits;
use crate::judge::{Allowance, Trial, Usage};
use crate::verbs::stress::tester::Failure;

pub struct Timing {
    limits: Limits,
    pub needs_margin: bool,
}

impl Timing {
    pub fn new(limits: Limits, first: &Failure) -> Self {
        Self {
            limits,
            needs_margin: has_margin(limits, first),
        }
    }

    /// Ample for a run that takes the `usual` time. None if that is no shorter than the real limit.
    pub fn short_limit(&self, usual: Duration) -> Option<Duration> {
        let limit = 4 * usual + Duration::from_millis(100);
        (limit < self.limits.time).then_some(limit)
    }

    pub fn has_margin(&self, failure: &Failure) -> bool {
        has_margin(self.limits, failure)
    }

    pub fn is_near_miss(&self, trial: &Trial, usage: &Usage) -> bool {
        let limits = trial.limits(self.limits);
        if self.needs_margin {
            Allowance::with_margin(limits).is_near(usage)
        } else {
            Allowance::exactly(limits).is_near(usage)
        }
    }
}

/// False only for a close call: a run that passed a limit, but not the wider one.
fn has_margin(limits: Limits, failure: &Failure) -> bool {
    let limits = failure.run.trial.limits(limits);
    let usage = failure.run.usage;
    usage.excess(limits).is_none() || usage.excess(limits.with_margin()).is_some()
}
