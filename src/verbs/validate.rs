//! Asks whether the judge could really give an input.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::cases::TestFiles;
use crate::game::Game;
use crate::input::{Framing, Numbers, Reader, Source, Strictness};
use crate::text::output;

/// The error has a line for each bad file.
pub fn run<G: Game>(paths: &[PathBuf]) -> Result<()> {
    let mut errors = Vec::new();
    for path in paths.iter().flat_map(|path| expand(path)) {
        match TestFiles::at(&path) {
            Ok(files) => {
                errors.extend(files.inputs.iter().filter_map(|it| validate::<G>(it).err()));
                files.passed_over.into_iter().for_each(output::tell);
            }
            Err(error) => errors.push(error),
        }
    }
    let errors = Vec::from_iter(errors.iter().map(|error| format!("{error:#}")));
    ensure!(errors.is_empty(), errors.join("\n"));
    Ok(())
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
        && let matches @ [_, ..] = &matches.flatten().collect::<Vec<_>>()[..]
    {
        return matches.to_vec();
    }
    vec![file.into()]
}
