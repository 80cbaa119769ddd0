//! What a language declares, what it is asked to build, and what it gives back.

use std::ffi::OsString;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail};
use derive_more::Constructor;

use super::refusal::{CompileError, Misfit};
use super::source::SourceFile;
use super::tools::{self, FOR_A_TOOL};
use super::variables::Variables;
use crate::game::Size;
use crate::judge::files::cannot_write;
use crate::judge::program::{Folder, Program};
use crate::judge::system::{command_line, executable_name, with_variables};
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
    /// What the compiler says when the standard is plainly the wrong one. Its other complaints are
    /// then of no use, so those under the next standard are shown.
    pub wrong_standard: Option<&'static str>,
    /// The checks that a checked build may have, from the best down.
    pub checks: &'static [Checks],
    pub virtual_machine: Option<VirtualMachine>,
    pub variables: Variables,
    /// Why every standard refused a source, if that lies in how it was saved.
    pub misfit: fn(&BuildSpec) -> Option<Misfit>,
    pub compile: fn(&BuildSpec) -> Result<Executable>,
}

/// It takes the sizes of its heap and its stack from its own flags. The memory limit binds only the
/// heap.
#[derive(Clone, Copy)]
pub struct VirtualMachine {
    /// What it says when the heap runs out.
    pub out_of_heap: &'static str,
}

/// What a pasted command needs, to start a program as we do.
pub const ON_A_JUDGE: &[&str] = &["ONLINE_JUDGE=1"];

/// A version of the language, and one way to ask for it.
#[derive(Clone, Copy, Default, Constructor)]
pub struct Standard {
    /// In the words of the report. The ways to ask for one version share their name.
    pub name: &'static str,
    pub flags: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq, Constructor)]
pub struct Checks {
    pub sanitizers: &'static str,
    /// The further flags that one compiler takes.
    pub extras: &'static str,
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

impl Purpose {
    /// None for the judge's build.
    pub fn checks(self) -> Option<Checks> {
        match self {
            Self::Judge | Self::SecondChance => None,
            Self::Checked(checks) | Self::CheckedAndOptimised(checks) => Some(checks),
        }
    }
}

/// One build to be made.
#[derive(Clone, Copy)]
pub struct BuildSpec<'a> {
    pub source: &'a SourceFile,
    /// It is not the `source` when the known program is built.
    pub users_source: &'a SourceFile,
    pub standard: Standard,
    pub purpose: Purpose,
    pub variables: &'a Variables,
    pub memory: Size,
    pub stack: Size,
    /// An empty folder, for this build alone.
    pub folder: &'a Path,
    pub stop: &'a AtomicBool,
}

pub struct Executable {
    pub program: Program,
    pub standard: Standard,
    /// Whether the user has chosen a standard, which took the place of ours.
    pub has_the_users_standard: bool,
    /// The command that builds it, as the user would type it.
    pub command: String,
    /// The compiler's warnings that point at real bugs.
    pub warnings: Vec<Warning>,
    /// Sentences on what a person or a judge needs, to get the same result.
    pub caveats: Vec<String>,
}

#[derive(Clone)]
pub struct Warning {
    pub line: String,
    /// False if the compiler itself says "may". A right program often gets such a warning.
    pub is_sure: bool,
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
        let mut compiler = self.tool(words);
        compiler.folder = Folder::Current;
        compiler
    }

    /// A tool that starts in a scratch folder.
    pub fn tool(&self, words: Vec<OsString>) -> Program {
        let mut tool = self.program(words, Size::default());
        // A compiler that is killed leaves its temporary files behind, so they go in our folder.
        // On macOS that would hide the cache of `xcrun`, which is slow to fill again.
        if !cfg!(target_os = "macos") {
            for variable in ["TMPDIR", "TMP", "TEMP"] {
                tool.set(variable, self.folder);
            }
        }
        tool
    }

    fn program(&self, words: Vec<OsString>, stack: Size) -> Program {
        let mut program = Program::as_on_a_judge(words, stack);
        program.hidden_variables.extend(self.variables.to_hide());
        program
    }

    /// The command as the user must paste it: without the hidden variables, and with `settings`.
    pub fn line_to_paste(&self, settings: &[&str], words: &[OsString]) -> String {
        let mut arguments = Vec::new();
        for name in self.variables.to_hide() {
            arguments.extend(["-u".into(), name]);
        }
        arguments.extend(settings.iter().map(|&setting| setting.into()));
        with_variables(&arguments, command_line(words))
    }

    /// Returns what the compiler said, or fails with a [`CompileError`] that shows `command`.
    pub fn run_compiler(&self, compiler: &Program, input: &str, command: &str) -> Result<String> {
        let run = tools::run(compiler, input.as_bytes(), FOR_A_TOOL, self.stop)?;
        let our_folder = format!("{}{MAIN_SEPARATOR}", self.folder.display());
        let message = self
            .source
            .shorten_paths(&run.message.replace(&our_folder, ""));
        match run.verdict {
            None => Ok(message),
            Some(Verdict::Idle) => bail!("the compiler hung for {:?}: {command}", FOR_A_TOOL.idle),
            Some(verdict) => bail!(CompileError {
                command: command.into(),
                message,
                misfit: None,
                was_stopped: verdict.is_a_limit(),
            }),
        }
    }

    /// The finished build, which starts by these `words`.
    pub fn executable(&self, words: Vec<OsString>, command: String) -> Executable {
        Executable {
            program: self.program(words, self.stack),
            standard: self.standard,
            has_the_users_standard: false,
            command,
            warnings: Vec::new(),
            caveats: Vec::new(),
        }
    }
}
