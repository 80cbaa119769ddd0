//! The games. In each folder, `mod.rs` holds the statement, `formula.rs` the answer,
//! `explain.rs` the reason for it, `cases.rs` the test cases, and `rules.rs` the legal moves.
//! The rules never use the formula, so that each can test the other.

mod fib;
mod nim_range;
mod seq_nim;
#[cfg(test)]
mod tests;

pub use fib::Fib;
pub use nim_range::NimRange;
pub use seq_nim::SeqNim;
