//! What passes between us and a supervisor, as lines of JSON. Both sides are the same binary.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::game::Size;
use crate::judge::usage::{Allowance, Usage};
use crate::judge::verdict::Verdict;

/// Opens a supervisor's arguments. The stack size, the streams' paths and the command follow.
pub const FLAG: &str = "--internal-supervisor";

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
