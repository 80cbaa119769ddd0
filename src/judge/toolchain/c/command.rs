//! The command that builds a C or C++ source: as we run it, and as the user would type it.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::checks::{GCC_BEFORE_12, KEEP_UNUSED};
use super::{header, warnings};
use crate::judge::program::Program;
use crate::judge::system::{in_sequence, locate, stack_line};
use crate::judge::toolchain::language::{BuildSpec, Purpose};
use crate::judge::toolchain::tools::{self, words};

/// What differs between the commands for C and for C++.
pub struct Dialect {
    /// Its name for `-x`.
    pub name: &'static str,
    pub compiler_variable: &'static str,
    pub flags_variable: &'static str,
    /// It lists folders that come before the library's.
    pub headers_variable: &'static str,
    pub usual_compilers: [&'static str; 3],
    /// The flags of every checked build, whichever sanitizers it has.
    pub checked_flags: &'static [&'static str],
}

pub struct Command<'a> {
    spec: &'a BuildSpec<'a>,
    dialect: &'a Dialect,
    compiler: Compiler,
    user_flags: Vec<String>,
    /// The value that the variable of headers must get, if the user's will not do.
    header_folders: Option<OsString>,
}

impl<'a> Command<'a> {
    pub fn new(spec: &'a BuildSpec, dialect: &'a Dialect) -> Result<Self> {
        Ok(Self {
            spec,
            dialect,
            compiler: Compiler::find(dialect)?,
            user_flags: words_of(dialect.flags_variable)?,
            header_folders: without_folder(dialect.headers_variable, spec.source.folder()),
        })
    }

    pub fn to_paste(&self) -> String {
        // The user's debugger needs variables as well as lines.
        let file = &self.spec.source.as_typed;
        let words = self.words(file, folder_of(file), "-g");
        let mut line = match &self.header_folders {
            None => self.spec.line_to_paste(&[], &words),
            Some(folders) => {
                let setting = format!("{}={}", self.dialect.headers_variable, folders.display());
                self.spec.line_to_paste(&[&setting], &words)
            }
        };
        if let Some(pragma) = self.pragma() {
            line = format!("echo '{pragma}' | {line}");
        }
        if self.spec.purpose.checks().is_some()
            && let Some(stack) = stack_line(self.spec.stack)
        {
            line = in_sequence(&[stack, line]);
        }
        line
    }

    /// It must get the [`Self::pragma`] on its standard input.
    pub fn to_run(&self) -> Program {
        let folder = self.folder_to_name();
        let file = folder.join(self.spec.source.name());
        // We need only lines, which are quicker to compile.
        let mut command = self.words(&file, &folder, "-g1");
        command[0] = self.compiler.path.clone().into();
        command.extend(words(&[warnings::FLAGS, warnings::PLAIN_TEXT]));
        if self.spec.purpose != Purpose::Judge {
            command.push("-Wfatal-errors".into());
        }
        command.extend(header::flags(self.spec.folder));
        command.extend(["-o".into(), self.spec.output()]);
        let mut compiler = self.spec.compiler(command);
        // It keeps links out of the warnings. clang would refuse GCC's flag for that.
        compiler.set("GCC_URLS", "no");
        if let Some(folders) = &self.header_folders {
            compiler.set(self.dialect.headers_variable, folders);
        }
        compiler
    }

    /// The mark serves the warnings, which come from the judge's build. It would only confuse a
    /// sanitizer's trace.
    fn folder_to_name(&self) -> PathBuf {
        let source = self.spec.source;
        match self.spec.purpose.checks() {
            None => source.marked_folder(),
            Some(_) => source.folder().into(),
        }
    }

