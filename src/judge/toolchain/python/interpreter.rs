//! Finds the Python that the user's shell would start.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Result, bail};

use crate::judge::program::{Folder, Program};
use crate::judge::system::locate;
use crate::judge::toolchain::language::BuildSpec;
use crate::judge::toolchain::source::SourceFile;
use crate::judge::toolchain::tools::{self, FOR_A_TOOL, is_same_folder};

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
    /// Its library, and the folders of what is installed.
    own_folders: Vec<PathBuf>,
}

impl Interpreter {
    /// Asks where the interpreter really is, as a version manager's shim is slow to start. That
    /// happens once.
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
            let mut probe = tool(spec, words);
            // The user's folder may choose the version.
            probe.folder = Folder::Current;
            let run = tools::run(&probe, b"", FOR_A_TOOL, spec.stop)?;
            if run.verdict.is_none()
                && let Some((path, own_folders)) = run.output.split_once('\n')
            {
                // An empty line stands for the current folder.
                let own_folders = own_folders.lines().filter(|folder| !folder.is_empty());
                let found = Self {
                    path: path.into(),
                    own_folders: own_folders.map(PathBuf::from).collect(),
                };
                return Ok(FOUND.get_or_init(|| found));
            }
            said += &run.message;
        }
        let said = said.trim_end();
        let hint = spec.variables.hint_for_broken_tools();
        bail!("Python does not work here; install Python 3. It said:\n{said}{hint}")
    }

    /// Where it looks for modules, in order: `PYTHONPATH`, and then its own folders. If the folder
    /// of the `source` is among them, under any name, it comes last.
    pub fn module_folders(&self, source: &SourceFile) -> Result<Vec<PathBuf>> {
        let mut folders = tools::folders_in("PYTHONPATH")?;
        folders.extend(self.own_folders.iter().cloned());

        let real_folder = source.real_folder()?;
        folders.sort_by_cached_key(|folder| {
            is_same_folder(folder, &real_folder) || is_same_folder(folder, source.folder())
        });
        Ok(folders)
    }

    /// The words that start it. `-B` keeps `__pycache__` out of the user's folder.
    pub fn call(&self, arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
        let mut call = vec![self.path.clone().into()];
        call.push("-B".into());
        call.extend(arguments);
        call
    }
}

/// Python at a job of ours. It gets no `PYTHONPATH`, where a file of the user's could hide a module
/// that Python needs to start.
pub fn tool(spec: &BuildSpec, words: Vec<OsString>) -> Program {
    let mut tool = spec.tool(words);
    tool.hidden_variables.push("PYTHONPATH".into());
    tool
}
