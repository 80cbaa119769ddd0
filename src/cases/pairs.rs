//! Writes `.in` and `.out` pairs: never over a file, and never a part of one under its name.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::Solved;
use super::draft::{Draft, Wanted, is_taken};

/// A suite is drafted in a folder of this name, followed by the seed. If that folder is still
/// there, the suite was cut short.
const UNFINISHED: &str = ".laststone-unfinished-";

pub struct Pair {
    /// The name of both files, without an ending.
    pub name: String,
    pub test: Solved,
}

/// Finds out whether a pair could be saved, and leaves no trace.
pub fn ensure_writable(folder: &Path) -> Result<()> {
    let cannot = || format!("can't save in {}", folder.display());
    let nearest = folder.ancestors().find(|path| is_taken(path));
    let nearest = nearest.unwrap_or(Path::new("."));
    let name = nearest.display();
    ensure!(nearest.is_dir(), "{}: {name} is not a folder", cannot());
    let mut probe = tempfile::tempfile_in(nearest).with_context(cannot)?;
    probe.write_all(b"\n").with_context(cannot)
}

/// Writes a pair under the first free name, by default in a new temporary folder. Returns the path
/// of the input.
pub fn save(test: &Solved, stem: &str, folder: Option<&Path>) -> Result<PathBuf> {
    let folder = match folder {
        Some(folder) => folder.into(),
        None => new_temporary_folder()?,
    };
    create_folder(&folder)?;
    let mut number = 0u64;
    loop {
        number += 1;
        let [input, output] = files_of(test, &folder, &format!("{stem}-{number}"));
        if is_taken(&input.path) || is_taken(&output.path) {
            continue;
        }
        let placed = place_both(input.draft_in(&folder)?, output.draft_in(&folder)?);
        match placed {
            Ok(()) => return Ok(input.path),
            // Another call has taken the name since we looked.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error).context(input.cannot_write()),
        }
    }
}

fn place_both(input: Draft, output: Draft) -> io::Result<()> {
    let input_path = &input.wanted.path;
    input.place()?;
    let placed = output.place();
    if placed.is_err() {
        let _ = fs::remove_file(input_path);
    }
    placed
}

/// The seed of a suite that was cut short in this folder.
pub fn unfinished_seed(folder: &Path) -> Option<u64> {
    unfinished_seeds(folder).next()
}

/// Writes a suite, or the rest of one that was cut short.
pub fn write_suite(folder: &Path, seed: u64, pairs: &[Pair]) -> Result<()> {
    let files = pairs
        .iter()
        .flat_map(|pair| files_of(&pair.test, folder, &pair.name));
    let (present, missing): (Vec<_>, Vec<_>) = files.partition(|file| is_taken(&file.path));
    let drafts_folder = folder_for_drafts(folder, seed);

    let is_finished = missing.is_empty() && !drafts_folder.is_dir();
    if let Some(file) = first_in_the_way(&present, is_finished) {
        let name = file.path.display();
        bail!("{name} already exists, so nothing was written");
    }
    write_all(&missing, &drafts_folder)?;
    remove_all_drafts(folder);
    Ok(())
}

/// A suite that is not finished may keep the files that hold the right bytes.
fn first_in_the_way<'a>(present: &'a [Wanted], is_finished: bool) -> Option<&'a Wanted<'a>> {
    if is_finished {
        return present.first();
    }
    present.iter().find(|file| !file.is_in_place())
}

/// Another call may be writing this suite too, and may have counted on any file that is in place.
/// So none is taken back, and all that matters is whether they are there in the end.
fn write_all(files: &[Wanted], drafts_folder: &Path) -> Result<()> {
    let written = draft_all(files, drafts_folder).and_then(place_all);
    if written.is_err() && files.iter().all(Wanted::is_in_place) {
        return Ok(());
    }
    written
}

/// Drafts all the files, or leaves things as they were.
fn draft_all<'a>(files: &'a [Wanted], folder: &Path) -> Result<Vec<Draft<'a>>> {
    let was_cut_short = folder.is_dir();
    create_folder(folder)?;
    let drafts: Result<_> = files.iter().map(|file| file.draft_in(folder)).collect();
    if drafts.is_err() && !was_cut_short {
        let _ = fs::remove_dir(folder);
    }
    drafts
}

fn place_all(drafts: Vec<Draft>) -> Result<()> {
    for draft in drafts {
        let wanted = draft.wanted;
        if let Err(error) = draft.place()
            && !wanted.is_in_place()
        {
            return Err(error).context(wanted.cannot_write());
        }
    }
    Ok(())
}

fn remove_all_drafts(suite: &Path) {
    for seed in unfinished_seeds(suite) {
        let _ = fs::remove_dir_all(folder_for_drafts(suite, seed));
    }
}

fn folder_for_drafts(suite: &Path, seed: u64) -> PathBuf {
    suite.join(format!("{UNFINISHED}{seed}"))
}

fn unfinished_seeds(suite: &Path) -> impl Iterator<Item = u64> {
    let entries = fs::read_dir(suite).into_iter().flatten().flatten();
    entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        name.strip_prefix(UNFINISHED)?.parse().ok()
    })
}

fn files_of<'a>(test: &'a Solved, folder: &Path, name: &str) -> [Wanted<'a>; 2] {
    let input = Wanted {
        path: folder.join(format!("{name}.in")),
        bytes: &test.input,
    };
    let output = Wanted {
        path: folder.join(format!("{name}.out")),
        bytes: &test.output,
    };
    [input, output]
}

fn new_temporary_folder() -> Result<PathBuf> {
    let folder = tempfile::Builder::new().prefix("laststone-").tempdir();
    let folder = folder.context("can't make a folder for the failing input")?;
    Ok(folder.keep())
}

fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("can't make the folder {}", folder.display()))
}
