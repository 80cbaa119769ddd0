//! Writes `.in` and `.out` pairs: all of them or none, and never over a file.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::solved::Solved;

fn paths(folder: &Path, name: &str) -> [PathBuf; 2] {
    ["in", "out"].map(|extension| folder.join(format!("{name}.{extension}")))
}

/// A dangling link counts, too.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Finds out whether a pair could be saved, and leaves no trace.
pub fn ensure_writable(folder: &Path) -> Result<()> {
    let cannot = || format!("can't save in {}", folder.display());
    let nearest = folder.ancestors().find(|path| is_taken(path));
    let nearest = nearest.unwrap_or(Path::new("."));
    ensure!(
        nearest.is_dir(),
        "{}: {} is not a folder",
        cannot(),
        nearest.display()
    );
    let probe = tempfile::tempfile_in(nearest);
    probe
        .and_then(|mut file| file.write_all(b"\n"))
        .with_context(cannot)
}

/// Writes a pair under the first free name, by default in a new temporary folder. Returns the path
/// of the input.
pub fn save(test: &Solved, stem: &str, folder: Option<&Path>) -> Result<PathBuf> {
    let folder = match folder {
        Some(folder) => folder.into(),
        None => {
            let folder = tempfile::Builder::new().prefix("laststone-").tempdir();
            folder
                .context("can't make a folder for the failing input")?
                .keep()
        }
    };
    let is_free = |name: &String| !paths(&folder, name).iter().any(|path| is_taken(path));
    let mut names = (1u64..).map(|number| format!("{stem}-{number}"));
    let name = names.find(is_free).expect("some name is free");
    let [input, _] = paths(&folder, &name);
    write_pairs(&folder, &[(name, test)])?;
    Ok(input)
}

pub fn write_pairs(folder: &Path, pairs: &[(String, &Solved)]) -> Result<()> {
    let files: Vec<_> = pairs
        .iter()
        .flat_map(|(name, pair)| {
            paths(folder, name)
                .into_iter()
                .zip([&pair.input, &pair.output])
        })
        .collect();
    if let Some((path, _)) = files.iter().find(|(path, _)| is_taken(path)) {
        bail!("{} already exists, so nothing was written", path.display());
    }
    fs::create_dir_all(folder)
        .with_context(|| format!("can't make the folder {}", folder.display()))?;

    let mut created = Vec::new();
    for (path, bytes) in &files {
        let file = File::create_new(path).inspect(|_| created.push(path));
        if let Err(error) = file.and_then(|mut file| file.write_all(bytes)) {
            created
                .into_iter()
                .for_each(|path| _ = fs::remove_file(path));
            return Err(error).context(format!(
                "can't write {}, so nothing was kept",
                path.display()
            ));
        }
    }
    Ok(())
}
