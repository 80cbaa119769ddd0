//! Makes a source's builds, under the first standard that accepts it.

mod checked;
mod known;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, ScopedJoinHandle};

use anyhow::{Context, Result, bail, ensure};
use derive_more::Constructor;
use tempfile::TempDir;

use self::checked::Checked;
use super::language::{BuildSpec, Executable, Language, Purpose, Standard};
use super::refusal::{CompileError, Misfit};
use super::source::SourceFile;
use super::tools::{BrokenTools, NEVER};
use crate::cases::Solved;
use crate::game::Size;
use crate::judge::channel::Channel;
use crate::judge::files::{cannot_write, ensure_room};

/// A large source may fill a disk that still has room for the known program.
const ROOM_TO_COMPILE: Size = Size::mebibytes(16);
/// Sanitizers make frames several times as large.
const CHECKED_STACK: Size = Size::mebibytes(1024);

/// One way to build a source.
#[derive(Clone, Copy, Constructor)]
struct Variant {
    standard: Standard,
    purpose: Purpose,
}

/// The error is the compiler's refusal of a source, which another variant may not meet.
type Compiled = Result<Executable, CompileError>;

pub struct Builder {
    pub language: &'static Language,
    pub source: SourceFile,
    pub memory: Size,
    /// The game's smallest input, on which the checked build is tried out.
    pub smallest: Solved,
    /// How the checked build gets that input.
    pub channel: Channel,
    /// Holds the files of every build.
    pub scratch: TempDir,
}

impl Builder {
    /// Gives the judge's build and the checked one, or a [`CompileError`] if the source is at
    /// fault.
    pub fn build(&self, standards: &[Standard]) -> Result<(Executable, Checked)> {
        let (&usual, others) = standards.split_first().expect("a language has a standard");
        let (judge, checked) = side_by_side(
            || self.compile(Variant::new(usual, Purpose::Judge), &NEVER),
            |stop| self.best_checked(usual, stop),
        );
        match judge? {
            Ok(judge) => Ok((judge, checked?)),
            Err(refusal) if refusal.was_stopped => self.build_after(refusal, usual, &[]),
            Err(refusal) => self.build_after(refusal, usual, others),
        }
    }

    /// Goes on from a `refusal` under the `usual` standard.
    fn build_after(
        &self,
        mut refusal: CompileError,
        usual: Standard,
        others: &[Standard],
    ) -> Result<(Executable, Checked)> {
        let wrong_standard = self.language.wrong_standard;
        if !others.is_empty() && wrong_standard.is_some_and(|words| refusal.message.contains(words))
        {
            return self.build(others);
        }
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
            if !refusal.was_stopped {
                refusal.misfit = self.misfit(usual)?;
            }
            bail!(refusal);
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
            let mut tries = Vec::new();
            for &standard in standards {
                let variant = Variant::new(standard, Purpose::SecondChance);
                tries.push(scope.spawn(move || self.compile(variant, stop)));
            }
            let first = first_accepted(tries);
            stop.store(true, Ordering::Relaxed);
            first
        })
    }

    fn misfit(&self, standard: Standard) -> Result<Option<Misfit>> {
        if self.source.is_utf16() {
            return Ok(Some(Misfit::Utf16));
        }
        let folder = self.new_folder()?;
        let variant = Variant::new(standard, Purpose::SecondChance);
        let spec = self.spec(&self.source, variant, &folder, &NEVER);
        Ok((self.language.misfit)(&spec))
    }

    fn compile(&self, variant: Variant, stop: &AtomicBool) -> Result<Compiled> {
        self.compile_file(&self.source, variant, stop)
    }

    fn compile_file(
        &self,
        source: &SourceFile,
        variant: Variant,
        stop: &AtomicBool,
    ) -> Result<Compiled> {
        let folder = self.new_folder()?;
        let spec = self.spec(source, variant, &folder, stop);
        match (self.language.compile)(&spec) {
            Ok(built) => Ok(Ok(built)),
            Err(error) => {
                let refusal: CompileError = error.downcast()?;
                Ok(Err(refusal))
            }
        }
    }

    fn spec<'a>(
        &self,
        source: &'a SourceFile,
        variant: Variant,
        folder: &'a Path,
        stop: &'a AtomicBool,
    ) -> BuildSpec<'a> {
        let judges_stack = self.memory.as_stack();
        let stack = match variant.purpose.checks() {
            None => judges_stack,
            Some(_) => judges_stack.max(CHECKED_STACK),
        };
        BuildSpec {
            source,
            standard: variant.standard,
            purpose: variant.purpose,
            variables: &self.language.variables,
            memory: self.memory,
            stack,
            folder,
            stop,
        }
    }

    fn new_folder(&self) -> Result<PathBuf> {
        let folder = TempDir::new_in(&self.scratch).with_context(cannot_write)?;
        Ok(folder.keep())
    }
}

fn first_accepted(tries: Vec<ScopedJoinHandle<Result<Compiled>>>) -> Result<Option<Executable>> {
    for compiling in tries {
        if let Ok(built) = compiling.join().expect("no panic")? {
            return Ok(Some(built));
        }
    }
    Ok(None)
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
        if !matches!(main, Ok(Ok(_))) {
            stop.store(true, Ordering::Relaxed);
        }
        (main, extra.join().expect("no panic"))
    })
}
