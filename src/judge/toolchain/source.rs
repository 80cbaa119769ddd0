//! A source file, as it was when the call began.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::game::Size;
use crate::judge::files::read_part;

pub const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// Judges take some tens of kilobytes.
const MAX_SOURCE: Size = Size::mebibytes(16);

pub struct SourceFile {
    pub as_typed: PathBuf,
    pub absolute: PathBuf,
    pub bytes: Vec<u8>,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let bytes = read_part(path, 0, MAX_SOURCE.0 + 1);
        let bytes = bytes.with_context(|| format!("can't read {name}"))?;
        ensure!(
            bytes.len() as u64 <= MAX_SOURCE.0,
            "{name} is larger than {MAX_SOURCE}, which no judge accepts"
        );
        Ok(Self {
            as_typed: path.into(),
            absolute: path::absolute(path)?,
            bytes,
        })
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    /// It may have a byte-order mark. Without one, its first character still has a zero byte.
    pub fn is_utf16(&self) -> bool {
        matches!(
            self.bytes[..],
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..] | [_, 0, ..]
        )
    }

    pub fn name(&self) -> &OsStr {
        self.absolute.file_name().expect("a file has a name")
    }

    pub fn folder(&self) -> &Path {
        self.absolute.parent().expect("a file is in a folder")
    }

    /// If the source is a link, this is the folder of the file that it leads to.
    pub fn real_folder(&self) -> Result<PathBuf> {
        Ok(dunce::canonicalize(&self.absolute)?.with_file_name(""))
    }

    /// A compiler reads the user's own file, so two builds could come from two texts.
    pub fn ensure_unchanged(&self) -> Result<()> {
        ensure!(
            Self::read(&self.as_typed)?.bytes == self.bytes,
            "{} changed while it was being built; try again",
            self.as_typed.display()
        );
        Ok(())
    }
}
