//! Asks whether the judge could really give an input.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::game::Game;
use crate::input::{Framing, Numbers, Reader, Source, Strictness};

/// The error has a line for each bad file.
pub fn run<G: Game>(files: &[PathBuf]) -> Result<()> {
    let files = files.iter().flat_map(|file| expand(file));
    let errors = files.filter_map(|file| validate::<G>(&file).err());
    let errors: Vec<_> = errors.map(|error| format!("{error:#}")).collect();
    ensure!(errors.is_empty(), errors.join("\n"));
    Ok(())
}

fn validate<G: Game>(file: &Path) -> Result<()> {
    let mut reader = Reader::new(
        Source::open(file)?,
        G::FORMAT,
        Framing::Counts,
        Strictness::Exact,
    )?;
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
