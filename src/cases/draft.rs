//! Writes a file under a temporary name first, so that its own name never holds a part of it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

/// A file that is to be written.
pub struct Wanted<'a> {
    pub path: PathBuf,
    pub bytes: &'a [u8],
}

/// The whole file, under a temporary name. It is removed if it is dropped.
pub struct Draft<'a> {
    temporary: TempPath,
    pub wanted: &'a Wanted<'a>,
}

impl Wanted<'_> {
    /// The `folder` must be on the same file system as the file's own path.
    pub fn draft_in(&self, folder: &Path) -> Result<Draft<'_>> {
        let written = write_temporary(folder, self.bytes);
        let temporary = written.with_context(|| self.cannot_write() + ", so nothing was kept")?;
        Ok(Draft {
            temporary,
            wanted: self,
        })
    }

    /// Whether its path holds its bytes already.
    pub fn is_in_place(&self) -> bool {
        let Ok(file) = self.path.symlink_metadata() else {
            return false;
        };
        let is_alike = file.is_file() && file.len() == self.bytes.len() as u64;
        is_alike && fs::read(&self.path).is_ok_and(|found| found == self.bytes)
    }

    pub fn cannot_write(&self) -> String {
        format!("can't write {}", self.path.display())
    }
}

impl Draft<'_> {
    /// Gives the file its own name, unless that is taken.
    pub fn place(self) -> io::Result<()> {
        let path = &self.wanted.path;
        match self.temporary.persist_noclobber(path) {
            Ok(()) => Ok(()),
            Err(refusal) if is_taken(path) => Err(refusal.into()),
            // Some file systems have no rename that refuses to overwrite.
            Err(refusal) => Ok(refusal.path.persist(path)?),
        }
    }
}

/// A dangling link counts, too.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn write_temporary(folder: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    // Unlike the usual temporary file, this one gets the permissions of any new file.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file.into_temp_path())
}
