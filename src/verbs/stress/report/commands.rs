//! The commands in a report. Each does the same when it is pasted as it did for us.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Report;
use crate::game::Game;
use crate::judge::{command_line, with_variables};
use crate::verbs::stress::options::Subject;

impl Report<'_> {
    /// How a source was built and started, and what the commands leave out.
    pub(super) fn builds(&self, with_the_checked: bool) -> Vec<String> {
        let Some(log) = &self.setup.build_log else {
            return Vec::new();
        };
        let mut lines = labelled("Built:", &log.judge_command);
        lines.extend(log.caveats.clone());
        if self.findings.needs_the_judges_stack
            && let Some(command) = self.setup.stack_command()
        {
            lines.push(format!(
                "It crashes with this shell's stack. For a judge's, first run `{command}`."
            ));
        }
        if with_the_checked && let Some(command) = &log.checked_command {
            lines.extend(labelled("Checked build:", command));
        }
        lines
    }

    /// The call that runs `input` under the same conditions, the tools' variables among them.
    pub(super) fn replay_command<G: Game>(&self, input: &Path) -> String {
        let mut words: Vec<OsString> = env::args_os().take(1).collect();
        words.extend([G::NAME, "stress", "--replay"].map(OsString::from));
        words.push(unlike_an_option(input).into());
        words.extend(self.flags::<G>().into_iter().map(OsString::from));
        match &self.options.subject {
            Subject::Source(path) => words.push(path.into()),
            Subject::Command(command) => {
                words.push("--".into());
                words.extend(command.iter().cloned());
            }
        }
        let line = command_line(&words);
        match &self.setup.build_log {
            Some(log) => with_variables(&log.settings, line),
            None => line,
        }
    }

    /// The flags of this call that may decide a verdict.
    fn flags<G: Game>(&self) -> Vec<String> {
        let limits = self.options.limits;
        let mut flags = Vec::new();
        if limits.time != G::LIMITS.time {
            flags.push("--time-limit".into());
            flags.push(limits.time.as_secs_f64().to_string());
        }
        if limits.memory != G::LIMITS.memory {
            flags.push("--memory-limit".into());
            flags.push(limits.memory.in_mebibytes().to_string());
        }
        if let Some(names) = self.findings.files_that_matter()
            && (self.options.files.is_some() || self.findings.may_pass_on_the_streams())
        {
            flags.push("--files".into());
            flags.push(format!("{},{}", names.input, names.output));
        }
        flags
    }
}

/// A command may have several lines, which then stand below each other.
pub fn labelled(label: &str, command: &str) -> Vec<String> {
    let margin = " ".repeat(label.len());
    let mut lines = Vec::new();
    for line in command.split('\n') {
        let opening = if lines.is_empty() { label } else { &margin };
        lines.push(format!("{opening} {line}"));
    }
    lines
}

fn unlike_an_option(path: &Path) -> PathBuf {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        Path::new(".").join(path)
    } else {
        path.into()
    }
}
