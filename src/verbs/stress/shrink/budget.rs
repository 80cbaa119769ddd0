//! When shrinking has gone on long enough.

use std::time::Duration;

const MAX_RUNS: usize = 3000;
const MAX_TIME: Duration = Duration::from_secs(20);
/// A program that starts within this time can afford every step.
const QUICK_START: Duration = Duration::from_millis(20);
/// How long a program that starts more slowly may try the costly steps without a gain.
const PATIENCE: Duration = Duration::from_secs(3);

/// It adds up the times of the runs, and reads no clock, so a pause by Ctrl-Z costs nothing.
pub struct Budget {
    total: Duration,
    patience: Duration,
    pub runs: usize,
    spent: Duration,
    /// What had been spent at the last gain, or when the phase began.
    spent_at_renewal: Duration,
    phase: Phase,
}

#[derive(PartialEq)]
enum Phase {
    CheapSteps,
    /// Only these can use up the patience.
    CostlySteps,
}

impl Budget {
    pub fn new(time_limit: Duration, start_up: Duration) -> Self {
        let total = MAX_TIME.max(16 * time_limit);
        Self {
            total,
            patience: if start_up <= QUICK_START {
                total
            } else {
                PATIENCE.max(time_limit)
            },
            runs: 0,
            spent: Duration::ZERO,
            spent_at_renewal: Duration::ZERO,
            phase: Phase::CheapSteps,
        }
    }

    pub fn charge(&mut self, run: Duration) {
        self.runs += 1;
        self.spent += run;
    }

    pub fn renew_patience(&mut self) {
        self.spent_at_renewal = self.spent;
    }

    pub fn begin_costly_steps(&mut self) {
        if self.phase == Phase::CheapSteps {
            self.phase = Phase::CostlySteps;
            self.renew_patience();
        }
    }

    /// The share of whichever allowance is nearest its end. From 1 on, the budget is used up.
    pub fn used(&self) -> f64 {
        let of_runs = self.runs as f64 / MAX_RUNS as f64;
        let of_time = self.spent.div_duration_f64(self.total);
        let in_vain = match self.phase {
            Phase::CheapSteps => Duration::ZERO,
            Phase::CostlySteps => self.spent - self.spent_at_renewal,
        };
        let of_patience = in_vain.div_duration_f64(self.patience);
        of_runs.max(of_time).max(of_patience)
    }
}
