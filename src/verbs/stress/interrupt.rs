//! Turns Ctrl-C and its kin into an error, so that everything is cleaned up on the way out.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, ensure};
use signal_hook::{flag, low_level};

use super::system;

/// Holds the number of the signal that came, or 0.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    pub fn catch() -> Result<Self> {
        let interrupt = Self::default();
        for signal in system::stop_signals() {
            flag::register_usize(signal, Arc::clone(&interrupt.0), signal as usize)
                .context("can't catch Ctrl-C")?;
        }
        Ok(interrupt)
    }

    pub fn check(&self) -> Result<()> {
        ensure!(self.0.load(Ordering::Relaxed) == 0, "interrupted");
        Ok(())
    }

    /// Dies of the signal, if one came: only then does a calling shell stop its own loop.
    pub fn obey(self) {
        if let signal @ 1.. = self.0.load(Ordering::Relaxed) {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}
