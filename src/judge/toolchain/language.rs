//! What a language declares, what it is asked to build, and what it gives back.

use std::ffi::OsString;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail};
use derive_more::{Constructor, Display};

use super::source::SourceFile;
use super::tools::{self, FOR_A_TOOL};
use crate::game::Size;
use crate::judge::files::cannot_write;
use crate::judge::program::{Channel, Folder, Program};
use crate::judge::system::executable_name;
use crate::judge::verdict::Verdict;

pub struct Language {
    /// In lower case. The known program gets the first of these endings.
    pub extensions: &'static [&'static str],
    /// It prints 2. If the tools fail on this, they are at fault and the user's source is not.
    pub known_program: &'static str,
    /// A header that includes the whole library. It is slow to compile, and may itself be broken.
    pub catch_all_header: Option<&'static str>,
    /// A source is built under the first standard that the compiler knows. If it is refused, it
    /// gets a second chance under all the later standards.
    pub standards: &'static [Standard],
    /// The checks that a checked build may have, from the best down.
    pub checks: &'static [Checks],
    /// Where the memory limit binds only the heap: what the runtime says when that runs out.
    pub out_of_heap: Option<&'static str>,
    /// The variables of the environment that may decide a verdict.
    pub variables: &'static [&'static str],
    /// Why a source was refused, if that lies in how it was saved.
    pub misfit: fn(&SourceFile) -> Option<&'static str>,
    pub compile: fn(&BuildSpec) -> Result<Executable>,
}

/// The flags that choose a version of the language.
pub type Standard = &'static [&'static str];

#[derive(Clone, Copy, PartialEq, Constructor)]
pub struct Checks {
    pub flags: [&'static str; 2],
    /// What the best checks have and these do not, in the words of the report.
    pub lacks: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Judge,
    /// The judge's build again, under another standard. Nobody will read its errors.
    SecondChance,
    Checked(Checks),
    /// For a source that links only when it is optimised.
    CheckedAndOptimised(Checks),
}

/// One build to be made.
pub struct BuildSpec<'a> {
    pub source: &'a SourceFile,
    pub standard: Standard,
    pub purpose: Purpose,
    pub channel: Channel,
    pub memory: Size,
    pub stack: Size,
    /// An empty folder, for this build alone.
    pub folder: &'a Path,
    pub stop: &'a AtomicBool,
}

pub struct Executable {
    pub program: Program,
    pub standard: Standard,
    /// The command that builds it, as the user would type it.
    pub command: String,
    /// The compiler's warnings that point at real bugs.
    pub warnings: Vec<String>,
    /// Sentences on what a person must add to the command, to get the same result.
    pub caveats: Vec<String>,
}

#[derive(Debug, Display)]
#[display("compile error")]
pub struct CompileError {
    pub command: String,
    pub message: String,
    pub cause: Option<&'static str>,
    /// Whether the compiler passed a limit, so that a second try would only double the wait.
    pub was_stopped: bool,
}

impl BuildSpec<'_> {
    pub fn output(&self) -> OsString {
        self.folder.join(executable_name("solution")).into()
    }

    /// Writes a file into the build's folder, and returns its path.
    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::write(&path, bytes).with_context(cannot_write)?;
        Ok(path)
    }

    /// A compiler that starts in the user's folder, so that relative paths in their flags and
    /// variables mean what they do in their shell.
    pub fn compiler(&self, words: Vec<OsString>) -> Program {
        let mut compiler = Program::as_on_a_judge(words, Channel::Streams, Size::default());
        compiler.folder = Folder::Current;
        // A compiler that is killed leaves its temporary files behind, so they go in our folder.
        // On macOS that would hide the cache of `xcrun`, which is slow to fill again.
        if !cfg!(target_os = "macos") {
            let variables = ["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.folder.into()));
            compiler.variables.extend(variables);
        }
        compiler
    }

    /// Fails with a [`CompileError`] if the compiler does. The result starts [`Self::output`], and
    /// has as warnings the lines that `is_shown` picks.
    pub fn compile(
        &self,
        compiler: &Program,
        input: &str,
        command: String,
        is_shown: fn(&&str) -> bool,
    ) -> Result<Executable> {
        let run = tools::run(compiler, input.as_bytes(), FOR_A_TOOL, self.stop)?;
        let mut message = run.message;
        for folder in [self.folder, self.source.folder()] {
            message = message.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
        }
        let (words, channel) = (vec![self.output()], self.channel.clone());
        match run.verdict {
            None => Ok(Executable {
                program: Program::as_on_a_judge(words, channel, self.stack),
                standard: self.standard,
                command,
                warnings: message.lines().filter(is_shown).map(String::from).collect(),
                caveats: Vec::new(),
            }),
            Some(Verdict::Idle) => bail!("the compiler hung for {:?}: {command}", FOR_A_TOOL.idle),
            Some(verdict) => bail!(CompileError {
                command,
                message,
                cause: None,
                was_stopped: verdict.is_a_limit()
            }),
        }
    }
}
