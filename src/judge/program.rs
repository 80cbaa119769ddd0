//! A command that is ready to run, and where it reads and writes.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::{env, io};

use derive_more::Constructor;

use super::diagnosis::SANITIZER_OPTIONS;
use super::system::executable_name;
use crate::game::Size;

/// The names under which an olympiad program reads and writes.
#[derive(Clone, Constructor)]
pub struct FileNames {
    pub input: String,
    pub output: String,
}

#[derive(Clone)]
pub enum Channel {
    Streams,
    Files(FileNames),
    /// The input comes both ways. The file is the output, if the program makes it.
    Either(FileNames),
}

impl Channel {
    pub fn files(&self) -> Option<&FileNames> {
        match self {
            Self::Streams => None,
            Self::Files(names) | Self::Either(names) => Some(names),
        }
    }
}

/// Where a program starts.
#[derive(Clone)]
pub enum Folder {
    Current,
    /// It is empty at each launch, but for links to these files and folders of the user's.
    Scratch(Vec<PathBuf>),
}

#[derive(Clone)]
pub struct Program {
    pub words: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    /// The variables of our own environment that the program must not inherit.
    pub hidden_variables: &'static [&'static str],
    pub channel: Channel,
    pub folder: Folder,
    /// How far the stack may grow, where that is decided at the launch.
    pub stack: Size,
    /// What standard error calls our copy of the source, and the user's own name for it.
    pub alias: Option<[String; 2]>,
}

impl Program {
    /// For a compiler, and for what it builds. It starts in a scratch folder.
    pub fn as_on_a_judge(words: Vec<OsString>, channel: Channel, stack: Size) -> Self {
        // In another locale, Java can't name a class in Hangul, and GCC's messages are translated.
        let variables = [("ONLINE_JUDGE", "1"), ("LC_ALL", "C.UTF-8")];
        let variables = variables.into_iter().chain(SANITIZER_OPTIONS);
        Self {
            variables: Vec::from_iter(variables.map(|(name, value)| (name, value.into()))),
            ..Self::in_scratch(words, channel, stack)
        }
    }

    fn in_scratch(words: Vec<OsString>, channel: Channel, stack: Size) -> Self {
        Self {
            words,
            variables: Vec::new(),
            hidden_variables: &[],
            channel,
            folder: Folder::Scratch(Vec::new()),
            stack,
            alias: None,
        }
    }

    /// A command as the user typed it.
    pub fn typed(words: &[OsString], files: Option<FileNames>, stack: Size) -> io::Result<Self> {
        let mut words = words.to_vec();
        if let Some(executable) = with_exe_suffix(&words[0]) {
            words[0] = executable.into();
        }
        let Some(names) = files else {
            return Ok(Self {
                folder: Folder::Current,
                ..Self::in_scratch(words, Channel::Streams, stack)
            });
        };

        let mut links = Vec::new();
        for (index, word) in words.iter_mut().enumerate() {
            let path = Path::new(word);
            let name = path.strip_prefix(".").unwrap_or(path);
            let is_scratch = name == Path::new(&names.input) || name == Path::new(&names.output);
            let is_bare = path.file_name() == Some(word);
            if !path.exists() || is_scratch || (is_bare && index == 0) {
                continue;
            }
            let absolute = path::absolute(path)?;
            // A word like the `nim` of `java nim` may or may not mean the file of that name. So the
            // word is left alone, and the scratch folder gets a link to the file.
            if !is_bare || path.extension().is_some() {
                *word = absolute.into();
            } else if !links.contains(&absolute) {
                links.push(absolute);
            }
        }
        let mut program = Self::in_scratch(words, Channel::Files(names), stack);
        program.folder = Folder::Scratch(links);
        // `java Main` looks in the current folder, and names no path.
        if env::var_os("CLASSPATH").is_none() {
            let here = env::current_dir()?;
            program.variables.push(("CLASSPATH", here.into()));
        }
        Ok(program)
    }
}

/// On Windows, `sol` and `.\sol` mean the `sol.exe` in this folder, as they do in cmd.
fn with_exe_suffix(word: &OsStr) -> Option<PathBuf> {
    let executable = Path::new(".").join(executable_name(word));
    (cfg!(windows) && executable.is_file()).then_some(executable)
}
