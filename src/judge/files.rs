//! Temporary files, and the reading of files that may be huge.

use std::env;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::game::Size;

/// A new temporary folder, with an absolute path.
pub fn scratch_folder() -> Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("laststone-run-").tempdir();
    folder.with_context(cannot_write)
}

pub fn cannot_write() -> String {
    let folder = env::temp_dir();
    format!("can't write temporary files in {}", folder.display())
}

/// Fails if a temporary file of `size` can't grow by `room`, be the disk full or `ulimit -f` low.
/// It tries a new file, as a file that the program made might be a link to the user's own.
pub fn ensure_room(size: Size, room: Size) -> Result<()> {
    let probe = || {
        let mut file = tempfile::tempfile()?;
        file.seek(SeekFrom::Start(size.0))?;
        io::copy(&mut io::repeat(0).take(room.0), &mut file)
    };
    probe().with_context(cannot_write)?;
    Ok(())
}

/// Zero for a file that is not there.
pub fn file_size(path: impl AsRef<Path>) -> Size {
    Size(fs::metadata(path).map_or(0, |file| file.len()))
}

pub fn read_part(path: &Path, start: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
