//! Makes a source's builds, under the first standard that accepts it.

mod appeal;
mod checked;
mod known;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use anyhow::{Context, Result, bail};
use derive_more::Constructor;
use tempfile::TempDir;

use self::appeal::Appeal;
use self::checked::Checked;
use super::language::{BuildSpec, Executable, Language, Purpose, Standard};
use super::refusal::CompileError;
use super::source::SourceFile;
use super::tools::NEVER;
use crate::cases::Solved;
use crate::game::Size;
use crate::judge::channel::Channel;
use crate::judge::files::cannot_write;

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
        let (&usual, later) = standards.split_first().expect("a language has a standard");
        let (judge, checked) = side_by_side(
            || self.compile(Variant::new(usual, Purpose::Judge), &NEVER),
            |stop| self.best_checked(usual, stop),
        );
        let mut refusal = match judge? {
            Ok(judge) => return Ok((judge, checked?)),
            Err(refusal) => refusal,
        };
        match self.appeal(&refusal, usual, later)? {
            Appeal::Granted(mut judge) => {
                note_the_fallback(&mut judge, usual);
                let checked = self.best_checked(judge.standard, &NEVER)?;
                Ok((*judge, checked))
            }
            Appeal::WrongStandard => self.build(later),
            Appeal::Dismissed(misfit) => {
                refusal.misfit = misfit;
                bail!(refusal)
            }
        }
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
        &'a self,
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
            users_source: &self.source,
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

/// A judge may offer only the standard that has `refused` the source.
fn note_the_fallback(built: &mut Executable, refused: Standard) {
    let refused = refused.name;
    let used = built.standard.name;
    if used != refused && !built.has_the_users_standard {
        let note =
            format!("The compiler refuses this source as {refused}, so it was built as {used}.");
        built.caveats.insert(0, note);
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
        if !matches!(main, Ok(Ok(_))) {
            stop.store(true, Ordering::Relaxed);
        }
        (main, extra.join().expect("no panic"))
    })
}
