//! A program's standard input, which shows afterwards whether it was read.

use std::fs::{File, FileTimes};
use std::io::{self, Seek};
use std::path::Path;
use std::time::SystemTime;

pub struct Stdin {
    file: File,
    /// Its time of last access, before the launch.
    accessed: SystemTime,
}

impl Stdin {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        // The clock of files is coarse, so a quick program's access would not move it. Where the
        // system refuses this, the position still shows the usual ways to read.
        let _ = file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
        let accessed = file.metadata()?.accessed()?;
        Ok(Self { file, accessed })
    }

    /// It shares its position with ours.
    pub fn handle(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    pub fn was_read(mut self) -> io::Result<bool> {
        if self.file.stream_position()? > 0 {
            return Ok(true);
        }
        // `mmap` and `/dev/stdin` leave the position where it is.
        let now = self.file.metadata()?;
        Ok(now.len() > 0 && now.accessed()? != self.accessed)
    }
}
