//! Finds and runs a language's tools.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result};
use derive_more::Display;

use super::variables::Variables;
use crate::game::{Limits, Size};
use crate::judge::channel::Channel;
use crate::judge::program::Program;
use crate::judge::runner::Stack;
use crate::judge::supervisor::Supervisor;
use crate::judge::system::locate;
use crate::judge::usage::Allowance;
use crate::judge::verdict::Verdict;
use crate::text::escape;

pub const FOR_A_TOOL: Allowance = Allowance {
    limits: Limits::new(30, 4096),
    idle: Duration::from_secs(30),
};

const MAX_OUTPUT: Size = Size::mebibytes(4);

/// For a tool that nothing will stop early.
pub static NEVER: AtomicBool = AtomicBool::new(false);

/// The tools fail on the known program too, so the user's program is not to blame.
#[derive(Debug, Display)]
#[display(
    "the tools of `{command}` fail even on a tiny program that is known to be right:{said}{hint}"
)]
pub struct BrokenTools {
    command: String,
    said: String,
    hint: String,
}

impl BrokenTools {
    pub fn new(command: &str, message: &str, variables: &Variables) -> Self {
        let indent = |line: &str| format!("\n  {}", escape(line.as_bytes(), 200));
        Self {
            command: command.into(),
            said: message.trim().lines().take(12).map(indent).collect(),
            hint: variables.hint_for_broken_tools(),
        }
    }
}

/// The first of these programs that is on the PATH.
pub fn find(names: &[&str], cure: &str) -> Result<PathBuf> {
    let found = names.iter().find_map(locate);
    let names = names.join(" or ");
    found.with_context(|| format!("the source needs {names}, which is not on the PATH; {cure}"))
}

/// The folders that a variable lists. A program starts in a scratch folder, so they are absolute.
pub fn folders_in(variable: &str) -> Result<Vec<PathBuf>> {
    let list = env::var_os(variable).unwrap_or_default();
    if list.is_empty() {
        return Ok(Vec::new());
    }
    let here = env::current_dir()?;
    let folders = env::split_paths(&list).map(|path| here.join(path));
    Ok(folders.collect())
}

/// A list of folders: the `first`, and then those of a variable.
pub fn search_path(first: &Path, variable: &str) -> Result<OsString> {
    let mut list = OsString::from(first);
    let others = folders_in(variable)?;
    if !others.is_empty() {
        list.push(if cfg!(windows) { ";" } else { ":" });
        list.push(env::join_paths(others)?);
    }
    Ok(list)
}

/// Whether an entry of a list of folders leads to this one. An empty entry means the current folder.
pub fn is_same_folder(entry: &Path, folder: &Path) -> bool {
    same_file::is_same_file(Path::new(".").join(entry), folder).unwrap_or(false)
}

/// Turns flags into a command's words.
pub fn words<'a>(flags: &'a [&str]) -> impl Iterator<Item = OsString> + 'a {
    let words = flags.iter().flat_map(|flags| flags.split_whitespace());
    words.map(OsString::from)
}

/// What came of running a tool.
pub struct Transcript {
    pub verdict: Option<Verdict>,
    pub output: String,
    /// Standard error and standard output. If those do not tell how the tool ended, this does.
    pub message: String,
}

impl Transcript {
    pub fn answers(&self, right: &[u8]) -> bool {
        self.verdict.is_none() && self.output.trim().as_bytes() == right.trim_ascii()
    }
}

pub fn run(
    tool: &Program,
    input: &[u8],
    limit: Allowance,
    stop: &AtomicBool,
) -> Result<Transcript> {
    run_on(Channel::Streams, tool, input, limit, stop)
}

pub fn run_on(
    channel: Channel,
    tool: &Program,
    input: &[u8],
    limit: Allowance,
    stop: &AtomicBool,
) -> Result<Transcript> {
    let mut supervisor = Supervisor::start(tool, channel, Stack::Judges)?;
    let verdict = supervisor.launch(input, limit, MAX_OUTPUT, stop)?.verdict;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let output = text(supervisor.streams.output(MAX_OUTPUT)?.bytes());
    let said = text(&supervisor.streams.errors()?) + &output;
    let message = match verdict {
        Some(limit) if limit.is_a_limit() => format!("It was stopped at its {limit}.\n{said}"),
        Some(Verdict::RuntimeError(exit)) if said.trim().is_empty() => format!("It gave {exit}."),
        _ => said,
    };
    Ok(Transcript {
        verdict,
        output,
        message,
    })
}
