//! What a run uses, and when that is too much.

use std::time::Duration;

use crate::game::{Limits, Size};

/// A program that does not compute gets this many time limits on the clock, as on DMOJ.
const IDLE_FACTOR: u32 = 3;

/// What a program and all its descendants have used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// The peak of resident memory.
    pub memory: Size,
}

impl Usage {
    /// The time that counts. A busy machine inflates the clock's, and threads inflate the CPU's.
    pub fn time(&self) -> Duration {
        self.cpu.min(self.wall)
    }

    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            wall: self.wall.max(other.wall),
            memory: self.memory.max(other.memory),
        }
    }

    pub fn excess(&self, limits: Limits) -> Option<Excess> {
        if self.memory > limits.memory {
            Some(Excess::Memory)
        } else {
            (self.time() > limits.time).then_some(Excess::Time)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excess {
    Time,
    Idleness,
    Memory,
    Output,
    Errors,
}

/// Where a run is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Allowance {
    pub limits: Limits,
    /// The wall-clock time, which stops a program only if it is not waiting for a processor.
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

    pub fn excess(&self, usage: &Usage, is_runnable: impl FnOnce() -> bool) -> Option<Excess> {
        let idleness = || (usage.wall > self.idle && !is_runnable()).then_some(Excess::Idleness);
        usage.excess(self.limits).or_else(idleness)
    }

    /// Whether a run took four fifths of its time.
    pub fn is_near(&self, usage: &Usage) -> bool {
        usage.time() > self.limits.time * 4 / 5 || usage.wall > self.idle * 4 / 5
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn excess(cpu: u64, wall: u64, mebibytes: u64, is_runnable: bool) -> Option<Excess> {
        let usage = Usage {
            cpu: Duration::from_millis(cpu),
            wall: Duration::from_millis(wall),
            memory: Size::mebibytes(mebibytes),
        };
        Allowance::exactly(Limits::new(1, 256)).excess(&usage, || is_runnable)
    }

    #[test]
    fn too_slow_means_that_both_clocks_pass_the_limit() {
        assert_eq!(excess(1001, 1001, 1, true), Some(Excess::Time));
        assert_eq!(excess(500, 2500, 1, true), None);
        assert_eq!(excess(1900, 1000, 1, true), None);
    }

    #[test]
    fn a_sleeper_is_stopped_at_three_limits_but_a_starved_program_is_not() {
        assert_eq!(excess(0, 3000, 1, false), None);
        assert_eq!(excess(0, 3001, 1, false), Some(Excess::Idleness));
        assert_eq!(excess(500, 9000, 1, true), None);
    }

    #[test]
    fn the_memory_limit_is_inclusive_and_outranks_time() {
        assert_eq!(excess(1, 1, 256, true), None);
        assert_eq!(excess(2000, 2000, 257, true), Some(Excess::Memory));
    }
}
