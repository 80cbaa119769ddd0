//! Finds the Python that the user's shell would start.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Result, bail};

use crate::judge::system::locate;
use crate::judge::toolchain::language::BuildSpec;
use crate::judge::toolchain::tools::{self, FOR_A_TOOL};

/// On Windows a virtual environment has no `python3`, so that name would lead out of it.
const NAMES: [&str; 3] = if cfg!(windows) {
    ["python", "python3", "py"]
} else {
    ["python3", "python", "py"]
};

const PRINT_OWN_PATHS: &str = "import sys; paths = [sys.executable] + sys.path; \
                               sys.stdout.buffer.write('\\n'.join(paths).encode(errors='replace'))";

pub struct Interpreter {
    path: PathBuf,
    /// Where it looks for modules, in order: `PYTHONPATH`, its library, and what is installed.
    pub module_folders: Vec<PathBuf>,
}

impl Interpreter {
    /// Asks once where the interpreter really is, as a version manager's shim is slow to start.
    /// That happens in the user's folder, which may choose the version.
    pub fn find(spec: &BuildSpec) -> Result<&'static Self> {
        static FOUND: OnceLock<Interpreter> = OnceLock::new();
        if let Some(found) = FOUND.get() {
            return Ok(found);
        }
        tools::find(&NAMES, "install Python 3")?;
        let mut said = String::new();
        // Windows has a python3 that only advertises its store, so each name is tried.
        for shim in NAMES.iter().filter_map(locate) {
            let words = vec![shim.into(), "-c".into(), PRINT_OWN_PATHS.into()];
            let run = tools::run(&spec.compiler(words), b"", FOR_A_TOOL, spec.stop)?;
            if run.verdict.is_none()
                && let Some(found) = Self::from_paths(&run.output)
            {
                return Ok(FOUND.get_or_init(|| found));
            }
            said += &run.message;
        }
        bail!("Python does not work here; install Python 3. It said:\n{said}")
    }

    fn from_paths(output: &str) -> Option<Self> {
        let (path, folders) = output.split_once('\n')?;
        // An empty line stands for the current folder.
        let folders = folders.lines().filter(|folder| !folder.is_empty());
        Some(Self {
            path: path.into(),
            module_folders: folders.map(PathBuf::from).collect(),
        })
    }

    /// The words that start it. `-B` keeps `__pycache__` out of the user's folder.
    pub fn call(&self, arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
        let mut call = vec![self.path.clone().into()];
        call.push("-B".into());
        call.extend(arguments);
        call
    }
}
