//! Asks whether the judge could really give an input.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};

use crate::cases::TestFiles;
use crate::game::Game;
use crate::input::{Framing, Numbers, Reader, Source, Strictness};
use crate::text::output;

/// The error has a line for each bad file.
pub fn run<G: Game>(paths: &[PathBuf]) -> Result<()> {
    let mut errors = Vec::new();
    for path in paths.iter().flat_map(|path| expand(path)) {
        match TestFiles::at(&path) {
            Ok(files) => errors.extend(validate_all::<G>(files)),
            Err(error) => errors.push(error),
        }
    }
    let lines: Vec<_> = errors.iter().map(|error| format!("{error:#}")).collect();
    ensure!(lines.is_empty(), lines.join("\n"));
    Ok(())
}

fn validate_all<G: Game>(files: TestFiles) -> Vec<Error> {
    if let Some(note) = files.passed_over {
        output::tell(note);
    }
    let results = files.inputs.iter().map(|file| validate::<G>(file));
    results.filter_map(Result::err).collect()
}

fn validate<G: Game>(file: &Path) -> Result<()> {
    let source = Source::open(file)?;
    let mut reader = Reader::new(source, G::FORMAT, Framing::Counts, Strictness::Exact)?;
    while reader.next_case()? {
        reader.rest()?;
    }
    Ok(())
}

/// The shells of Windows leave `t\*.in` to the program.
fn expand(file: &Path) -> Vec<PathBuf> {
    #[cfg(windows)]
    if let Some(pattern) = file.to_str().filter(|name| name.contains(['*', '?']))
        && let Ok(matches) = glob::glob(&pattern.replace('[', "[[]"))
    {
        let matches: Vec<_> = matches.flatten().collect();
        if !matches.is_empty() {
            return matches;
        }
    }
    vec![file.into()]
}
