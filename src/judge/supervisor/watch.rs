//! The supervisor's own side: it launches the program, and holds it to its allowance.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::protocol::{Ending, FLAG, Reply, Request};
use super::streams::{cannot_write, file_size};
use crate::game::Size;
use crate::judge::interrupt;
use crate::judge::system::ProcessTree;
use crate::judge::usage::{Excess, Usage};

pub const MAX_ERRORS: Size = Size::mebibytes(64);
/// A longer gap between two looks means that we were stopped, or that the machine slept.
const LONGEST_GAP: Duration = Duration::from_millis(200);

/// Does a supervisor's work, if this process was started as one.
pub fn serve_if_asked() -> Option<ExitCode> {
    let mut words = env::args_os().skip(1);
    words.next().filter(|word| word == FLAG)?;
    let stack = Size(words.next()?.to_str()?.parse().ok()?);
    let paths = [words.next()?, words.next()?, words.next()?, words.next()?];
    let mut command = Command::new(words.next()?);
    command.args(words);

    if let Err(error) = interrupt::deferred(|| serve(&mut command, &paths, stack)) {
        let _ = send(&Reply::Failed(format!("{error:#}")));
    }
    Some(ExitCode::SUCCESS)
}

fn serve(command: &mut Command, paths: &[OsString; 4], stack: Size) -> Result<()> {
    let mut tree = ProcessTree::new(command, stack).context("can't prepare to run a program")?;
    let [stdin, stdout, stderr, _] = paths;
    for line in io::stdin().lines() {
        let request = Request::decode(&line?).context("the request makes no sense")?;
        command
            .stdin(File::open(stdin).with_context(cannot_write)?)
            .stdout(File::create_new(stdout).with_context(cannot_write)?)
            .stderr(File::create_new(stderr).with_context(cannot_write)?);
        let started = tree.start(command);
        // Closes our copies, as Windows keeps a file until its last handle goes.
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        if let Err(error) = started {
            send(&Reply::CannotStart(error.to_string()))?;
            continue;
        }
        let mut usage = Usage::default();
        let ending = watch(&mut tree, &request, paths, &mut usage);
        let usage = usage.max(tree.kill());
        send(&Reply::Ended(ending?, usage))?;
    }
    Ok(())
}

fn watch(
    tree: &mut ProcessTree,
    request: &Request,
    [_, stdout, stderr, output_file]: &[OsString; 4],
    usage: &mut Usage,
) -> Result<Ending> {
    // A program can touch some 10 MiB in a millisecond, and must not get far past its limit.
    let pause = (request.allowance.limits.memory.in_mebibytes() * 40).clamp(500, 10_000);
    let mut last_look = Instant::now();
    loop {
        let exit = tree.wait(Duration::from_micros(pause))?;
        let now = Instant::now();
        usage.wall += (now - last_look).min(LONGEST_GAP);
        last_look = now;

        if file_size(stdout).max(file_size(output_file)) > request.max_output {
            return Ok(Ending::Stopped(Excess::Output));
        } else if file_size(stderr) > MAX_ERRORS {
            return Ok(Ending::Stopped(Excess::Errors));
        } else if let Some(exit) = exit {
            return Ok(Ending::Exited(exit));
        }
        *usage = usage.max(tree.measure());
        if let Some(excess) = request.allowance.excess(usage, || tree.is_runnable()) {
            return Ok(Ending::Stopped(excess));
        }
        interrupt::check()?;
        send(&Reply::Running)?;
    }
}

fn send(reply: &Reply) -> io::Result<()> {
    io::stdout().write_all(reply.encode().as_bytes())
}
