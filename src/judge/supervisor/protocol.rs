//! What passes between us and a supervisor, as lines of JSON. Both sides are the same binary.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::game::Size;
use crate::judge::usage::{Allowance, Usage};
use crate::judge::verdict::Verdict;

/// Opens a supervisor's arguments. The stack size, the streams' paths and the command follow.
pub const FLAG: &str = "--internal-supervisor";

/// The files of every launch.
pub struct Paths {
    pub stdin: PathBuf,
    pub stdout: PathBuf,
    pub stderr: PathBuf,
    pub output_file: Option<PathBuf>,
}

impl Paths {
    /// An empty word stands for no file.
    pub fn words(&self) -> [&Path; 4] {
        let output_file = self.output_file.as_deref().unwrap_or(Path::new(""));
        [&self.stdin, &self.stdout, &self.stderr, output_file]
    }

    pub fn from_words(words: &mut impl Iterator<Item = OsString>) -> Option<Self> {
        Some(Self {
            stdin: words.next()?.into(),
            stdout: words.next()?.into(),
            stderr: words.next()?.into(),
            output_file: words
                .next()
                .filter(|word| !word.is_empty())
                .map(PathBuf::from),
        })
    }
}

/// Asks for one launch.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub allowance: Allowance,
    pub max_output: Size,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// Comes many times a second. So we can look for Ctrl-C while we wait, and the supervisor
    /// learns when nobody listens any more.
    Running,
    Ended(Termination),
    Failed(String),
}

#[derive(Serialize, Deserialize)]
pub struct Termination {
    /// None if the program ended by itself, with status 0.
    pub verdict: Option<Verdict>,
    pub usage: Usage,
    pub has_read_stdin: bool,
}

pub fn send(message: &impl Serialize, mut pipe: impl Write) -> io::Result<()> {
    let line = serde_json::to_string(message)? + "\n";
    pipe.write_all(line.as_bytes())
}
