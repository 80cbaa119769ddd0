//! What is fixed before the first run.

use std::time::Duration;

use crate::game::Limits;
use crate::judge::{BuildLog, FileNames};

pub struct Setup {
    pub limits: Limits,
    pub jobs: usize,
    /// The files that the user has named, or else those of the statement.
    pub judges_files: Option<FileNames>,
    /// Whether the user has named them, which rules the streams out.
    pub has_only_the_files: bool,
    pub has_an_adjustable_stack: bool,
    /// None for a command.
    pub build_log: Option<BuildLog>,
    pub time_to_prepare: Duration,
}

impl Setup {
    /// A source runs in scratch folders, so its runs share nothing. A command's may share files.
    pub fn is_source(&self) -> bool {
        self.build_log.is_some()
    }

    /// Empty for a command.
    pub fn source_text(&self) -> &str {
        self.build_log.as_ref().map_or("", |log| &log.source_text)
    }

    pub fn has_checked_build(&self) -> bool {
        let log = self.build_log.as_ref();
        log.is_some_and(|log| log.checked_command.is_some())
    }

    pub fn stack_command(&self) -> Option<&str> {
        self.build_log.as_ref()?.stack_command.as_deref()
    }
}
