//! Reads the user's own inputs.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::score::Scoring;
use crate::cases::{Catalogue, Solved, subtask_of};

/// One file, or every `.in` file of a folder: by subtask, and within that by name.
pub fn load<G: Catalogue>(path: &Path) -> Result<Vec<(PathBuf, Solved)>> {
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
    let read = |file: PathBuf| Solved::from_file::<G>(&file).map(|test| (file, test));
    let mut tests = files.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    tests.sort_by_cached_key(|(_, test)| subtask_of::<G>(&test.batch));
    Ok(tests)
}

/// Requires the order that [`load`] gives.
pub fn scoring<G: Catalogue>(tests: &[Solved]) -> Scoring {
    let mut scoring = Scoring::default();
    for (index, subtask) in G::SUBTASKS.iter().enumerate() {
        match tests
            .iter()
            .rposition(|test| subtask_of::<G>(&test.batch) == index)
        {
            Some(last) => scoring.award(subtask, last + 1),
            None => scoring.withhold(format!(
                "The subtask n ≤ {} has no file, so it and any later one are not scored.",
                subtask.max
            )),
        }
    }
    scoring
}
