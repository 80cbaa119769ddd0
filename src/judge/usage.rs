//! What a run uses, and when that is too much.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::verdict::Verdict;
use crate::game::{Limits, Size};

/// A program may sleep for this many time limits. DMOJ allows as much wall-clock time.
const IDLE_FACTOR: u32 = 3;

/// What a program and all its descendants have used.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// The time in which it neither computed nor waited for a processor.
    pub asleep: Duration,
    /// The peak of resident memory.
    pub memory: Size,
}

impl Usage {
    /// The time that counts. A busy machine inflates wall-clock time, and threads inflate CPU time.
    pub fn time(&self) -> Duration {
        self.cpu.min(self.wall)
    }

    /// How long the run would have taken on an idle machine.
    pub fn own_time(&self) -> Duration {
        self.time() + self.asleep
    }

    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            wall: self.wall.max(other.wall),
            asleep: self.asleep.max(other.asleep),
            memory: self.memory.max(other.memory),
        }
    }

    pub fn excess(&self, limits: Limits) -> Option<Verdict> {
        if self.memory > limits.memory {
            Some(Verdict::MemoryLimit)
        } else if self.time() > limits.time {
            Some(Verdict::TimeLimit)
        } else {
            None
        }
    }
}

/// What one look at a running program shows.
#[derive(Default)]
pub struct Look {
    pub usage: Usage,
    /// Whether a thread has work to do, even if it gets no processor. Only Linux tells.
    pub is_runnable: bool,
}

/// Where a run is stopped.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Allowance {
    pub limits: Limits,
    /// How long it may sleep.
    pub idle: Duration,
}

impl Allowance {
    pub fn exactly(limits: Limits) -> Self {
        let idle = IDLE_FACTOR * limits.time;
        Self { limits, idle }
    }

    /// Lets a run go a little past the limits, to tell a close call from a clear one.
    pub fn with_margin(limits: Limits) -> Self {
        Self {
            limits: limits.with_margin(),
            ..Self::exactly(limits)
        }
    }

    pub fn excess(&self, usage: &Usage) -> Option<Verdict> {
        let idleness = (usage.asleep > self.idle).then_some(Verdict::Idle);
        usage.excess(self.limits).or(idleness)
    }

    /// Whether a run took four fifths of its time.
    pub fn is_near(&self, usage: &Usage) -> bool {
        usage.time() > self.limits.time * 4 / 5 || usage.asleep > self.idle * 4 / 5
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn excess(cpu: u64, wall: u64, asleep: u64, mebibytes: u64) -> Option<Verdict> {
        let usage = Usage {
            cpu: Duration::from_millis(cpu),
            wall: Duration::from_millis(wall),
            asleep: Duration::from_millis(asleep),
            memory: Size::mebibytes(mebibytes),
        };
        Allowance::exactly(Limits::new(1, 256)).excess(&usage)
    }

    #[test]
    fn too_slow_means_that_both_clocks_pass_the_limit() {
        assert_eq!(excess(1001, 1001, 0, 1), Some(Verdict::TimeLimit));
        assert_eq!(excess(500, 2500, 0, 1), None);
        assert_eq!(excess(1900, 1000, 0, 1), None);
    }

    #[test]
    fn a_sleeper_is_stopped_at_three_limits_but_a_starved_program_is_not() {
        assert_eq!(excess(0, 3000, 3000, 1), None);
        assert_eq!(excess(0, 3001, 3001, 1), Some(Verdict::Idle));
        assert_eq!(excess(500, 9000, 200, 1), None);
    }

    #[test]
    fn the_memory_limit_is_inclusive_and_outranks_time() {
        assert_eq!(excess(1, 1, 0, 256), None);
        assert_eq!(excess(2000, 2000, 0, 257), Some(Verdict::MemoryLimit));
    }
}
