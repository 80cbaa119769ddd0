//! The input and output of a launch.
//!
//! The streams are files, not pipes. So nothing can deadlock, and no child can stall a run by
//! holding one open.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::protocol::Paths;
use crate::game::Size;
use crate::judge::channel::Channel;
use crate::judge::files::{cannot_write, ensure_room, file_size, read_part};
use crate::judge::program::{Folder, Program};
use crate::judge::runner::Output;
use crate::judge::system;

/// How much is kept of each end of standard error.
const START_KEPT: u64 = 32 << 10;
/// It has room for a whole trace, which has up to about 1000 frames in Java and in Python.
const END_KEPT: u64 = 256 << 10;
const DISK_BLOCK: Size = Size(4096);

pub struct Streams<'a> {
    program: &'a Program,
    channel: Channel,
    pub(super) paths: Paths,
    /// Where the program starts, if it starts in a scratch folder.
    folder: PathBuf,
    input_file: Option<PathBuf>,
}

impl<'a> Streams<'a> {
    pub fn new(scratch: &Path, program: &'a Program, channel: Channel) -> Result<Self> {
        let folder = scratch.join("folder");
        fs::create_dir(&folder).with_context(cannot_write)?;
        Ok(Self {
            program,
            paths: Paths {
                stdin: scratch.join("stdin"),
                stdout: scratch.join("stdout"),
                stderr: scratch.join("stderr"),
                output_file: channel.output_file().map(|name| folder.join(name)),
            },
            input_file: channel.input_file().map(|name| folder.join(name)),
            folder,
            channel,
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Clears away the last launch, and lays out the input of the next.
    pub fn prepare(&self, input: &[u8]) -> Result<()> {
        self.clear().with_context(cannot_write)?;
        self.lay_out(input).with_context(cannot_write)
    }

    fn clear(&self) -> io::Result<()> {
        // New files are cheaper than emptied ones, which some file systems flush to disk.
        for stream in [&self.paths.stdin, &self.paths.stdout, &self.paths.stderr] {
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
        Ok(())
    }

    fn lay_out(&self, input: &[u8]) -> io::Result<()> {
        if let Some(path) = &self.input_file {
            File::create_new(path)?.write_all(input)?;
        }
        let mut stdin = File::create(&self.paths.stdin)?;
        if self.channel.has_stdin() {
            stdin.write_all(input)?;
        }
        Ok(())
    }

    pub fn output(&self, most: Size) -> Result<Output> {
        let read = |path| read_part(path, 0, most.0).context("can't read the program's output");
        let printed = read(&self.paths.stdout)?;
        let Some(name) = self.channel.output_file() else {
            return Ok(Output::Printed(printed));
        };
        let file = self.folder.join(name);
        if !file.is_file() {
            let name = name.into();
            return Ok(Output::NoFile { name, printed });
        }
        let answers = read(&file)?;
        Ok(Output::InFile { answers, printed })
    }

    pub fn errors(&self) -> Result<Vec<u8>> {
        let errors =
            both_ends(&self.paths.stderr).context("can't read the program's standard error")?;
        let Some(alias) = &self.program.alias else {
            return Ok(errors);
        };
        let mut renamed = Vec::new();
        for chunk in errors.utf8_chunks() {
            renamed.extend(chunk.valid().replace(&alias.ours, &alias.users).bytes());
            renamed.extend(chunk.invalid());
        }
        Ok(renamed)
    }

    pub fn size_on_disk(&self) -> Size {
        let paths = &self.paths;
        let streams = [&paths.stdin, &paths.stdout, &paths.stderr].into_iter();
        let all = streams.chain(&self.input_file).chain(&paths.output_file);
        Size(all.map(|path| file_size(path).0).sum())
    }

    /// Fails if the program's own writes may have failed for lack of room.
    pub fn ensure_writes_had_room(&self) -> Result<()> {
        let streams = [&self.paths.stdout, &self.paths.stderr].into_iter();
        let largest = streams.chain(&self.paths.output_file).map(file_size).max();
        ensure_room(largest.unwrap_or_default(), DISK_BLOCK)
    }
}

fn both_ends(path: &Path) -> io::Result<Vec<u8>> {
    let length = path.metadata()?.len();
    if length <= START_KEPT + END_KEPT {
        return read_part(path, 0, length);
    }
    let start = read_part(path, 0, START_KEPT)?;
    let end = read_part(path, length - END_KEPT, END_KEPT)?;
    // A line break here would make the half of a line look like a whole one.
    let gap = format!("… [{} bytes left out] …", length - START_KEPT - END_KEPT);
    Ok([start, gap.into(), end].concat())
}

/// Removes a link, and never what it points to.
fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => fs::remove_dir_all(path),
        _ => Ok(()),
    }
}
