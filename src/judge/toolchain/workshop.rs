//! What every language's build uses: a scratch folder, and a way to find and run its tools.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{self, MAIN_SEPARATOR, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::recipe::Recipe;
use crate::game::{Limits, Size};
use crate::judge::program::{Channel, Program};
use crate::judge::supervisor::{Ending, Supervisor, read_part, scratch_folder};
use crate::judge::system::{executable_name, locate};
use crate::judge::usage::{Allowance, Excess};

/// Judges take some tens of kilobytes.
const MAX_SOURCE: Size = Size::mebibytes(16);

const COMPILER: Allowance = Allowance {
    limits: Limits::new(30, 4096),
    idle: Duration::from_secs(30),
};

/// A compiler cleans up after a full disk, and may have had no room to complain. So a failure is
/// the source's only if there is this much room for each of its two outputs.
const ROOM: Size = Size::mebibytes(16);

/// A compiler that says one of these was let down by the machine, not by the source.
const MACHINE_FAULTS: [&str; 3] = [
    "No space left on device",
    "cannot execute",
    "error: linker `",
];

#[derive(Debug)]
pub struct CompileError {
    pub how: String,
    pub message: String,
    /// Whether the compiler passed a limit, so that a second try would only double the wait.
    was_stopped: bool,
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("compile error")
    }
}

impl std::error::Error for CompileError {}

pub struct Workshop {
    /// An absolute path.
    pub source: PathBuf,
    pub text: String,
    pub memory: Size,
    pub stack: Size,
    folder: TempDir,
}

impl Workshop {
    pub fn new(source: &Path, memory: Size, stack: Size) -> Result<Self> {
        Ok(Self {
            source: path::absolute(source)?,
            text: String::from_utf8_lossy(&start_of(source)?).into(),
            memory,
            stack,
            folder: scratch_folder()?,
        })
    }

    pub fn source_name(&self) -> String {
        short_name(&self.source)
    }

    pub fn source_folder(&self) -> &Path {
        self.source.parent().expect("a file is in a folder")
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn executable(&self, name: &str) -> OsString {
        self.folder().join(executable_name(name)).into()
    }

    /// The first of these programs that is on the PATH.
    pub fn find(&self, names: &[&str], cure: &str) -> Result<PathBuf> {
        let found = names.iter().find_map(locate);
        found.with_context(|| self.missing(names, cure))
    }

    pub fn missing(&self, names: &[&str], cure: &str) -> String {
        let (source, names) = (self.source_name(), names.join(" or "));
        format!("{source} needs {names}, which is not on the PATH; {cure}")
    }

    pub fn compile(&self, how: &str, words: Vec<OsString>) -> Result<()> {
        self.compile_unless(how, words, || false)
    }

    pub fn compile_unless(
        &self,
        how: &str,
        words: Vec<OsString>,
        is_needless: impl Fn() -> bool,
    ) -> Result<()> {
        let mut compiler = Program::in_scratch(words, Channel::Streams, Size::default());
        // A compiler that is killed leaves its own temporary files behind.
        let variables = ["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.folder().into()));
        compiler.variables.extend(variables);
        self.run(how, &compiler, is_needless).map(drop)
    }

    /// Returns what the tool printed, or a [`CompileError`].
    pub fn run(&self, how: &str, tool: &Program, is_needless: impl Fn() -> bool) -> Result<String> {
        let mut supervisor = Supervisor::start(tool)?;
        let most = Size::mebibytes(4);
        let (ending, _) = supervisor.launch(b"", COMPILER, most, is_needless)?;
        let output = supervisor.streams.output(most)?.unwrap_or_default();
        let seconds = COMPILER.idle.as_secs();
        let last_word = match ending {
            Ending::Exited(exit) if exit.is_success() => {
                return Ok(String::from_utf8_lossy(&output).into());
            }
            Ending::Stopped(Excess::Idleness) => {
                bail!("the compiler was stopped, as it hung for {seconds} s: {how}")
            }
            Ending::Exited(exit) => format!("The compiler ended with {exit}."),
            Ending::Stopped(Excess::Time) => format!("The compiler was stopped after {seconds} s."),
            Ending::Stopped(Excess::Memory) => {
                format!("The compiler was stopped at {}.", COMPILER.limits.memory)
            }
            Ending::Stopped(_) => "The compiler was stopped, as it printed without end.".into(),
        };

        let said = [supervisor.streams.errors()?, output].concat();
        supervisor.streams.ensure_room(ROOM)?;
        let mut message = String::from_utf8_lossy(&said).into_owned();
        // The message quotes the source, which might hold the same words.
        for fault in MACHINE_FAULTS
            .iter()
            .filter(|fault| !self.text.contains(*fault))
        {
            let line = message.lines().find(|line| line.contains(fault));
            ensure!(
                line.is_none(),
                "the compiler can't do its work: {}",
                line.unwrap_or_default()
            );
        }
        for folder in [self.folder(), self.source_folder()] {
            message = message.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
        }
        let was_stopped = matches!(ending, Ending::Stopped(_));
        if was_stopped || message.trim().is_empty() {
            message = format!("{last_word}\n{message}");
        }
        bail!(CompileError {
            how: how.into(),
            message,
            was_stopped,
        })
    }
}

/// Builds under the first of `standards` that the compiler knows. Judges offer several, so a source
/// that fails gets a second chance under `other`; if it fails again, the first message stands.
pub fn under_some_standard(
    standards: &[&str],
    other: &str,
    build: impl Fn(&str) -> Result<Recipe>,
) -> Result<Recipe> {
    let (&standard, older) = standards.split_first().expect("a language has a standard");
    let error = match build(standard).map_err(anyhow::Error::downcast::<CompileError>) {
        Ok(recipe) => return Ok(recipe),
        Err(error) => error?,
    };
    let first_line = error.message.lines().next().unwrap_or_default();
    if first_line.contains(standard) && !older.is_empty() {
        return under_some_standard(older, other, build);
    } else if error.was_stopped || standard == other {
        bail!(error);
    }
    match build(other) {
        Err(again) if again.is::<CompileError>() => bail!(error),
        built => built,
    }
}

/// The name by which a user knows a tool or a source.
pub fn short_name(path: impl AsRef<OsStr>) -> String {
    let name = Path::new(&path).file_name().unwrap_or_default();
    name.to_string_lossy().into()
}

pub fn start_of(path: &Path) -> Result<Vec<u8>> {
    read_part(path, 0, MAX_SOURCE.0).with_context(|| format!("can't read {}", path.display()))
}
