//! Turns Ctrl-C and its kin into an error, so that everything is cleaned up on the way out.

use anyhow::{Context, Result, ensure};
use derive_more::Display;

use super::system;

#[derive(Debug, Display)]
#[display("interrupted")]
pub struct Interrupted;

/// Runs `work`, and then dies of the signal if one came: only then does a calling shell stop its
/// own loop.
pub fn deferred<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    system::catch_interrupts().context("can't catch Ctrl-C")?;
    let result = work();
    if system::is_interrupted() {
        system::die_of_interrupt();
    }
    result
}

pub(super) fn check() -> Result<()> {
    ensure!(!system::is_interrupted(), Interrupted);
    Ok(())
}
