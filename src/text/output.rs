//! Standard output and standard error, without the panics of `println!`.

use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result, bail};
use derive_more::Display;

/// Whoever read standard output has gone, as `head` does. That is no fault.
#[derive(Debug, Display)]
#[display("standard output is closed")]
pub struct Closed;

/// Writes to standard output and flushes it.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(bytes.as_ref());
    match written.and_then(|()| stdout.flush()) {
        Err(error) if is_closed_pipe(&error) => bail!(Closed),
        result => result.context("can't write to standard output"),
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == ErrorKind::BrokenPipe
        || cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED)
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn tell(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
