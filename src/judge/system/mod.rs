//! All that differs by system, behind one interface. The only `unsafe` code is here.
//!
//! A [`Family`] is a program and its descendants. It is started, waited for, measured while it
//! runs, and killed, which gives its final usage.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(unix, not(target_os = "linux")))]
mod other_unix;
mod paths;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use self::native::{
    Family, catch_interrupts, command_line, die_of_interrupt, is_interrupted, link, spawn,
};
pub use self::paths::{executable_name, locate};
#[cfg(unix)]
use self::unix as native;
#[cfg(windows)]
use self::windows as native;

/// How a program ended, in the system's own code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exit(pub u32);

impl Exit {
    pub fn is_success(self) -> bool {
        self.0 == 0
    }
}
