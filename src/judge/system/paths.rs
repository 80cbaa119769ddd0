//! Finds programs.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};

/// Adds `.exe` where programs have it.
pub fn executable_name(name: impl AsRef<OsStr>) -> OsString {
    let mut name = name.as_ref().to_owned();
    let extension = Path::new(&name).extension().unwrap_or_default();
    if !extension.eq_ignore_ascii_case(env::consts::EXE_EXTENSION) {
        name.push(env::consts::EXE_SUFFIX);
    }
    name
}

/// Looks for a program as a shell does, and returns an absolute path.
pub fn locate(name: impl AsRef<OsStr>) -> Option<PathBuf> {
    path::absolute(which::which(executable_name(name)).ok()?).ok()
}
