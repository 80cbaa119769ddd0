//! The supervisor's own side: it launches the program, and holds it to its allowance.

use std::env;
use std::fs::File;
use std::io::{self, Seek, stdout as replies};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::protocol::{FLAG, Paths, Reply, Request, Termination, send};
use crate::game::{Limits, Size};
use crate::judge::files::{cannot_write, file_size};
use crate::judge::interrupt;
use crate::judge::system::ProcessTree;
use crate::judge::usage::Usage;
use crate::judge::verdict::{Stream, Verdict};

const MAX_ERRORS: Size = Size::mebibytes(64);

/// Does a supervisor's work, if this process was started as one.
pub fn serve_if_asked() -> Option<ExitCode> {
    let mut words = env::args_os().skip(1);
    if words.next()? != FLAG {
        return None;
    }
    let stack = Size(words.next()?.to_str()?.parse().ok()?);
    let paths = Paths::from_words(&mut words)?;
    let mut command = Command::new(words.next()?);
    command.args(words);

    if let Err(error) = interrupt::deferred(|| serve(&mut command, &paths, stack)) {
        let _ = send(&Reply::Failed(format!("{error:#}")), replies());
    }
    Some(ExitCode::SUCCESS)
}

fn serve(command: &mut Command, paths: &Paths, stack: Size) -> Result<()> {
    let mut tree = ProcessTree::new(command, stack).context("can't prepare to run a program")?;
    for line in io::stdin().lines() {
        let request = serde_json::from_str(&line?).context("the request makes no sense")?;
        let termination = launch(&mut tree, command, &request, paths)?;
        send(&Reply::Ended(termination), replies())?;
    }
    Ok(())
}

fn launch(
    tree: &mut ProcessTree,
    command: &mut Command,
    request: &Request,
    paths: &Paths,
) -> Result<Termination> {
    // The program's copy shares its position with ours, which so tells whether it has read.
    let mut stdin = File::open(&paths.stdin).with_context(cannot_write)?;
    command
        .stdin(stdin.try_clone()?)
        .stdout(File::create_new(&paths.stdout).with_context(cannot_write)?)
        .stderr(File::create_new(&paths.stderr).with_context(cannot_write)?);
    let started = tree.start(command);
    // Closes our copies, as Windows keeps a file until its last handle goes.
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    started.with_context(|| format!("can't start {}", command.get_program().display()))?;
    let mut usage = Usage::default();
    let verdict = watch(tree, request, paths, &mut usage);
    // The program is killed even if watching it failed.
    let usage = usage.max(tree.kill());
    Ok(Termination {
        verdict: verdict?,
        usage,
        has_read_stdin: stdin.stream_position()? > 0,
    })
}

fn watch(
    tree: &mut ProcessTree,
    request: &Request,
    paths: &Paths,
    usage: &mut Usage,
) -> Result<Option<Verdict>> {
    let limits = request.allowance.limits;
    let start = Instant::now();
    let mut last_seen_awake = Duration::ZERO;
    loop {
        let pause = pause(limits, usage.wall - last_seen_awake);
        let exit = tree.wait(pause)?;
        let before = *usage;
        usage.wall = start.elapsed();

        if let Some(excess) = excess_output(paths, request.max_output) {
            return Ok(Some(excess));
        }
        if let Some(exit) = exit {
            return Ok((exit.0 != 0).then_some(Verdict::RuntimeError(exit)));
        }
        let look = tree.look(limits.memory);
        *usage = usage.max(look.usage);
        let is_asleep = usage.cpu == before.cpu && !look.is_runnable;
        if is_asleep {
            // A look that comes late, on a busy machine, says little about the time before it.
            usage.asleep += (usage.wall - before.wall).min(2 * pause);
        }
        if !is_asleep || usage.memory > before.memory {
            last_seen_awake = usage.wall;
        }
        if let Some(excess) = request.allowance.excess(usage) {
            return Ok(Some(excess));
        }
        interrupt::check()?;
        send(&Reply::Running, replies())?;
    }
}

fn excess_output(paths: &Paths, max_output: Size) -> Option<Verdict> {
    for (stream, path, limit) in [
        (Stream::Output, Some(&paths.stdout), max_output),
        (Stream::File, paths.output_file.as_ref(), max_output),
        (Stream::Errors, Some(&paths.stderr), MAX_ERRORS),
    ] {
        if path.is_some_and(|path| file_size(path) > limit) {
            return Some(Verdict::OutputLimit(stream, limit));
        }
    }
    None
}

/// The time until the next look. A program can touch some 10 MiB in a millisecond, so a small
/// memory limit needs frequent looks, unless the program has been asleep for a while.
fn pause(limits: Limits, asleep_for: Duration) -> Duration {
    let for_memory = Duration::from_micros(40 * limits.memory.in_mebibytes());
    let longest = (limits.time / 20).clamp(Duration::from_millis(10), Duration::from_millis(50));
    let shortest = Duration::from_micros(500);
    for_memory.max(asleep_for / 8).clamp(shortest, longest)
}
