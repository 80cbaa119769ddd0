//! A command that is ready to run.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::{env, io};

use super::channel::FileNames;
use super::diagnosis::SANITIZER_OPTIONS;
use super::runner::Stack;
use super::system::{executable_name, locate, shells_stack};
use crate::game::Size;

/// Where a program starts.
pub enum Folder {
    Current,
    /// It is empty at each launch, but for links to these files and folders of the user's.
    Scratch(Vec<PathBuf>),
}

/// What standard error calls our copy of the source, and what the user calls the original.
pub struct Alias {
    pub ours: String,
    pub users: String,
}

impl Alias {
    pub fn of_paths(copy: &Path, original: &Path) -> Self {
        Self {
            ours: copy.display().to_string(),
            users: original.display().to_string(),
        }
    }
}

pub struct Program {
    pub words: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    /// The variables of our own environment that the program must not inherit.
    pub hidden_variables: Vec<String>,
    pub folder: Folder,
    /// How far a judge lets the stack grow, where that is decided at the launch.
    pub stack: Size,
    pub alias: Option<Alias>,
}

impl Program {
    /// For a compiler, and for what it builds. It starts in a scratch folder.
    pub fn as_on_a_judge(words: Vec<OsString>, stack: Size) -> Self {
        let mut program = Self::new(words, Folder::Scratch(Vec::new()), stack);
        program.set("ONLINE_JUDGE", "1");
        // In another locale, Java can't name a class in Hangul, and GCC's messages are translated.
        program.set("LC_ALL", "C.UTF-8");
        for (name, value) in SANITIZER_OPTIONS {
            program.set(name, value);
        }
        program
    }

    /// A command as the user typed it.
    pub fn typed(words: &[OsString], stack: Size) -> Self {
        let mut words = words.to_vec();
        if let Some(executable) = with_exe_suffix(&words[0]) {
            words[0] = executable.into();
        }
        Self::new(words, Folder::Current, stack)
    }

    /// The same command, in a scratch folder that will hold these files.
    pub fn typed_with_files(
        words: &[OsString],
        names: &FileNames,
        stack: Size,
    ) -> io::Result<Self> {
        let mut program = Self::typed(words, stack);
        // The PATH may have relative folders.
        if let Some(executable) = locate(&program.words[0]) {
            program.words[0] = executable.into();
        }
        program.folder = Folder::Scratch(lead_to_the_users_files(&mut program.words[1..], names)?);
        // `java Main` looks in the current folder, and names no path.
        if env::var_os("CLASSPATH").is_none() {
            program.set("CLASSPATH", env::current_dir()?);
        }
        Ok(program)
    }

    fn new(words: Vec<OsString>, folder: Folder, stack: Size) -> Self {
        Self {
            words,
            variables: Vec::new(),
            hidden_variables: Vec::new(),
            folder,
            stack,
            alias: None,
        }
    }

    pub fn set(&mut self, variable: &'static str, value: impl Into<OsString>) {
        self.variables.push((variable, value.into()));
    }

    pub fn stack_size(&self, stack: Stack) -> Size {
        match stack {
            Stack::Judges => self.stack.max(shells_stack()),
            Stack::Halved => Size(self.stack.0 / 2),
            Stack::Shells => shells_stack(),
        }
    }
}

/// Makes the words that are paths absolute, so that they hold in a scratch folder. A word like the
/// `nim` of `java nim` may or may not mean the file of that name. So that word is left alone, and
/// its file is returned, to be linked into the scratch folder.
fn lead_to_the_users_files(words: &mut [OsString], names: &FileNames) -> io::Result<Vec<PathBuf>> {
    let mut links = Vec::new();
    for word in words {
        let path = Path::new(word);
        let name = path.strip_prefix(".").unwrap_or(path);
        let is_scratch = name == Path::new(&names.input) || name == Path::new(&names.output);
        let is_bare = path.file_name() == Some(word);
        if !path.exists() || is_scratch {
            continue;
        }
        let absolute = path::absolute(path)?;
        if !is_bare || path.extension().is_some() {
            *word = absolute.into();
        } else if !links.contains(&absolute) {
            links.push(absolute);
        }
    }
    Ok(links)
}

/// On Windows, `sol` and `.\sol` mean the `sol.exe` in this folder, as they do in cmd.
fn with_exe_suffix(word: &OsStr) -> Option<PathBuf> {
    let executable = Path::new(".").join(executable_name(word));
    (cfg!(windows) && executable.is_file()).then_some(executable)
}
