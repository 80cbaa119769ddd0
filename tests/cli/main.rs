//! Black-box tests: they run the binary as a user would.

mod bad_input;
mod calls;
mod check;
#[cfg(unix)]
mod completions;
mod explain;
mod generate;
mod harness;
#[cfg(target_os = "linux")]
mod resources;
mod solve;
mod statements;
mod stress;
mod validate;
