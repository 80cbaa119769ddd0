//! The program under test: a command as it was typed, or the builds of a source.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};

use super::files::scratch_folder;
use super::program::{Channel, FileNames, Program};
use super::runner::Build;
use super::system::{locate, stack_line};
use super::toolchain::{Builder, SourceFile, Standard, is_source, language_of};
use crate::cases::{Case, Solved};
use crate::game::{Game, Limits, Size};

/// What a virtual machine may hold besides its heap and its stack.
const RUNTIME: Size = Size::mebibytes(192);

pub struct Solution {
    judge: Program,
    checked: Option<Program>,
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
    pub warnings: Vec<String>,
    /// Sentences on what the commands and the checks leave out.
    pub caveats: Vec<String>,
    pub out_of_heap: Option<&'static str>,
    pub variables: &'static [&'static str],
}

impl Solution {
    pub fn typed(words: &[OsString], files: Option<FileNames>, limits: Limits) -> Result<Self> {
        let program = Program::typed(words, files, limits.memory.as_stack())?;
        let (path, name) = (Path::new(&program.words[0]), words[0].display());
        if path.is_file() && locate(path).is_none() {
            if is_source(path) {
                bail!("can't start {name}, a source file; to build one source, leave out the `--`");
            } else if path.components().count() == 1 {
                bail!("can't start {name}; for the file in this folder, write ./{name}");
            }
        }
        Ok(Self {
            judge: program,
            checked: None,
            builder: None,
            log: None,
        })
    }

    /// Fails with a `CompileError` if that is the source's fault.
    pub fn build<G: Game>(source: &Path, files: Option<FileNames>, limits: Limits) -> Result<Self> {
        let channel = match (files, G::FILES) {
            (Some(names), _) => Channel::Files(names),
            (None, Some([input, output])) => {
                Channel::Either(FileNames::new(input.into(), output.into()))
            }
            (None, None) => Channel::Streams,
        };
        let builder = Builder {
            language: language_of(source)?,
            source: SourceFile::read(source)?,
            channel,
            memory: limits.memory,
            smallest: Solved::new::<G>(Case::of(G::FORMAT.value.min).into())?,
            scratch: scratch_folder()?,
        };
        let (mut judge, checked) = builder.build(builder.language.standards)?;
        // A program that starts by itself gets its stack from the shell.
        if let (Some(line), [_]) = (stack_line(judge.program.stack), &judge.program.words[..]) {
            (judge.caveats).push(format!("It ran with a judge's stack, as after `{line}`."));
        }
        builder.source.ensure_unchanged()?;
        let log = BuildLog {
            source_text: builder.source.text().into(),
            standard: judge.standard,
            judge_command: judge.command,
            checked_command: checked.executable.as_ref().map(|it| it.command.clone()),
            warnings: judge.warnings,
            caveats: [judge.caveats, checked.caveats].concat(),
            out_of_heap: builder.language.out_of_heap,
            variables: builder.language.variables,
        };
        Ok(Self {
            judge: judge.program,
            checked: checked.executable.map(|it| it.program),
            builder: Some(builder),
            log: Some(log),
        })
    }

    pub(super) fn program(&self, build: Build) -> &Program {
        match build {
            Build::Judge => &self.judge,
            Build::Checked => self.checked.as_ref().expect("it was built"),
        }
    }

    /// The limits of the whole process. If the runtime holds the heap to the memory limit, the
    /// process gets more, as its own limit only has to stop a leak outside the heap.
    pub fn process_limits(&self, mut limits: Limits) -> Limits {
        if self.log.as_ref().is_some_and(|it| it.out_of_heap.is_some()) {
            limits.memory.0 += limits.memory.as_stack().0 + RUNTIME.0;
        }
        limits
    }
}
