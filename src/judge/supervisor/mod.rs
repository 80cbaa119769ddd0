//! Launches a program through a second, small process of ours.
//!
//! That process is outside the terminal's reach, so Ctrl-Z neither stops its clock nor lifts its
//! limits. It holds next to no memory, which matters as a child inherits its parent's peak. And it
//! has one program at a time, so every process below it belongs to that run.

mod protocol;
mod streams;
mod watch;

use std::env;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

pub use self::protocol::Termination;
use self::protocol::{FLAG, Reply, Request, send};
use self::streams::Streams;
pub use self::watch::serve_if_asked;
use super::channel::Channel;
use super::files::scratch_folder;
use super::interrupt;
use super::program::{Folder, Program};
use super::runner::Stack;
use super::system;
use super::usage::Allowance;
use crate::game::Size;

pub struct Supervisor<'a> {
    process: Child,
    /// The input and the output of the latest launch.
    pub streams: Streams<'a>,
    /// It is dropped after the process has ended, as it may hold that process's current folder.
    _scratch: TempDir,
}

impl<'a> Supervisor<'a> {
    pub fn start(program: &'a Program, channel: Channel, stack: Stack) -> Result<Self> {
        let scratch = scratch_folder()?;
        let streams = Streams::new(scratch.path(), program, channel)?;
        let mut command = Command::new(env::current_exe()?);
        command
            .arg(FLAG)
            .arg(program.stack_size(stack).0.to_string())
            .args(streams.paths.words())
            .args(&program.words)
            .envs(program.variables.iter().cloned())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        for name in &program.hidden_variables {
            command.env_remove(name);
        }
        if let Folder::Scratch(_) = program.folder {
            command.current_dir(streams.folder());
        }
        Ok(Self {
            process: system::spawn(&mut command).context("can't start a supervisor")?,
            streams,
            _scratch: scratch,
        })
    }

    /// Runs the program to its end, unless `stop` is set meanwhile. After an error, the supervisor
    /// is only fit to be dropped.
    pub fn launch(
        &mut self,
        input: &[u8],
        allowance: Allowance,
        max_output: Size,
        stop: &AtomicBool,
    ) -> Result<Termination> {
        interrupt::check()?;
        self.streams.prepare(input)?;
        let requests = self.process.stdin.as_mut().expect("it is piped");
        let replies = self.process.stdout.as_mut().expect("it is piped");
        let request = Request {
            allowance,
            max_output,
        };
        // If the supervisor has died, the missing reply tells.
        let _ = send(&request, requests);
        for line in BufReader::new(replies).lines().map_while(Result::ok) {
            interrupt::check()?;
            ensure!(!stop.load(Ordering::Relaxed), "the run was cancelled");
            match serde_json::from_str(&line).context("the supervisor's reply makes no sense")? {
                Reply::Running => {}
                Reply::Ended(termination) => return Ok(termination),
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
