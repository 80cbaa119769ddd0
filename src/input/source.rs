//! Where bytes come from.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// DOS tools close a text with this.
pub const CTRL_Z: u8 = 0x1A;

pub struct Source<'a> {
    /// What messages call it.
    pub(super) name: String,
    pub(super) bytes: Box<dyn Read + 'a>,
    pub(super) is_terminal: bool,
    pub(super) before_read: Box<dyn FnMut() -> Result<()> + 'a>,
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

impl<'a> Source<'a> {
    pub fn new(name: impl Into<String>, bytes: impl Read + 'a) -> Self {
        Self {
            name: name.into(),
            bytes: Box::new(bytes),
            is_terminal: false,
            before_read: Box::new(|| Ok(())),
        }
    }

    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if is_standard_input(path) {
            return Ok(Self::stream("standard input".into(), io::stdin()));
        }
        let name = path.display().to_string();
        ensure!(!path.is_dir(), "{name} is a folder, not a file");
        let file = File::open(path).with_context(|| format!("can't open {name}"))?;
        Ok(Self::stream(name, file))
    }

    fn stream(name: String, bytes: impl Read + IsTerminal + 'a) -> Self {
        Self {
            is_terminal: bytes.is_terminal(),
            ..Self::new(name, bytes)
        }
    }

    /// Runs `hook` before every read, as any of them may block.
    pub fn before_each_read(mut self, hook: impl FnMut() -> Result<()> + 'a) -> Self {
        self.before_read = Box::new(hook);
        self
    }
}
