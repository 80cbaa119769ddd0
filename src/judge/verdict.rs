//! The ways in which a run can fail.

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::exit::Exit;
use crate::game::Size;

/// It is displayed as the opening words of a report, which scripts read.
#[derive(Clone, Copy, Debug, PartialEq, Display, Serialize, Deserialize)]
pub enum Verdict {
    #[display("wrong answer")]
    WrongAnswer,
    #[display("wrong format")]
    WrongFormat,
    #[display("runtime error")]
    RuntimeError(Exit),
    #[display("undefined behaviour")]
    UndefinedBehaviour,
    #[display("output limit")]
    OutputLimit(Stream, Size),
    #[display("memory limit")]
    MemoryLimit,
    #[display("time limit")]
    TimeLimit,
    /// A time-out of a program that sleeps or waits.
    #[display("time limit")]
    Idle,
}

#[derive(Clone, Copy, Debug, PartialEq, Display, Serialize, Deserialize)]
pub enum Stream {
    #[display("standard output")]
    Output,
    #[display("standard error")]
    Errors,
    #[display("its output file")]
    File,
}

impl Verdict {
    pub fn is_time_out(self) -> bool {
        matches!(self, Self::TimeLimit | Self::Idle)
    }

    /// Whether the program took too much of something, rather than going wrong.
    pub fn is_a_limit(self) -> bool {
        self.is_time_out() || matches!(self, Self::MemoryLimit | Self::OutputLimit(..))
    }
}
