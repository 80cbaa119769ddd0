//! The plain twin of `unix.rs`: it stops the program, but not what the program started.

use std::process::{Child, Command};

use signal_hook::consts::{SIGINT, SIGTERM};

/// How PowerShell writes a quote inside single quotes.
pub const QUOTE_IN_QUOTES: &str = "''";

pub fn stop_signals() -> Vec<i32> {
    vec![SIGINT, SIGTERM]
}

pub struct Reaper;

impl Reaper {
    pub fn new() -> Self {
        Self
    }

    pub fn prepare(&self, _: &mut Command) {}

    pub fn kill_all(&mut self, child: &mut Child) {
        let _ = child.kill().and_then(|()| child.wait());
    }
}
