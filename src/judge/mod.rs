//! What a judge does: build a source, run it within limits, compare, and give a [`Verdict`].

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
mod usage;
mod verdict;
mod worker;

#[cfg(test)]
pub use compare::compare_output;
pub use compare::{Comparison, compare};
pub use diagnosis::Diagnosis;
#[cfg(test)]
pub use exit::Exit;
pub use pool::Pool;
pub use program::{Channel, FileNames};
pub use runner::{Build, Run, Runner, Trial};
pub use solution::{BuildLog, Solution};
pub use supervisor::serve_if_asked;
pub use system::{command_line, stack_within_reach};
pub use toolchain::{BrokenTools, CompileError, is_source};
pub use usage::{Allowance, Usage};
pub use verdict::Verdict;
