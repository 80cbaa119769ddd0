//! Finds the tests in a folder of the user's.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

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
        let (inputs, mut others): (Vec<_>, Vec<_>) = match path.is_dir() {
            true => files_in(path)?.into_iter().partition(|file| is_input(file)),
            false => (vec![path.into()], Vec::new()),
        };
        let endings = ANSWERS.as_flattened().iter();
        let answers = endings.flat_map(|end| inputs.iter().map(move |it| it.with_extension(end)));
        let answers = HashSet::<_>::from_iter(answers);
        others.retain(|file| !answers.contains(file));
        let passed_over = others.first().map(|first| {
            let (files, first) = (count(others.len(), "file"), first.display());
            format!("Passed over {files}, first {first}: a test's name must end in .in")
        });
        if inputs.is_empty() {
            let others = passed_over.map_or(String::new(), |line| format!("\n{line}"));
            bail!("the folder {} has no .in file{others}", path.display());
        }
        Ok(Self {
            inputs,
            passed_over,
        })
    }
}

pub fn stored_answers(input: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = ANSWERS.map(|endings| endings.map(|end| input.with_extension(end)));
    let is_stored = |path: &PathBuf| is_input(input) && path.is_file();
    (paths.into_iter()).filter_map(move |either| either.into_iter().find(is_stored))
}

fn is_input(file: &Path) -> bool {
    (file.extension()).is_some_and(|end| end.eq_ignore_ascii_case("in"))
}

/// Hidden files are no tests: a Mac leaves a `._1.in` beside each `1.in`.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let (walk, mut files) = (walk.into_iter(), Vec::new());
    let is_shown = |path: &Path| {
        path.file_name()
            .is_some_and(|it| it.as_encoded_bytes()[0] != b'.')
    };
    for entry in walk.filter_entry(|it| it.depth() == 0 || !it.is_hidden()) {
        match entry {
            Ok(entry) => files.extend((!entry.file_type().is_dir()).then(|| entry.into_path())),
            // The link leads to a folder that is being walked already.
            Err(error) if error.loop_ancestor().is_some() => {}
            // A link that leads nowhere counts as a file. Emacs keeps a hidden one as a lock.
            Err(error) => match error.path().filter(|it| it.is_symlink() && !it.exists()) {
                Some(link) => files.extend(is_shown(link).then(|| link.into())),
                None => Err(error).context("can't read the tests")?,
            },
        }
    }
    Ok(files)
}
