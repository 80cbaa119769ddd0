//! The program under test: a command as it was typed, or the builds of a source.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};

use super::channel::{Channel, FileNames};
use super::files::scratch_folder;
use super::program::Program;
use super::runner::Build;
use super::system::{locate, stack_line};
use super::toolchain::{
    Builder, SourceFile, Standard, VirtualMachine, Warning, is_source, language_of,
};
use crate::cases::{Case, Solved};
use crate::game::{Game, Limits, Size};

/// What a virtual machine may hold besides its heap and its stack.
const RUNTIME: Size = Size::mebibytes(192);

pub struct Solution {
    judge: Program,
    checked: Option<Program>,
    /// For a command that starts in the user's folder: how it starts in a scratch one, with files.
    with_files: Option<Program>,
    /// Only a source has a builder and a log.
    pub(super) builder: Option<Builder>,
    pub log: Option<BuildLog>,
}

/// What the search and the report may know of a source and its builds.
#[derive(Clone, Default)]
pub struct BuildLog {
    pub source_text: String,
    pub standard: Standard,
    pub judge_command: String,
    /// None if there is no checked build.
    pub checked_command: Option<String>,
    /// The command that gives the judge's stack to a program that is started by hand. None if the
    /// shell has no say in its stack.
    pub stack_command: Option<String>,
    pub warnings: Vec<Warning>,
    /// Sentences on what the commands and the checks leave out.
    pub caveats: Vec<String>,
    /// Whether the memory limit binds only the heap.
    pub limits_the_heap: bool,
    /// The variables of the environment that may decide a verdict, each as `NAME=value`.
    pub settings: Vec<String>,
}

impl Solution {
    /// `asked` is the channel that the user wants, and `files` are those that the command may be
    /// given.
    pub fn typed(
        words: &[OsString],
        asked: &Channel,
        files: Option<&FileNames>,
        limits: Limits,
    ) -> Result<Self> {
        let stack = limits.memory.as_stack();
        let program = Program::typed(words, stack);
        let path = Path::new(&program.words[0]);
        let name = words[0].display();
        if path.is_file() && locate(path).is_none() {
            if is_source(path) {
                bail!("can't start {name}, a source file; to build one source, leave out the `--`");
            }
            if path.components().count() == 1 {
                bail!("can't start {name}; for the file in this folder, write ./{name}");
            }
        }
        let in_scratch = files.map(|names| Program::typed_with_files(words, names, stack));
        let (judge, with_files) = match in_scratch.transpose()? {
            // A command that is known to write a file never starts among the user's own, even if it
            // gets the streams for a clue.
            Some(in_scratch) if *asked != Channel::Streams => (in_scratch, None),
            in_scratch => (program, in_scratch),
        };
        Ok(Self {
            judge,
            checked: None,
            with_files,
            builder: None,
            log: None,
        })
    }

    /// `files` are those that the program may use. Fails with a `CompileError` if that is the
    /// source's fault.
    pub fn build<G: Game>(
        source: &Path,
        files: Option<&FileNames>,
        limits: Limits,
    ) -> Result<Self> {
        let language = language_of(source)?;
        let channel = match files {
            Some(names) => Channel::InputFile(names.input.clone()).with_stdin(),
            None => Channel::Streams,
        };
        let builder = Builder {
            language,
            source: SourceFile::read(source)?,
            channel,
            memory: limits.memory,
            smallest: Solved::new::<G>(Case::of(G::FORMAT.value.min).into())?,
            scratch: scratch_folder()?,
        };
        let (judge, checked) = builder.build(language.standards)?;
        builder.source.ensure_unchanged()?;

        let (checked_program, checked_command) = match checked.executable {
            Some(executable) => (Some(executable.program), Some(executable.command)),
            None => (None, None),
        };
        let stack_command = match language.virtual_machine {
            Some(_) => None,
            None => stack_line(judge.program.stack),
        };
        let log = BuildLog {
            source_text: builder.source.text().into(),
            standard: judge.standard,
            judge_command: judge.command,
            checked_command,
            stack_command,
            warnings: judge.warnings,
            caveats: [judge.caveats, checked.caveats].concat(),
            limits_the_heap: language.virtual_machine.is_some(),
            settings: language.variables.settings(),
        };
        Ok(Self {
            judge: judge.program,
            checked: checked_program,
            with_files: None,
            builder: Some(builder),
            log: Some(log),
        })
    }

    pub(super) fn program(&self, build: Build, channel: &Channel) -> &Program {
        if let Some(program) = &self.with_files
            && *channel != Channel::Streams
        {
            return program;
        }
        match build {
            Build::Judge => &self.judge,
            Build::Checked => self.checked.as_ref().expect("it was built"),
        }
    }

    pub(super) fn virtual_machine(&self) -> Option<VirtualMachine> {
        self.builder.as_ref()?.language.virtual_machine
    }

    /// Whether each launch may have another stack. On Windows the linker decides that, and a
    /// virtual machine takes it from its own flags.
    pub fn has_an_adjustable_stack(&self) -> bool {
        cfg!(unix) && self.virtual_machine().is_none()
    }

    pub(super) fn try_tools(&self) -> Result<()> {
        if let (Some(builder), Some(log)) = (&self.builder, &self.log) {
            builder.ensure_programs_run(log.standard, &log.judge_command)?;
        }
        Ok(())
    }

    /// The limits of the whole process. A virtual machine holds its heap to the memory limit, so
    /// the process gets more, as its own limit only has to stop a leak outside the heap.
    pub fn process_limits(&self, mut limits: Limits) -> Limits {
        if self.virtual_machine().is_some() {
            limits.memory.0 += limits.memory.as_stack().0 + RUNTIME.0;
        }
        limits
    }
}
