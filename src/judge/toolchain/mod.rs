//! From a source file to programs that can be run. There is a file for each language, and
//! `builder/` does what they all share.

mod builder;
mod c;
mod java;
mod language;
mod message;
mod python;
mod refusal;
mod rust;
mod source;
mod tools;
mod variables;

use std::path::Path;

use anyhow::{Result, bail, ensure};

pub use self::builder::Builder;
use self::language::Language;
pub use self::language::{Standard, VirtualMachine, Warning};
pub use self::message::Message;
pub use self::refusal::CompileError;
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
    let mut languages = LANGUAGES.into_iter();
    languages.find(|language| language.extensions.contains(&extension.as_str()))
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
    let Some(language) = by_extension(source) else {
        let endings = LANGUAGES.map(|language| language.extensions).concat();
        let endings = endings.join(", .");
        let cure = cure_for_no_source(source);
        bail!("{name} is not a source file (.{endings}); {cure}");
    };
    if let Ok(false) = source.try_exists() {
        bail!("there is no file {name}; check its name and folder");
    }
    ensure!(source.is_file(), "{name} is not a file");
    Ok(language)
}

fn cure_for_no_source(path: &Path) -> String {
    // Joining leaves an absolute path as it is.
    let program = Path::new(".").join(path.strip_prefix(".").unwrap_or(path));
    if locate(&program).is_some() {
        let line = command_line(&[&program]);
        format!("to run it as it is, write `-- {line}`")
    } else {
        "for another language, write `--` and the command that runs your program".into()
    }
}
