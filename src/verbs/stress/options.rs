//! What a stress test is asked to do.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::plan::Plan;
use crate::game::{Game, Limits};
use crate::judge::{FileNames, command_line};

pub enum Subject {
    Source(PathBuf),
    Command(Vec<OsString>),
}

pub struct Options {
    pub subject: Subject,
    pub files: Option<FileNames>,
    pub limits: Limits,
    pub jobs: usize,
    pub plan: Plan,
    pub save: Option<PathBuf>,
    pub replay: Option<PathBuf>,
}

impl Options {
    /// The call that runs `input` under the same conditions.
    pub fn replay_command<G: Game>(&self, input: &Path) -> String {
        let Limits { time, memory } = self.limits;
        let time = (time != G::LIMITS.time).then(|| time.as_secs_f64().to_string());
        let memory = (memory != G::LIMITS.memory).then(|| memory.in_mebibytes().to_string());
        let files = (self.files.as_ref()).map(|names| format!("{},{}", names.input, names.output));

        let mut words: Vec<OsString> = env::args_os().take(1).collect();
        words.extend([G::NAME, "stress", "--replay"].map(Into::into));
        // A path that opens with a dash would be taken for an option.
        let is_dashed = input.as_os_str().as_encoded_bytes().starts_with(b"-");
        let folder = Path::new(if is_dashed { "." } else { "" });
        words.push(folder.join(input).into());
        let flags = ["--time-limit", "--memory-limit", "--files"].into_iter();
        for (flag, value) in flags.zip([time, memory, files]) {
            words.extend(value.into_iter().flat_map(|it| [flag.into(), it.into()]));
        }
        match &self.subject {
            Subject::Source(path) => words.push(path.into()),
            Subject::Command(command) => words.extend([&["--".into()], &command[..]].concat()),
        }
        command_line(&words)
    }
}
