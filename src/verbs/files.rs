//! Writes `.in` and `.out` pairs: all of them or none, and never over a file.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::solved::Solved;

pub fn paths(folder: &Path, name: &str) -> [PathBuf; 2] {
    ["in", "out"].map(|extension| folder.join(format!("{name}.{extension}")))
}

/// A dangling link counts, too.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn write_pairs(folder: &Path, pairs: &[(String, Solved)]) -> Result<()> {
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
