//! What a stress test is asked to do.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use num_bigint::BigUint;

use crate::cases::Plan;
use crate::game::{Game, Limits};
use crate::judge::{FileNames, command_line};

/// The most inputs that a search tries, unless it is given a number.
pub const MOST_RUNS: usize = 1000;

pub enum Subject {
    Source(PathBuf),
    Command(Vec<OsString>),
}

pub struct Options {
    pub subject: Subject,
    pub files: Option<FileNames>,
    pub limits: Limits,
    pub jobs: usize,
    pub seed: u64,
    pub max: BigUint,
    /// Without it, the clock may end the search.
    pub runs: Option<usize>,
    pub save: Option<PathBuf>,
    pub replay: Option<PathBuf>,
}

impl Options {
    pub fn plan(&self) -> Plan {
        Plan {
            seed: self.seed,
            max: self.max.clone(),
            size: self.runs.unwrap_or(MOST_RUNS),
        }
    }

    /// Whether the checked build may leave inputs out to save time. It may not if the user has
    /// asked for a number of runs, or for one file.
    pub fn may_skip_checks(&self) -> bool {
        self.runs.is_none() && !self.replays_one_file()
    }

    pub fn replays_one_file(&self) -> bool {
        self.replay.as_deref().is_some_and(|path| !path.is_dir())
    }

    /// The call that runs `input` under the same conditions, the tools' `variables` among them.
    pub fn replay_command<G: Game>(&self, input: &Path, variables: &[&str]) -> String {
        let Limits { time, memory } = self.limits;
        let time = (time != G::LIMITS.time).then(|| time.as_secs_f64().to_string());
        let memory = (memory != G::LIMITS.memory).then(|| memory.in_mebibytes().to_string());
        let files = (self.files.as_ref()).map(|names| format!("{},{}", names.input, names.output));

        // Only a Unix shell sets a variable for one call. Elsewhere the shell still has it.
        let setting = |name: &&str| Some(format!("{name}={}", env::var(name).ok()?).into());
        let settings = variables.iter().filter(|_| cfg!(unix)).filter_map(setting);
        let mut words: Vec<OsString> = settings.chain(env::args_os().take(1)).collect();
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
