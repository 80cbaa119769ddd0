//! What a judge does: build a source, run it within limits, compare, and give a [`Verdict`].

mod channel;
mod compare;
mod diagnosis;
mod exit;
mod files;
pub mod interrupt;
mod pool;
mod program;
mod runner;
mod solution;
mod supervisor;
mod system;
mod toolchain;
mod trace;
mod usage;
mod verdict;
mod worker;

pub use channel::{Channel, FileNames};
#[cfg(test)]
pub use compare::compare_output;
pub use compare::{Comparison, Mismatch, Submission, compare, compare_all};
pub use diagnosis::Diagnosis;
#[cfg(test)]
pub use exit::Exit;
pub use pool::Pool;
pub use runner::{Build, Output, Run, Runner, Stack, Trial};
pub use solution::{BuildLog, Solution};
pub use supervisor::serve_if_asked;
pub use system::{command_line, stack_within_reach, with_variables};
pub use toolchain::{BrokenTools, CompileError, Message, Warning, is_source};
pub use trace::Trace;
pub use usage::{Allowance, Usage};
#[cfg(test)]
pub use verdict::Stream;
pub use verdict::Verdict;
