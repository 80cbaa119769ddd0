//! Makes a source's builds, under the first standard that accepts it.

mod checked;
mod known;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use self::checked::Checked;
use super::language::Purpose::{self, Judge, SecondChance};
use super::language::{BuildSpec, CompileError, Executable, Language, Standard};
use super::source::SourceFile;
use super::tools::{BrokenTools, NEVER};
use crate::cases::Solved;
use crate::game::Size;
use crate::judge::files::{cannot_write, ensure_room};
use crate::judge::program::Channel;

/// A large source may fill a disk that still has room for the known program.
const ROOM_TO_COMPILE: Size = Size::mebibytes(16);
/// Sanitizers make frames several times as large.
const CHECKED_STACK: Size = Size::mebibytes(1024);

const UTF_16: &str =
    "The source is saved as UTF-16, which compilers do not read. Save it as UTF-8.";

/// A standard, and what the build is for.
type Variant = (Standard, Purpose);
/// The error is the compiler's refusal of a source, which another variant may not meet.
type Compiled = Result<Executable, CompileError>;

pub struct Builder {
    pub language: &'static Language,
    pub source: SourceFile,
    pub channel: Channel,
    pub memory: Size,
    /// The game's smallest input, on which the checked build is tried out.
    pub smallest: Solved,
    /// Holds the files of every build.
    pub scratch: TempDir,
}

impl Builder {
    /// Gives the judge's build and the checked one, or a [`CompileError`] if the source is at
    /// fault.
    pub fn build(&self, standards: &[Standard]) -> Result<(Executable, Checked)> {
        let (&usual, others) = standards.split_first().expect("a language has a standard");
        let (judge, checked) = side_by_side(
            || self.compile((usual, Judge), &NEVER),
            |stop| self.best_checked(usual, stop),
        );
        let refusal = match judge? {
            Ok(judge) => return Ok((judge, checked?)),
            Err(refusal) => refusal,
        };

        let others = if refusal.was_stopped { &[] } else { others };
        let try_the_machine = || {
            ensure_room(Size::default(), ROOM_TO_COMPILE)?;
            self.compile_known_after(&refusal, usual)
        };
        let (known, judge) = side_by_side(try_the_machine, |stop| self.second_chance(others, stop));
        if let Err(CompileError { message, .. }) = known? {
            let broken = BrokenTools::new(&refusal.command, &message);
            ensure!(!others.is_empty(), broken);
            // Perhaps the compiler is older than this standard.
            return self.build(others);
        }
        let Some(judge) = judge? else {
            let cause = match self.source.bytes[..] {
                [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..] | [_, 0, ..] => Some(UTF_16),
                _ => (self.language.misfit)(&self.source),
            };
            bail!(CompileError { cause, ..refusal })
        };
        let checked = self.best_checked(judge.standard, &NEVER)?;
        Ok((judge, checked))
    }

    /// Tries all the standards at once, so that a real compile error is not slow to come. The
    /// first in the list that accepts the source wins, and the later ones are stopped.
    fn second_chance(
        &self,
        standards: &[Standard],
        stop: &AtomicBool,
    ) -> Result<Option<Executable>> {
        thread::scope(|scope| {
            let start =
                |&standard| scope.spawn(move || self.compile((standard, SecondChance), stop));
            let started: Vec<_> = standards.iter().map(start).collect();
            let ended = started.into_iter().map(|it| it.join().expect("no panic"));
            let mut ended = ended.map(|compiled| compiled.map(Result::ok));
            let first = ended.find_map(Result::transpose);
            stop.store(true, Ordering::Relaxed);
            first.transpose()
        })
    }

    fn compile(&self, variant: Variant, stop: &AtomicBool) -> Result<Compiled> {
        self.compile_file(&self.source, self.channel.clone(), variant, stop)
    }

    fn compile_file(
        &self,
        source: &SourceFile,
        channel: Channel,
        (standard, purpose): Variant,
        stop: &AtomicBool,
    ) -> Result<Compiled> {
        let stack = match purpose {
            Judge | SecondChance => self.memory.as_stack(),
            _ => self.memory.as_stack().max(CHECKED_STACK),
        };
        let compiled = (self.language.compile)(&BuildSpec {
            source,
            standard,
            purpose,
            channel,
            memory: self.memory,
            stack,
            folder: &self.new_folder()?,
            stop,
        });
        compiled.map(Ok).or_else(|error| error.downcast().map(Err))
    }

    fn new_folder(&self) -> Result<PathBuf> {
        let folder = TempDir::new_in(&self.scratch).with_context(cannot_write)?;
        Ok(folder.keep())
    }
}

/// Runs both at once. If `main` builds nothing, `extra` is of no use, and is told to stop.
fn side_by_side<T: Send>(
    main: impl FnOnce() -> Result<Compiled>,
    extra: impl FnOnce(&AtomicBool) -> T + Send,
) -> (Result<Compiled>, T) {
    let stop = AtomicBool::new(false);
    thread::scope(|scope| {
        let extra = scope.spawn(|| extra(&stop));
        let main = main();
        stop.fetch_or(!matches!(main, Ok(Ok(_))), Ordering::Relaxed);
        (main, extra.join().expect("no panic"))
    })
}
