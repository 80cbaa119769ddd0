//! Writes `.in` and `.out` pairs: never over a file, and never a part of one under its name.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::Solved;

/// A suite is put together in a folder of this name, followed by the seed. If that folder is still
/// there, the suite was cut short.
const UNFINISHED: &str = ".laststone-unfinished-";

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
    create_folder(&folder)?;
    let mut pairs = (1u64..).map(|number| paths(&folder, &format!("{stem}-{number}")));
    loop {
        let is_free = |pair: &[PathBuf; 2]| !pair.iter().any(|path| is_taken(path));
        let [input, output] = pairs.find(is_free).expect("some name is free");
        let files = [(input.clone(), &test.input[..]), (output, &test.output)];
        let Err(error) = place(&files, &folder) else {
            return Ok(input);
        };
        // Another call may have taken the name since we looked.
        if error.downcast_ref().map(io::Error::kind) != Some(ErrorKind::AlreadyExists) {
            return Err(error);
        }
    }
}

/// The seed of a suite that was cut short in this folder.
pub fn unfinished_seed(folder: &Path) -> Option<u64> {
    unfinished(folder).map(|(seed, _)| seed).next()
}

/// Writes a suite, or the rest of one that was cut short.
pub fn write_suite(folder: &Path, seed: u64, pairs: &[(String, Solved)]) -> Result<()> {
    let files = pairs.iter().flat_map(|(name, pair)| {
        paths(folder, name)
            .into_iter()
            .zip([&pair.input[..], &pair.output])
    });
    let (there, missing): (Vec<_>, Vec<_>) = files.partition(|(path, _)| is_taken(path));
    let staging = folder.join(format!("{UNFINISHED}{seed}"));
    let was_cut_short = staging.is_dir();
    let is_finished = missing.is_empty() && !was_cut_short;
    if let Some((path, _)) = there
        .iter()
        .find(|(path, bytes)| is_finished || !holds(path, bytes))
    {
        bail!("{} already exists, so nothing was written", path.display());
    }

    create_folder(folder)?;
    let placed = create_folder(&staging).and_then(|()| place(&missing, &staging));
    if placed.is_ok() {
        unfinished(folder).for_each(|(_, staging)| _ = fs::remove_dir_all(staging));
    } else if !was_cut_short {
        let _ = fs::remove_dir_all(staging);
    }
    placed
}

fn unfinished(folder: &Path) -> impl Iterator<Item = (u64, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| {
        let seed = entry
            .file_name()
            .to_str()?
            .strip_prefix(UNFINISHED)?
            .parse()
            .ok()?;
        Some((seed, entry.path()))
    })
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    let is_alike = |file: fs::Metadata| file.is_file() && file.len() == bytes.len() as u64;
    path.symlink_metadata().is_ok_and(is_alike) && fs::read(path).is_ok_and(|found| found == bytes)
}

fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("can't make the folder {}", folder.display()))
}

/// Writes all the files under temporary names in `staging`, and only then moves them into place.
fn place(files: &[(PathBuf, &[u8])], staging: &Path) -> Result<()> {
    let cannot = |path: &Path| format!("can't write {}, so nothing was kept", path.display());
    let mut staged = Vec::new();
    for (path, bytes) in files {
        // Unlike the usual temporary file, this one gets the permissions of any new file.
        let file = tempfile::Builder::new().make_in(staging, |path| File::create_new(path));
        let written = file.and_then(|mut file| file.as_file_mut().write_all(bytes).map(|()| file));
        staged.push(written.with_context(|| cannot(path))?.into_temp_path());
    }
    for (index, (file, (path, _))) in staged.into_iter().zip(files).enumerate() {
        let renamed = match file.persist_noclobber(path) {
            // Some file systems have no rename that refuses to overwrite.
            Err(refusal) if !is_taken(path) => refusal.path.persist(path),
            renamed => renamed,
        };
        if let Err(refusal) = renamed {
            files[..index]
                .iter()
                .for_each(|(path, _)| _ = fs::remove_file(path));
            return Err(refusal.error).with_context(|| cannot(path));
        }
    }
    Ok(())
}
