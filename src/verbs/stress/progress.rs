//! A progress bar on standard error, if that is a terminal.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const BAR: usize = 16;
/// Narrow enough not to wrap, as a wrapped line could not be redrawn.
const LINE: usize = 78;

/// The default one draws nothing.
#[derive(Default)]
pub struct Progress {
    /// None if there is no terminal to draw on.
    next_draw: Option<Instant>,
}

impl Progress {
    pub fn new() -> Self {
        let next_draw = io::stderr().is_terminal().then(Instant::now);
        Self { next_draw }
    }

    /// `done` runs from 0 to 1.
    pub fn show(&mut self, before: &str, done: f64, after: &str) {
        if self.next_draw.is_some_and(|due| due <= Instant::now()) {
            self.next_draw = Some(Instant::now() + Duration::from_millis(80));
            let bar = "#".repeat((done.min(1.0) * BAR as f64) as usize);
            draw(&format!("{before} [{bar:-<BAR$}] {after}"));
        }
    }

    pub fn show_testing(&mut self, done: usize, total: usize) {
        let share = done as f64 / total as f64;
        self.show("testing", share, &format!("{done}/{total}"));
    }

    pub fn show_counting(&mut self, done: usize, total: usize) {
        let share = done as f64 / total as f64;
        let after = format!("{done}/{total}; Ctrl-C gives the report now");
        self.show("counting", share, &after);
    }

    /// Clears the line for good.
    pub fn take_down(&mut self) {
        if self.next_draw.take().is_some() {
            draw("");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.take_down();
    }
}

fn draw(line: &str) {
    let _ = io::stderr().write_all(format!("\r{line:LINE$}\r").as_bytes());
}
