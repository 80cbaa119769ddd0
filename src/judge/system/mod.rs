//! All that differs by system, behind one interface. The only `unsafe` code is here.
//!
//! A [`ProcessTree`] is a program and its descendants. It is started, waited for, looked at while
//! it runs, and killed, which gives its final usage.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(unix, not(target_os = "linux")))]
mod other_unix;
mod paths;
mod shell;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use self::native::{
    ProcessTree, catch_interrupts, die_of_interrupt, is_interrupted, link, shells_stack, spawn,
    stack_within_reach,
};
pub use self::paths::{executable_name, locate};
pub use self::shell::{
    command_line, copy_line, folder_line, in_sequence, stack_line, with_variables,
};
#[cfg(unix)]
use self::unix as native;
#[cfg(windows)]
use self::windows as native;
