//! The input and output of one run.
//!
//! The streams are nameless temporary files, not pipes. So nothing can deadlock, no child can
//! stall a run by holding one open, and they vanish however we end.

use std::env;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::process::Command;

const MEBIBYTE: u64 = 1 << 20;
/// Right output is at most some kilobytes.
const MAX_OUTPUT: u64 = 4 * MEBIBYTE;
const MAX_ERRORS: u64 = 64 * MEBIBYTE;
const ERRORS_KEPT: u64 = 4096;

/// The names under which an olympiad program reads and writes.
#[derive(Clone)]
pub struct FileNames {
    pub input: String,
    pub output: String,
}

/// A stream that outgrew its limit.
#[derive(Clone, PartialEq)]
pub struct Flood {
    pub stream: &'static str,
    pub mebibytes: u64,
}

pub struct Streams {
    output: File,
    errors: File,
    /// With `--files`: the program's folder, and the output file in it.
    scratch: Option<(tempfile::TempDir, PathBuf)>,
}

impl Streams {
    pub fn attach(
        command: &mut Command,
        input: &[u8],
        files: Option<&FileNames>,
    ) -> io::Result<Self> {
        let mut stdin = tempfile::tempfile()?;
        let mut scratch = None;
        if let Some(names) = files {
            let folder = tempfile::Builder::new()
                .prefix("laststone-run-")
                .tempdir()?;
            fs::write(folder.path().join(&names.input), input)?;
            command.current_dir(&folder);
            // `java Main` looks in the current folder, and names no path that could be anchored.
            if env::var_os("CLASSPATH").is_none() {
                command.env("CLASSPATH", env::current_dir()?);
            }
            let output = folder.path().join(&names.output);
            scratch = Some((folder, output));
        } else {
            stdin.write_all(input)?;
            stdin.rewind()?;
        }
        let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        command
            .stdin(stdin)
            .stdout(output.try_clone()?)
            .stderr(errors.try_clone()?);
        Ok(Self {
            output,
            errors,
            scratch,
        })
    }

    pub fn flood(&self) -> io::Result<Option<Flood>> {
        let file = self
            .scratch
            .as_ref()
            .and_then(|(_, path)| path.metadata().ok());
        let sizes = [
            ("standard output", self.output.metadata()?.len(), MAX_OUTPUT),
            (
                "its output file",
                file.map_or(0, |file| file.len()),
                MAX_OUTPUT,
            ),
            ("standard error", self.errors.metadata()?.len(), MAX_ERRORS),
        ];
        let over = sizes.into_iter().find(|(_, size, most)| size > most);
        Ok(over.map(|(stream, _, most)| Flood {
            stream,
            mebibytes: most / MEBIBYTE,
        }))
    }

    pub fn output(&self) -> io::Result<Option<Vec<u8>>> {
        match &self.scratch {
            None => read_from(&self.output, 0, MAX_OUTPUT).map(Some),
            Some((_, path)) if path.is_file() => {
                read_from(&File::open(path)?, 0, MAX_OUTPUT).map(Some)
            }
            Some(_) => Ok(None),
        }
    }

    pub fn end_of_errors(&self) -> io::Result<Vec<u8>> {
        let start = self.errors.metadata()?.len().saturating_sub(ERRORS_KEPT);
        read_from(&self.errors, start, ERRORS_KEPT)
    }
}

fn read_from(mut file: &File, start: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
