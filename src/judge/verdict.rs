//! The ways in which a run can fail.

use std::fmt;

use super::finding::Finding;
use super::system::Exit;
use crate::game::Size;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    WrongAnswer,
    WrongFormat,
    RuntimeError(Exit),
    UndefinedBehaviour(Finding),
    OutputLimit {
        stream: &'static str,
        limit: Size,
    },
    MemoryLimit,
    TimeLimit,
    /// A time-out of a program that sleeps or waits.
    Idle,
}

impl Verdict {
    pub fn is_time_out(&self) -> bool {
        matches!(self, Self::TimeLimit | Self::Idle)
    }
}

/// The opening words of a report, which scripts read.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::WrongAnswer => "wrong answer",
            Self::WrongFormat => "wrong format",
            Self::RuntimeError(_) => "runtime error",
            Self::UndefinedBehaviour(_) => "undefined behaviour",
            Self::OutputLimit { .. } => "output limit",
            Self::MemoryLimit => "memory limit",
            Self::TimeLimit | Self::Idle => "time limit",
        })
    }
}
