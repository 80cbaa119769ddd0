//! Finds and runs a language's tools.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::game::{Limits, Size};
use crate::judge::program::Program;
use crate::judge::supervisor::Supervisor;
use crate::judge::system::locate;
use crate::judge::usage::Allowance;
use crate::judge::verdict::Verdict;

pub const FOR_A_TOOL: Allowance = Allowance {
    limits: Limits::new(30, 4096),
    idle: Duration::from_secs(30),
};

/// The first of these programs that is on the PATH.
pub fn find(names: &[&str], cure: &str) -> Result<PathBuf> {
    let found = names.iter().find_map(locate);
    let names = names.join(" or ");
    found.with_context(|| format!("the source needs {names}, which is not on the PATH; {cure}"))
}

/// What came of running a tool.
pub struct Transcript {
    pub verdict: Option<Verdict>,
    pub output: String,
    /// Both streams, after a line on how the tool ended if they do not tell.
    pub message: String,
}

pub fn run(
    tool: &Program,
    input: &[u8],
    limit: Allowance,
    stop: &AtomicBool,
) -> Result<Transcript> {
    let (mut supervisor, most) = (Supervisor::start(tool)?, Size::mebibytes(4));
    let (verdict, _) = supervisor.launch(input, limit, most, stop)?;
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    let output = text(supervisor.streams.output(most)?.unwrap_or_default());
    let said = text(supervisor.streams.errors()?) + &output;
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