    /// A line that must be read before the source, if any.
    pub fn pragma(&self) -> Option<&'static str> {
        let has_old_gcc = cfg!(unix) && self.spec.purpose.checks()?.extras == GCC_BEFORE_12;
        let may_optimise = self.spec.source.text().contains("optimize");
        (has_old_gcc && may_optimise).then_some(KEEP_UNUSED)
    }

    pub fn has_the_users_standard(&self) -> bool {
        let is_among_the_flags = self.user_flags.iter().any(|flag| is_a_standard(flag));
        is_among_the_flags || self.compiler.has_a_standard()
    }

    /// What both forms of the command have. The `folder` must be spelt as it is in the `file`, as
    /// clang 14 keeps only one spelling for each folder.
    fn words(&self, file: &Path, folder: &Path, debug_flag: &str) -> Vec<OsString> {
        let mut command = self.compiler.as_typed.clone();
        command.extend(self.flags(debug_flag));
        // It comes after the library's folders, so a program called `map` does not hide <map>.
        command.extend(["-idirafter".into(), folder.into()]);
        command.extend(self.name_of(file));
        command.push("-lm".into());
        command.extend(self.user_flags.iter().map(OsString::from));
        if self.spec.purpose.checks().is_some() {
            // The last level wins, so one of the user's can't switch checks off.
            command.extend(words(&[self.level()]));
        }
        command
    }

    fn flags(&self, debug_flag: &str) -> Vec<OsString> {
        let mut flags = match self.spec.purpose.checks() {
            Some(_) => vec![debug_flag],
            None => vec![self.level()],
        };
        for &flag in self.spec.standard.flags {
            // Ours would come later than the user's, and so would win.
            if !(is_a_standard(flag) && self.compiler.has_a_standard()) {
                flags.push(flag);
            }
        }
        flags.push("-DONLINE_JUDGE");
        if let Some(checks) = self.spec.purpose.checks() {
            flags.extend(self.dialect.checked_flags);
            flags.extend([checks.sanitizers, checks.extras]);
            flags.push("-fno-sanitize-recover=all");
        }
        if self.pragma().is_some() {
            flags.push("-include /dev/stdin");
        }
        let stack = format!("-Wl,--stack,{}", self.spec.stack.0);
        if cfg!(windows) {
            // Another libstdc++-6.dll on the PATH would keep the program from starting.
            flags.extend(["-static", &stack]);
        }
        words(&flags).collect()
    }

    /// A compiler takes `A.CC` for an object file, unless it is told the language.
    fn name_of(&self, file: &Path) -> Vec<OsString> {
        let ending = file.extension().unwrap_or_default();
        if ending == ending.to_ascii_lowercase() {
            return vec![file.into()];
        }
        let mut naming: Vec<_> = words(&["-x", self.dialect.name]).collect();
        naming.push(file.into());
        naming.extend(words(&["-x none"]));
        naming
    }

    fn level(&self) -> &'static str {
        match self.spec.purpose {
            Purpose::Judge | Purpose::SecondChance => "-O2",
            // An optimiser would drop some of the faulty accesses before they are checked.
            Purpose::Checked(_) => "-O0",
            // These two checks take a constant's address, so it would need a definition after all.
            Purpose::CheckedAndOptimised(_) => "-O1 -fno-sanitize=null,alignment",
        }
    }
}

/// The variable's list without this folder, which is to come last. None if it is not on the list.
fn without_folder(variable: &str, folder: &Path) -> Option<OsString> {
    let list = env::var_os(variable).filter(|list| !list.is_empty())?;
    let is_it = |entry: &PathBuf| tools::is_same_folder(entry, folder);
    let (its_names, others): (Vec<_>, Vec<_>) = env::split_paths(&list).partition(is_it);
    if its_names.is_empty() {
        return None;
    }
    env::join_paths(others).ok()
}

fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if folder != Path::new("") => folder,
        _ => Path::new("."),
    }
}

struct Compiler {
    as_typed: Vec<OsString>,
    /// Where the first of those words leads.
    path: PathBuf,
}

impl Compiler {
    /// The variable may hold a path with spaces, or several words, as `ccache g++` does.
    fn find(dialect: &Dialect) -> Result<Self> {
        let variable = dialect.compiler_variable;
        let whole = env::var_os(variable).unwrap_or_default();
        if let Some(path) = locate(&whole) {
            let as_typed = vec![whole];
            return Ok(Self { as_typed, path });
        }
        let words = words_of(variable)?;
        let Some(name) = words.first() else {
            let cure = format!("install one, or set {variable} to a compiler");
            let path = tools::find(&dialect.usual_compilers, &cure)?;
            let as_typed = vec![path.file_name().unwrap_or_default().into()];
            return Ok(Self { as_typed, path });
        };
        let cure = format!("correct {variable}, or unset it");
        let missing = || format!("{variable} names {name}, which can't be found; {cure}");
        let path = locate(name).with_context(missing)?;
        let as_typed = words.into_iter().map(OsString::from).collect();
        Ok(Self { as_typed, path })
    }

    fn has_a_standard(&self) -> bool {
        let mut words = self.as_typed.iter().filter_map(|word| word.to_str());
        words.any(is_a_standard)
    }
}

fn is_a_standard(flag: &str) -> bool {
    let name = flag.split('=').next().unwrap_or_default();
    ["-std", "--std", "-ansi", "--ansi"].contains(&name)
}

fn words_of(variable: &str) -> Result<Vec<String>> {
    let value = env::var_os(variable).unwrap_or_default();
    let mut value = value.to_string_lossy().into_owned();
    if cfg!(windows) {
        value = value.replace('\\', r"\\");
    }
    shlex::split(&value).with_context(|| format!("{variable} has a quote that is not closed"))
}
