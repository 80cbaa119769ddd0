//! From a source file to programs that can be run. There is a file for each language, and
//! `builder/` does what they all share.

mod builder;
mod c;
mod java;
mod language;
mod python;
mod rust;
mod source;
mod tools;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};

pub use self::builder::{Builder, Checked};
use self::language::Language;
pub use self::language::{CompileError, Executable};
pub use self::source::SourceFile;
pub use self::tools::BrokenTools;
use super::system::{command_line, locate};

const LANGUAGES: [&Language; 5] = [&c::CPP, &c::C, &java::JAVA, &python::PYTHON, &rust::RUST];

fn by_extension(source: &Path) -> Option<&'static Language> {
    let extension = match source.extension()?.to_str()? {
        // This is the one ending whose letter case matters to GCC and clang.
        "C" => "cpp".into(),
        extension => extension.to_ascii_lowercase(),
    };
    (LANGUAGES.into_iter()).find(|language| language.extensions.contains(&&*extension))
}

pub fn is_source(path: &Path) -> bool {
    by_extension(path).is_some()
}

pub fn language_of(source: &Path) -> Result<&'static Language> {
    let name = source.display();
    ensure!(
        !source.is_dir(),
        "{name} is a folder; name the source file in it"
    );
    if let Some(language) = by_extension(source) {
        ensure!(
            fs::exists(source).unwrap_or(true),
            "there is no file {name}; check its name and folder"
        );
        ensure!(source.is_file(), "{name} is not a file");
        return Ok(language);
    }
    let known = LANGUAGES.map(|language| language.extensions.join(", ."));
    // Joining leaves an absolute path as it is.
    let program = Path::new(".").join(source.strip_prefix(".").unwrap_or(source));
    let cure = match locate(&program) {
        Some(_) => format!(
            "to run it as it is, write `-- {}`",
            command_line(&[program])
        ),
        None => "for another language, write `--` and the command that runs your program".into(),
    };
    bail!(
        "{name} is not a source file (.{}); {cure}",
        known.join(", .")
    )
}
