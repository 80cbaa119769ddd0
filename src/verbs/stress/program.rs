//! Runs the user's program once, within limits.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result};

use super::interrupt::Interrupt;
use super::streams::{FileNames, Flood, Streams};
use super::system::Reaper;

#[derive(Clone, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded(Flood),
}

#[derive(Clone)]
pub struct Run {
    pub ending: Ending,
    pub elapsed: Duration,
    /// None if the program did not write its output file.
    pub output: Option<Vec<u8>>,
    pub end_of_errors: Vec<u8>,
}

pub struct Program {
    words: Vec<OsString>,
    files: Option<FileNames>,
    interrupt: Interrupt,
    reaper: Reaper,
}

impl Program {
    pub fn new(words: &[OsString], files: Option<FileNames>, interrupt: Interrupt) -> Self {
        let words = match &files {
            Some(names) => anchor(words, names),
            None => words.to_vec(),
        };
        Self {
            words,
            files,
            interrupt,
            reaper: Reaper::new(),
        }
    }

    pub fn run(&mut self, input: &[u8], limit: Duration) -> Result<Run> {
        self.interrupt.check()?;
        let mut command = Command::new(&self.words[0]);
        self.reaper.prepare(command.args(&self.words[1..]));
        let streams =
            Streams::attach(&mut command, input, self.files.as_ref()).with_context(|| {
                format!(
                    "can't write temporary files in {}",
                    env::temp_dir().display()
                )
            })?;

        let mut child = command
            .spawn()
            .with_context(|| cannot_start(&self.words[0]))?;
        let start = Instant::now();
        let ending = self.watch(&mut child, &streams, start, limit);
        let elapsed = start.elapsed();
        self.reaper.kill_all(&mut child);

        Ok(Run {
            ending: ending?,
            elapsed,
            output: streams
                .output()
                .context("can't read the program's output")?,
            end_of_errors: streams.end_of_errors()?,
        })
    }

    fn watch(
        &self,
        child: &mut Child,
        streams: &Streams,
        start: Instant,
        limit: Duration,
    ) -> Result<Ending> {
        loop {
            // The clock is read first, so that a stall of our own never times a program out.
            let elapsed = start.elapsed();
            let status = child.try_wait()?;
            self.interrupt.check()?;
            let timed_out = (elapsed > limit).then_some(Ending::TimedOut);
            let flooded = streams.flood()?.map(Ending::Flooded);
            if let Some(ending) = flooded.or(status.map(Ending::Exited)).or(timed_out) {
                return Ok(ending);
            }
            thread::sleep(
                (elapsed / 32).clamp(Duration::from_micros(50), Duration::from_millis(2)),
            );
        }
    }
}

/// Makes the words that name the user's files absolute, to be found from a scratch folder.
fn anchor(words: &[OsString], names: &FileNames) -> Vec<OsString> {
    let anchor_one = |(index, word): (usize, &OsString)| {
        let path = Path::new(word);
        let bare = path.strip_prefix(".").unwrap_or(path);
        let is_scratch = bare == Path::new(&names.input) || bare == Path::new(&names.output);
        let is_looked_up = index == 0 && path.components().count() == 1;
        match path::absolute(path) {
            Ok(absolute) if path.exists() && !is_scratch && !is_looked_up => absolute.into(),
            _ => word.clone(),
        }
    };
    words.iter().enumerate().map(anchor_one).collect()
}

fn cannot_start(program: &OsStr) -> String {
    let path = Path::new(program);
    let name = path.display();
    if path.components().count() == 1 && path.is_file() {
        format!("can't start {name} (for the file in this folder, write ./{name})")
    } else {
        format!("can't start {name}")
    }
}
