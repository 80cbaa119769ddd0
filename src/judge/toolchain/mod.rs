//! From a source file, or a typed command, to something that can be run.

mod c;
mod java;
mod python;
mod recipe;
mod rust;
mod workshop;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

pub use self::recipe::Checks;
use self::recipe::{CHECKED_STACK, Recipe};
pub use self::workshop::CompileError;
use self::workshop::{Workshop, start_of};
use super::program::{Channel, FileNames, Program};
use super::runner::Build;
use super::system::{command_line, locate};
use crate::game::{Game, Limits, Size};

type Language = (&'static [&'static str], fn(&Workshop) -> Result<Recipe>);

const LANGUAGES: [Language; 5] = [
    (&["cpp", "cc", "cxx"], |shop| c::CPP.build(shop)),
    (&["c"], |shop| c::C.build(shop)),
    (&["java"], java::build),
    (&["py"], python::build),
    (&["rs"], rust::build),
];

/// Every thread reserves as much as the main stack may take, and systems refuse huge reserves.
const MAX_STACK: Size = Size::mebibytes(2048);

/// The program under test.
pub struct Solution {
    plain: Program,
    checked: Option<Program>,
    /// None for a typed command.
    origin: Option<Origin>,
}

struct Origin {
    /// Holds the built files.
    workshop: Workshop,
    how: String,
    checks: Option<Checks>,
}

impl Solution {
    pub fn typed(words: &[OsString], files: Option<FileNames>, limits: Limits) -> Result<Self> {
        let name = Path::new(&words[0]);
        ensure!(
            language_of(name).is_err() || locate(name).is_some(),
            "can't start {}, which is a source file; to build and run it, leave out the `--`",
            name.display()
        );
        Ok(Self {
            plain: Program::typed(words, files, stack(limits))?,
            checked: None,
            origin: None,
        })
    }

    /// Fails with a [`CompileError`] if that is the source's fault.
    pub fn build<G: Game>(source: &Path, files: Option<FileNames>, limits: Limits) -> Result<Self> {
        let (_, build) = language_of(source)?;
        let workshop = Workshop::new(source, limits.memory, stack(limits))?;
        let recipe = build(&workshop)?;
        let channel = match (files, G::FILES) {
            (Some(names), _) => Channel::Files(names),
            (None, Some([input, output])) => Channel::Either(FileNames {
                input: input.into(),
                output: output.into(),
            }),
            (None, None) => Channel::Streams,
        };
        let checked = recipe.checked.map(|words| Program {
            variables: c::sanitizer_options(),
            ..Program::in_scratch(words, channel.clone(), CHECKED_STACK.max(stack(limits)))
        });
        Ok(Self {
            plain: Program::in_scratch(recipe.plain, channel, stack(limits)),
            checked,
            origin: Some(Origin {
                workshop,
                how: recipe.how,
                checks: recipe.checks,
            }),
        })
    }

    pub(super) fn program(&self, build: Build) -> &Program {
        match build {
            Build::Judge => &self.plain,
            Build::Checked => self.checked.as_ref().expect("there is a checked build"),
        }
    }

    pub fn has_checked_build(&self) -> bool {
        self.checked.is_some()
    }

    /// The absolute path of the source file.
    pub fn source(&self) -> Option<&Path> {
        Some(&self.origin.as_ref()?.workshop.source)
    }

    /// One line on how the source was built.
    pub fn how(&self) -> Option<&str> {
        Some(&self.origin.as_ref()?.how)
    }

    /// None for a language that needs no checks.
    pub fn checks(&self) -> Option<Checks> {
        self.origin.as_ref()?.checks
    }

    /// The data files that the source names, and that it is not given.
    pub fn other_files(&self) -> Vec<String> {
        let Some(Origin { workshop, .. }) = &self.origin else {
            return Vec::new();
        };
        let given = self.plain.channel.files();
        let is_given =
            |name| given.is_some_and(|given| name == given.input || name == given.output);
        let is_data = |name: &str| {
            let is_name =
                |character: char| character.is_alphanumeric() || "._-".contains(character);
            let extensions = [".txt", ".in", ".inp", ".out", ".ans", ".dat"];
            let lower = name.to_lowercase();
            name.chars().all(is_name) && extensions.iter().any(|end| lower.ends_with(end))
        };
        let mut names = Vec::new();
        for name in workshop.text.split(['"', '\'']) {
            if is_data(name) && !is_given(name) && !names.iter().any(|known| known == name) {
                names.push(name.to_owned());
            }
        }
        names
    }

    /// Whether a typed command, or a file that it names, holds this text.
    pub fn mentions(&self, text: &str) -> bool {
        let holds = |bytes: &[u8]| memchr::memmem::find(bytes, text.as_bytes()).is_some();
        let file_holds =
            |path: &Path| path.is_file() && start_of(path).is_ok_and(|file| holds(&file));
        (self.plain.words.iter())
            .any(|word| holds(word.as_encoded_bytes()) || file_holds(word.as_ref()))
    }
}

fn stack(limits: Limits) -> Size {
    limits.memory.min(MAX_STACK)
}

fn language_of(source: &Path) -> Result<Language> {
    let name = source.display();
    let extension = source.extension().unwrap_or_default();
    let is_it = |(extensions, _): &Language| extensions.iter().any(|known| extension == *known);
    ensure!(
        !source.is_dir(),
        "{name} is a folder; name the source file in it"
    );
    if let Some(language) = LANGUAGES.into_iter().find(is_it) {
        ensure!(
            fs::exists(source).unwrap_or(true),
            "there is no file {name}; check its name and folder"
        );
        ensure!(source.is_file(), "{name} is not a file");
        return Ok(language);
    }
    let is_bare = source.components().count() == 1 && source.exists();
    let program = if is_bare {
        Path::new(".").join(source)
    } else {
        PathBuf::from(source)
    };
    let known = LANGUAGES
        .map(|(extensions, _)| extensions.join(", ."))
        .join(", .");
    bail!(
        "{name} is not a source file (.{known}); to run a program, write `-- {}`, \
         and for another language, `--` and the command that runs it",
        command_line(&[program.into()])
    )
}
