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
    let name = PathBuf::from(executable_name(name));
    let found = if name.components().count() > 1 {
        Some(name).filter(|path| is_executable(path))
    } else {
        let folders = env::var_os("PATH")?;
        let mut paths = env::split_paths(&folders).map(|folder| folder.join(&name));
        paths.find(|path| is_executable(path))
    };
    path::absolute(found?).ok()
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    if rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_err() {
        return false;
    }
    path.is_file()
}
