//! Makes a source's builds, and tells the source's failures from the machine's.
//!
//! It never asks a tool's messages whose fault a failure is. It puts the language's known program
//! through the same tools, and blames them if that fails too.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use tempfile::TempDir;

use super::language::Purpose::{self, Checked, Judge, SecondChance};
use super::language::{CompileError, Language, Order, Recipe, SourceFile};
use super::tools::{self, FOR_A_TOOL};
use crate::cases::Solved;
use crate::game::{Limits, Size};
use crate::judge::program::{Channel, Program};
use crate::judge::supervisor::{cannot_write, ensure_room};
use crate::judge::usage::Allowance;
use crate::text::escape;

/// A large source may fill a disk that still has room for the known program.
const ROOM_TO_COMPILE: Size = Size::mebibytes(16);
/// Sanitizers make frames several times as large.
const CHECKED_STACK: Size = Size::mebibytes(1024);
/// Short, as on some machines AddressSanitizer hangs at its start.
const TO_START_CHECKED: Allowance = Allowance {
    limits: Limits::new(1, 4096),
    idle: Duration::from_secs(2),
};

/// What every known program prints. It is also its input, which it ignores.
const KNOWN_ANSWER: &[u8] = b"2\n";

static NEVER: AtomicBool = AtomicBool::new(false);

