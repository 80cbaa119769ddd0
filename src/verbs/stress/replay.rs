//! Runs the user's own inputs.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::tester::{Failure, Task, Tester};
use crate::cases::Solved;
use crate::game::Game;

/// Reads one file, or every `.in` file of a folder in the order of their names.
pub fn load<G: Game>(path: &Path) -> Result<Vec<Task<PathBuf>>> {
    let mut files = vec![path.to_owned()];
    if path.is_dir() {
        let name = path.display();
        let list = fs::read_dir(path).and_then(|list| list.map(|file| Ok(file?.path())).collect());
        files = list.with_context(|| format!("can't read the folder {name}"))?;
        files.retain(|file| {
            file.extension()
                .is_some_and(|end| end.eq_ignore_ascii_case("in"))
        });
        files.sort();
        ensure!(!files.is_empty(), "the folder {name} has no .in file");
    }
    let task = |file: PathBuf| {
        Ok(Task {
            test: Solved::from_file::<G>(&file)?,
            label: file,
            is_checked: true,
        })
    };
    files.into_iter().map(task).collect()
}

pub fn run(tester: &mut Tester, tasks: Vec<Task<PathBuf>>) -> Result<Option<(PathBuf, Failure)>> {
    let total = tasks.len();
    let Some(mut caught) = tester.first_failure(tasks.into_iter().map(Ok), total, |_| ())? else {
        return Ok(None);
    };
    tester.diagnose(&mut caught.failure)?;
    Ok(Some((caught.label, caught.failure)))
}
