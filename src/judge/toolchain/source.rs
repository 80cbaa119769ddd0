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

    /// The folder, spelt with a needless `.` and a closing separator. A compiler keeps that spelling
    /// for the source and its own headers, which so differ from a library below the same folder.
    pub fn marked_folder(&self) -> PathBuf {
        self.folder().join(".").join("")
    }

    /// Gives the user's own files their bare names in a tool's message.
    pub fn shorten_paths(&self, message: &str) -> String {
        let name = self.name().to_string_lossy();
        message
            .replace(&*self.marked_folder().to_string_lossy(), "")
            .replace(&*self.absolute.to_string_lossy(), &name)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_users_own_files_lose_their_folder_be_it_a_root_or_above_the_library() {
        let root = Path::new(if cfg!(windows) { r"D:\" } else { "/" });
        for folder in [root.to_owned(), root.join("home")] {
            let source = SourceFile {
                as_typed: "a.cpp".into(),
                absolute: folder.join("a.cpp"),
                bytes: Vec::new(),
            };
            let shorten =
                |path: &Path| source.shorten_paths(&format!("{}:1: a / b", path.display()));
            assert_eq!(shorten(&source.absolute), "a.cpp:1: a / b");
            let header = source.marked_folder().join("lib/mine.h");
            assert_eq!(shorten(&header), "lib/mine.h:1: a / b");
            let library = folder.join("miniconda3").join("algorithm");
            assert_eq!(shorten(&library), format!("{}:1: a / b", library.display()));
        }
    }
}
