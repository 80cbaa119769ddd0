//! What a language declares, what it is asked to build, and what it gives back.

use std::ffi::OsString;
use std::path::{self, MAIN_SEPARATOR, Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail};
use derive_more::Display;

use super::tools::{self, FOR_A_TOOL};
use crate::game::Size;
use crate::judge::program::{Channel, Program};
use crate::judge::supervisor::read_part;
use crate::judge::system::executable_name;
use crate::judge::verdict::Verdict;

/// Judges take some tens of kilobytes.
const MAX_SOURCE: Size = Size::mebibytes(16);

pub struct Language {
    pub extensions: &'static [&'static str],
    /// It prints 2. If the tools fail on this, they are at fault and the user's source is not.
    pub known_program: &'static str,
    /// The first that the compiler knows is the usual one. A source that it refuses gets a second
    /// chance under the last two.
    pub standards: &'static [&'static str],
    /// The flags that a checked build may have, from the best down, and what each leaves out.
    pub checks: &'static [(&'static str, Option<&'static str>)],
    /// Where the memory limit binds only the heap: what the runtime says when that runs out.
    pub out_of_heap: Option<&'static str>,
    pub compile: fn(&Order) -> Result<Recipe>,
}

pub struct SourceFile {
    pub as_typed: PathBuf,
    pub absolute: PathBuf,
    pub text: String,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = read_part(path, 0, MAX_SOURCE.0);
        let bytes = bytes.with_context(|| format!("can't read {}", path.display()))?;
        Ok(Self {
            as_typed: path.into(),
            absolute: path::absolute(path)?,
            text: String::from_utf8_lossy(&bytes).into(),
        })
    }

    pub fn folder(&self) -> &Path {
        self.absolute.parent().expect("a file is in a folder")
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Judge,
    /// The judge's build again, under another standard. Nobody will read its errors.
    SecondChance,
    /// With these flags for its checks.
    Checked(&'static str),
}

/// One build to be made.
pub struct Order<'a> {
    pub source: &'a SourceFile,
    pub standard: &'a str,
    pub purpose: Purpose,
    pub memory: Size,
    pub stack: Size,
    /// An empty one, for this build alone.
    pub folder: &'a Path,
    pub stop: &'a AtomicBool,
}

pub struct Recipe {
    /// The command that builds it, as the user would type it.
    pub how: String,
    /// The command that starts it.
    pub words: Vec<OsString>,
    /// Those of the compiler's warnings that point at real bugs.
    pub warnings: Vec<String>,
}

#[derive(Debug, Display)]
#[display("compile error")]
pub struct CompileError {
    pub how: String,
    pub message: String,
    /// Whether the compiler passed a limit, so that a second try would only double the wait.
    pub was_stopped: bool,
}

impl Order<'_> {
    pub fn executable(&self) -> OsString {
        self.folder.join(executable_name("solution")).into()
    }

    /// Fails with a [`CompileError`]. The recipe starts [`Self::executable`], and has as warnings
    /// the lines that `is_shown` picks.
    pub fn run_compiler(
        &self,
        how: String,
        words: Vec<OsString>,
        is_shown: fn(&&str) -> bool,
    ) -> Result<Recipe> {
        let mut compiler = Program::as_on_a_judge(words, Channel::Streams, Size::default());
        // A compiler that is killed leaves its own temporary files behind.
        let variables = ["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.folder.into()));
        compiler.variables.extend(variables);
        let run = tools::run(&compiler, b"", FOR_A_TOOL, self.stop)?;
        let mut message = run.message;
        for folder in [self.folder, self.source.folder()] {
            message = message.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
        }
        match run.verdict {
            None => Ok(Recipe {
                how,
                words: vec![self.executable()],
                warnings: message.lines().filter(is_shown).map(String::from).collect(),
            }),
            Some(Verdict::Idle) => bail!("the compiler hung for {:?}: {how}", FOR_A_TOOL.idle),
            Some(verdict) => bail!(CompileError {
                how,
                message,
                was_stopped: verdict.is_a_limit()
            }),
        }
    }
}
