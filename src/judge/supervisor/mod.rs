//! Launches a program through a second, small process of ours.
//!
//! That process is outside the terminal's reach, so Ctrl-Z neither stops its clock nor lifts its
//! limits. It holds next to no memory, which matters as a child inherits its parent's peak. And it
//! has one program at a time, so every process below it belongs to that run.

mod protocol;
mod streams;
mod watch;

use std::env;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

pub use self::protocol::Ending;
use self::protocol::{FLAG, Reply, Request};
use self::streams::Streams;
pub use self::streams::{read_part, scratch_folder};
pub use self::watch::{MAX_ERRORS, serve_if_asked};
use super::interrupt::{self, Interrupted};
use super::program::{Folder, Program};
use super::system;
use super::usage::{Allowance, Usage};
use crate::game::Size;

pub struct Supervisor<'a> {
    program: &'a Program,
    process: Child,
    /// Those of the last launch.
    pub streams: Streams<'a>,
    /// Outlives the process, whose current folder may be in it.
    _scratch: TempDir,
}

impl<'a> Supervisor<'a> {
    pub fn start(program: &'a Program) -> Result<Self> {
        let scratch = scratch_folder()?;
        let streams = Streams::new(scratch.path(), program)?;
        let mut command = Command::new(env::current_exe()?);
        command
            .arg(FLAG)
            .arg(program.stack.0.to_string())
            .args(streams.paths())
            .args(&program.words)
            .envs(program.variables.iter().cloned())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        if let Folder::Scratch(_) = program.folder {
            command.current_dir(streams.folder());
        }
        Ok(Self {
            program,
            process: system::spawn(&mut command).context("can't start a supervisor")?,
            streams,
            _scratch: scratch,
        })
    }

    /// Runs the program to its end. After an error, the supervisor is only fit to be dropped.
    pub fn launch(
        &mut self,
        input: &[u8],
        allowance: Allowance,
        max_output: Size,
        is_needless: impl Fn() -> bool,
    ) -> Result<(Ending, Usage)> {
        interrupt::check()?;
        self.streams.prepare(input)?;
        let request = Request {
            allowance,
            max_output,
        };
        let (Some(requests), Some(replies)) = (&mut self.process.stdin, &mut self.process.stdout)
        else {
            unreachable!("both are piped");
        };
        // If the supervisor has died, the missing reply tells.
        let _ = requests.write_all(request.encode().as_bytes());
        for line in BufReader::new(replies).lines().map_while(Result::ok) {
            interrupt::check()?;
            ensure!(!is_needless(), Interrupted);
            match Reply::decode(&line).context("the supervisor's reply makes no sense")? {
                Reply::Running => {}
                Reply::Ended(ending, usage) => return Ok((ending, usage)),
                Reply::CannotStart(cause) => bail!(cannot_start(&self.program.words[0], &cause)),
                Reply::Failed(cause) => bail!(cause),
            }
        }
        interrupt::check()?;
        bail!("the process that supervises the program was killed")
    }
}

impl Drop for Supervisor<'_> {
    /// Closed pipes tell the supervisor to kill what runs, and to end.
    fn drop(&mut self) {
        self.process.stdout = None;
        let _ = self.process.wait();
    }
}

fn cannot_start(program: &OsStr, cause: &str) -> String {
    let path = Path::new(program);
    let name = path.display();
    if path.components().count() == 1 && path.is_file() {
        format!("can't start {name} (for the file in this folder, write ./{name}): {cause}")
    } else {
        format!("can't start {name}: {cause}")
    }
}