/// A standard, and what the build is for.
type Variant = (&'static str, Purpose);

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

pub struct Executable {
    pub program: Program,
    pub recipe: Recipe,
    standard: &'static str,
}

/// The checked build, if one works, and the checks that do not work.
pub type Checks = (Option<Executable>, Option<&'static str>);

impl Builder {
    /// Gives the judge's build and the checked one, or a [`CompileError`] if the source is at
    /// fault.
    pub fn build(&self, standards: &[&'static str]) -> Result<(Executable, Checks)> {
        let (&usual, others) = standards.split_first().expect("a language has a standard");
        let (judge, checked) = side_by_side(
            || self.compile((usual, Judge), &NEVER),
            |stop| self.best_checked(usual, stop),
        );
        let refusal: CompileError = match judge {
            Ok(judge) => return Ok((judge, checked?)),
            Err(error) => error.downcast()?,
        };

        let others = if refusal.was_stopped { &[] } else { others };
        let try_the_machine = || {
            ensure_room(Size::default(), ROOM_TO_COMPILE)?;
            self.compile_known((usual, Judge), &NEVER)
        };
        let (known, judge) = side_by_side(try_the_machine, |stop| self.second_chance(others, stop));
        if let Err(error) = known {
            let CompileError { message, .. } = error.downcast()?;
            ensure!(!others.is_empty(), broken_tools(&refusal.how, &message));
            // Perhaps the compiler is older than this standard.
            return self.build(others);
        }
        let Some(judge) = judge? else { bail!(refusal) };
        let checked = self.best_checked(judge.standard, &NEVER)?;
        Ok((judge, checked))
    }

    /// For a program that failed its very first input: a runtime may be unable to start any.
    pub fn ensure_programs_can_run(&self, judge: &Executable) -> Result<()> {
        let known = self.compile_known((judge.standard, Judge), &NEVER);
        if let Some(known) = unless_refused(known)? {
            let run = tools::run(&known.program, KNOWN_ANSWER, FOR_A_TOOL, &NEVER)?;
            ensure!(
                run.verdict.is_none(),
                broken_tools(&judge.recipe.how, &run.message)
            );
        }
        Ok(())
    }

    /// Tries the last two standards at once, so that a real compile error is not slow to come.
    fn second_chance(
        &self,
        standards: &[&'static str],
        stop: &AtomicBool,
    ) -> Result<Option<Executable>> {
        thread::scope(|scope| {
            let start =
                |&standard| scope.spawn(move || self.compile((standard, SecondChance), stop));
            let started: Vec<_> = standards.iter().rev().take(2).map(start).collect();
            let ended = started
                .into_iter()
                .rev()
                .map(|thread| thread.join().expect("no panic"));
            ended
                .map(unless_refused)
                .find_map(Result::transpose)
                .transpose()
        })
    }

    /// The best checks are tried on the source itself, so where they work nothing else is built.
    fn best_checked(&self, standard: &'static str, stop: &AtomicBool) -> Result<Checks> {
        let answers = |built: &Executable, input: &[u8], answer: &[u8]| -> Result<bool> {
            let run = tools::run(&built.program, input, TO_START_CHECKED, stop)?;
            Ok(run.verdict.is_none() && run.output.trim().as_bytes() == answer.trim_ascii())
        };
        let works = |variant| match unless_refused(self.compile_known(variant, stop))? {
            Some(known) => answers(&known, KNOWN_ANSWER, KNOWN_ANSWER),
            None => Ok(false),
        };
        let Solved { input, output, .. } = &self.smallest;
        for (rank, &(flags, left_out)) in self.language.checks.iter().enumerate() {
            let variant = (standard, Checked(flags));
            if (rank == 0 || works(variant)?)
                && let Some(built) = unless_refused(self.compile(variant, stop))?
                && (rank > 0 || answers(&built, input, output)? || works(variant)?)
            {
                return Ok((Some(built), left_out));
            }
        }
        let has_checks = !self.language.checks.is_empty();
        Ok((
            None,
            has_checks.then_some("all checks for undefined behaviour"),
        ))
    }

    fn compile(&self, variant: Variant, stop: &AtomicBool) -> Result<Executable> {
        self.compile_file(&self.source, self.channel.clone(), variant, stop)
    }

    fn compile_known(&self, variant: Variant, stop: &AtomicBool) -> Result<Executable> {
        let name = format!("known.{}", self.language.extensions[0]);
        let path = self.new_folder()?.join(name);
        fs::write(&path, self.language.known_program).with_context(cannot_write)?;
        self.compile_file(&SourceFile::read(&path)?, Channel::Streams, variant, stop)
    }

    fn compile_file(
        &self,
        source: &SourceFile,
        channel: Channel,
        (standard, purpose): Variant,
        stop: &AtomicBool,
    ) -> Result<Executable> {
        let stack = match purpose {
            Checked(_) => self.memory.as_stack().max(CHECKED_STACK),
            Judge | SecondChance => self.memory.as_stack(),
        };
        let recipe = (self.language.compile)(&Order {
            source,
            standard,
            purpose,
            memory: self.memory,
            stack,
            folder: &self.new_folder()?,
            stop,
        })?;
        let program = Program::as_on_a_judge(recipe.words.clone(), channel, stack);
        Ok(Executable {
            program,
            recipe,
            standard,
        })
    }

    fn new_folder(&self) -> Result<PathBuf> {
        let folder = TempDir::new_in(&self.scratch).with_context(cannot_write)?;
        Ok(folder.keep())
    }
}

/// Runs both at once. If `main` fails, `extra` is of no use, and is told to stop.
fn side_by_side<A, B: Send>(
    main: impl FnOnce() -> Result<A>,
    extra: impl FnOnce(&AtomicBool) -> B + Send,
) -> (Result<A>, B) {
    let stop = AtomicBool::new(false);
    thread::scope(|scope| {
        let extra = scope.spawn(|| extra(&stop));
        let main = main().inspect_err(|_| stop.store(true, Ordering::Relaxed));
        (main, extra.join().expect("no panic"))
    })
}

fn unless_refused(compiled: Result<Executable>) -> Result<Option<Executable>> {
    match compiled {
        Err(error) if error.is::<CompileError>() => Ok(None),
        compiled => compiled.map(Some),
    }
}

fn broken_tools(how: &str, message: &str) -> Error {
    let indent = |line: &str| format!("\n  {}", escape(line.as_bytes(), 200));
    let said: String = message.trim().lines().take(12).map(indent).collect();
    anyhow!("the tools of `{how}` fail even on a tiny program that is known to be right:{said}")
}
