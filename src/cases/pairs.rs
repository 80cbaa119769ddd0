//! Writes `.in` and `.out` pairs: never over a file, and never a part of one under its name.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempPath;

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
    let name = nearest.display();
    ensure!(nearest.is_dir(), "{}: {name} is not a folder", cannot());
    let probe = tempfile::tempfile_in(nearest).and_then(|mut file| file.write_all(b"\n"));
    probe.with_context(cannot)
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
        let [staged_in, staged_out] = stage(&files, &folder)?.try_into().expect("a pair");
        let placed = place(staged_in, &input).and_then(|()| {
            place(staged_out, &files[1].0).inspect_err(|_| _ = fs::remove_file(&input))
        });
        match placed {
            // Another call has taken the name since we looked.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            placed => return placed.with_context(|| cannot_write(&input)).map(|()| input),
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
    let is_in_the_way = |(path, bytes): &&(PathBuf, &[u8])| is_finished || !holds(path, bytes);
    if let Some((path, _)) = there.iter().find(is_in_the_way) {
        bail!("{} already exists, so nothing was written", path.display());
    }

    // Another call may be writing this suite too, and may have counted on any file that is in
    // place. So none is taken back, and all that matters is whether they are there in the end.
    let staged = create_folder(&staging).and_then(|()| stage(&missing, &staging));
    if staged.is_err() && !was_cut_short {
        let _ = fs::remove_dir(&staging);
    }
    let placed = staged.and_then(|staged| {
        iter::zip(staged, &missing).try_for_each(|(file, (path, bytes))| match place(file, path) {
            Err(error) if !holds(path, bytes) => Err(error).context(cannot_write(path)),
            _ => Ok(()),
        })
    });
    if placed.is_err() && !missing.iter().all(|(path, bytes)| holds(path, bytes)) {
        return placed;
    }
    unfinished(folder).for_each(|(_, staging)| _ = fs::remove_dir_all(staging));
    Ok(())
}

fn unfinished(folder: &Path) -> impl Iterator<Item = (u64, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        Some((name.strip_prefix(UNFINISHED)?.parse().ok()?, entry.path()))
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

fn cannot_write(path: &Path) -> String {
    format!("can't write {}", path.display())
}

/// Writes all the files under temporary names, or none.
fn stage(files: &[(PathBuf, &[u8])], staging: &Path) -> Result<Vec<TempPath>> {
    let write = |(path, bytes): &(PathBuf, &[u8])| {
        // Unlike the usual temporary file, this one gets the permissions of any new file.
        let file = tempfile::Builder::new().make_in(staging, |path| File::create_new(path));
        let written = file.and_then(|mut file| file.as_file_mut().write_all(bytes).map(|()| file));
        let cannot = || cannot_write(path) + ", so nothing was kept";
        Ok(written.with_context(cannot)?.into_temp_path())
    };
    files.iter().map(write).collect()
}

fn place(file: TempPath, path: &Path) -> io::Result<()> {
    match file.persist_noclobber(path) {
        // Some file systems have no rename that refuses to overwrite.
        Err(refusal) if !is_taken(path) => Ok(refusal.path.persist(path)?),
        renamed => Ok(renamed?),
    }
}
