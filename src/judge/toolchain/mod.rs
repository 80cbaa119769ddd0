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

use std::path::Path;

use anyhow::{Result, bail};

pub use self::builder::Builder;
use self::language::Language;
pub use self::language::{CompileError, Standard};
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
    match (by_extension(source), source.try_exists()) {
        _ if source.is_dir() => bail!("{name} is a folder; name the source file in it"),
        (Some(language), _) if source.is_file() => return Ok(language),
        (Some(_), Ok(false)) => bail!("there is no file {name}; check its name and folder"),
        (Some(_), _) => bail!("{name} is not a file"),
        (None, _) => {}
    }
    let endings = LANGUAGES.map(|it| it.extensions).concat().join(", .");
    // Joining leaves an absolute path as it is.
    let program = Path::new(".").join(source.strip_prefix(".").unwrap_or(source));
    let line = command_line(&[&program]);
    let cure = match locate(&program) {
        Some(_) => format!("to run it as it is, write `-- {line}`"),
        None => "for another language, write `--` and the command that runs your program".into(),
    };
    bail!("{name} is not a source file (.{endings}); {cure}")
}
