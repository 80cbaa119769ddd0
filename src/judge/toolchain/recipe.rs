//! What a language makes of a source.

use std::ffi::OsString;

use crate::game::Size;

/// Sanitizers make frames several times as large.
pub const CHECKED_STACK: Size = Size::mebibytes(1024);

pub struct Recipe {
    /// One line for the report.
    pub how: String,
    /// The commands that start the two builds.
    pub plain: Vec<OsString>,
    pub checked: Option<Vec<OsString>>,
    pub checks: Option<Checks>,
}

impl Recipe {
    pub fn new(how: String, plain: Vec<OsString>) -> Self {
        Self {
            how,
            plain,
            checked: None,
            checks: None,
        }
    }
}

/// What the checked build has.
#[derive(Clone, Copy, PartialEq)]
pub enum Checks {
    Sanitizers,
    /// UndefinedBehaviorSanitizer without its library: a fault crashes, and tells no line.
    Traps,
    /// Those of the standard library alone.
    Assertions,
    /// No checked build would compile.
    Nothing,
}
