//! Finds the tests in a folder of the user's.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::{DirEntry, WalkDir};

use crate::text::count;

/// The endings of a stored answer, each in both letter cases.
const ANSWERS: [[&str; 2]; 2] = [["out", "OUT"], ["ans", "ANS"]];

pub struct TestFiles {
    /// In the order of their names.
    pub inputs: Vec<PathBuf>,
    /// A sentence on the files that are neither an input nor its answer, as they may be tests too.
    pub passed_over: Option<String>,
}

impl TestFiles {
    /// The file itself, or the `.in` files of a folder and its subfolders.
    pub fn at(path: &Path) -> Result<Self> {
        if !path.is_dir() {
            return Ok(Self {
                inputs: vec![path.into()],
                passed_over: None,
            });
        }
        let (inputs, mut others): (Vec<_>, Vec<_>) =
            files_in(path)?.into_iter().partition(|file| is_test(file));
        let answers: HashSet<_> = inputs
            .iter()
            .flat_map(|input| answer_names(input))
            .collect();
        others.retain(|file| !answers.contains(file));
        let passed_over = note_on(&others);

        if inputs.is_empty() {
            let note = passed_over.map_or(String::new(), |line| format!("\n{line}"));
            bail!("the folder {} has no .in file{note}", path.display());
        }
        Ok(Self {
            inputs,
            passed_over,
        })
    }
}

fn note_on(others: &[PathBuf]) -> Option<String> {
    let first = others.first()?.display();
    let files = count(others.len(), "file");
    let rule = "a test is a regular file whose name ends in .in";
    Some(format!("Passed over {files}, first {first}: {rule}"))
}

fn answer_names(input: &Path) -> impl Iterator<Item = PathBuf> {
    let endings = ANSWERS.into_iter().flatten();
    endings.map(|ending| input.with_extension(ending))
}

/// One for each ending at most, as on some systems both letter cases name the same file.
pub fn stored_answers(input: &Path) -> Vec<PathBuf> {
    let mut answers = Vec::new();
    if ends_in_in(input) {
        for endings in ANSWERS {
            let names = endings.map(|ending| input.with_extension(ending));
            answers.extend(names.into_iter().find(|name| name.is_file()));
        }
    }
    answers
}

/// Reading a named pipe or a device might never end. A link that leads nowhere does count, so that
/// a lost test is refused.
fn is_test(file: &Path) -> bool {
    ends_in_in(file) && (file.is_file() || !file.exists())
}

fn ends_in_in(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("in")
}

/// Hidden files are no tests: a Mac leaves a `._1.in` beside each `1.in`.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.is_hidden();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            // The link leads to a folder that is being walked already.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let Some(link) = error.path().filter(|path| leads_nowhere(path)) else {
                    return Err(error).context("can't read the tests");
                };
                // Emacs keeps a hidden one as a lock.
                if !opens_with_a_dot(link) {
                    files.push(link.into());
                }
            }
        }
    }
    Ok(files)
}

fn leads_nowhere(path: &Path) -> bool {
    path.is_symlink() && !path.exists()
}

fn opens_with_a_dot(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".")
}
