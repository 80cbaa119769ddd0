//! The input and output of a launch.
//!
//! The streams are files, not pipes. So nothing can deadlock, and no child can stall a run by
//! holding one open.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::game::Size;
use crate::judge::files::{cannot_write, ensure_room, file_size, read_part};
use crate::judge::program::{Channel, Folder, Program};
use crate::judge::system;

/// How much is kept of each end of standard error.
const END_KEPT: u64 = 32 << 10;
const DISK_BLOCK: Size = Size(4096);

pub struct Streams<'a> {
    program: &'a Program,
    stdin: PathBuf,
    stdout: PathBuf,
    stderr: PathBuf,
    /// Where the program starts, if it starts in a scratch folder.
    folder: PathBuf,
    /// The file for the answers. It is `stdout` if the program has no output file.
    output_file: PathBuf,
}

impl<'a> Streams<'a> {
    pub fn new(scratch: &Path, program: &'a Program) -> Result<Self> {
        let [stdin, stdout, stderr, folder] =
            ["stdin", "stdout", "stderr", "folder"].map(|name| scratch.join(name));
        fs::create_dir(&folder).with_context(cannot_write)?;
        let files = program.channel.files();
        Ok(Self {
            output_file: files.map_or(stdout.clone(), |names| folder.join(&names.output)),
            program,
            stdin,
            stdout,
            stderr,
            folder,
        })
    }

    pub fn paths(&self) -> [&Path; 4] {
        [&self.stdin, &self.stdout, &self.stderr, &self.output_file].map(PathBuf::as_path)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Clears away the last launch, and lays out the input of the next.
    pub fn prepare(&self, input: &[u8]) -> Result<()> {
        let prepare = || -> io::Result<()> {
            // New files are cheaper than emptied ones, which some file systems flush to disk.
            for stream in [&self.stdin, &self.stdout, &self.stderr] {
                remove(stream)?;
            }
            if let Folder::Scratch(links) = &self.program.folder {
                for entry in fs::read_dir(&self.folder)? {
                    remove(&entry?.path())?;
                }
                for target in links {
                    let name = target.file_name().unwrap_or_default();
                    system::link(target, &self.folder.join(name))?;
                }
            }
            if let Some(names) = self.program.channel.files() {
                File::create_new(self.folder.join(&names.input))?.write_all(input)?;
            }
            let has_stdin = !matches!(self.program.channel, Channel::Files(_));
            fs::write(&self.stdin, if has_stdin { input } else { b"" })
        };
        prepare().with_context(cannot_write)
    }

    /// None if the program had to write a file, and did not.
    pub fn output(&self, most: Size) -> Result<Option<Vec<u8>>> {
        let path = match self.program.channel {
            _ if self.output_file.is_file() => &self.output_file,
            Channel::Files(_) => return Ok(None),
            _ => &self.stdout,
        };
        let output = read_part(path, 0, most.0).context("can't read the program's output")?;
        Ok(Some(output))
    }

    pub fn errors(&self) -> Result<Vec<u8>> {
        let both_ends = || match self.stderr.metadata()?.len() {
            length if length <= 2 * END_KEPT => read_part(&self.stderr, 0, length),
            length => {
                let start = read_part(&self.stderr, 0, END_KEPT)?;
                Ok([start, read_part(&self.stderr, length - END_KEPT, END_KEPT)?].join(&b'\n'))
            }
        };
        let errors = both_ends().context("can't read the program's standard error")?;
        Ok(match (&self.program.alias, str::from_utf8(&errors)) {
            (Some([copy, original]), Ok(text)) => text.replace(copy, original).into(),
            _ => errors,
        })
    }

    /// Fails if the program's own writes may have failed for lack of room.
    pub fn ensure_writes_had_room(&self) -> Result<()> {
        let sizes = [&self.stdout, &self.stderr, &self.output_file].map(file_size);
        ensure_room(sizes.into_iter().max().unwrap_or_default(), DISK_BLOCK)
    }
}

/// Removes a link, and never what it points to.
fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => fs::remove_dir_all(path),
        _ => Ok(()),
    }
}
