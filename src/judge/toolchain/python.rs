//! Python.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Result, bail};

use super::language::{BuildSpec, Executable, Language};
use super::tools::{self, FOR_A_TOOL};
use crate::game::Size;
use crate::judge::program::Program;
use crate::judge::system::{command_line, link, locate, stack_line};

pub const PYTHON: Language = Language {
    extensions: &["py"],
    known_program: "print(2)",
    catch_all_header: None,
    standards: &[&[]],
    checks: &[],
    out_of_heap: None,
    variables: &["PYTHONPATH"],
    misfit: |_| None,
    compile,
};

/// On Windows a virtual environment has no `python3`, so that name would lead out of it.
const NAMES: [&str; 3] = if cfg!(windows) {
    ["python", "python3", "py"]
} else {
    ["python3", "python", "py"]
};

const PRINT_OWN_PATH: &str = "import sys; sys.stdout.buffer.write(sys.executable.encode())";
/// Unlike py_compile, it writes nothing beside the source.
const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; \
                            compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// The program runs from a copy, so that saving the file during the search changes nothing.
fn compile(spec: &BuildSpec) -> Result<Executable> {
    let (python, source) = (interpreter(spec)?, spec.source);
    let copy = spec.write(source.name(), &source.bytes)?;
    let call = |flags: &[&str], file: &Path| {
        let mut words = vec![python.clone()];
        words.extend(flags.iter().map(Into::into).chain([file.into()]));
        words
    };
    // -B keeps __pycache__ out of the user's folder.
    let mut command = command_line(&call(&["-B"], &source.as_typed));
    if let Some(stack) = stack_line(spec.stack) {
        command = format!("({stack}; ONLINE_JUDGE=1 {command})");
    }
    let check = call(&["-W", "ignore", "-c", CHECK_SYNTAX], &copy);
    let mut built = spec.compile(&spec.compiler(check), "", command, |_| false)?;

    // Python looks for modules beside the real file. PYTHONPATH can't spell a `:` in a name.
    let mut modules = dunce::canonicalize(&source.absolute)?.with_file_name("");
    if env::join_paths([&modules]).is_err() {
        link(&modules, &spec.folder.join("modules"))?;
        modules = spec.folder.join("modules");
    }
    let modules = tools::search_path(&modules, "PYTHONPATH")?;
    built.program.variables.push(("PYTHONPATH", modules));
    built.program.words = call(&["-B"], &copy);
    built.program.alias = Some([&copy, &source.as_typed].map(|path| path.display().to_string()));
    Ok(built)
}

/// Asks once where the interpreter really is, as a version manager's shim is slow to start. That
/// happens in the user's folder, which may choose the version.
fn interpreter(spec: &BuildSpec) -> Result<OsString> {
    static FOUND: OnceLock<OsString> = OnceLock::new();
    if let Some(found) = FOUND.get() {
        return Ok(found.clone());
    }
    tools::find(&NAMES, "install Python 3")?;
    let mut said = String::new();
    // Windows has a python3 that only advertises its store, so each name is tried.
    for shim in NAMES.iter().filter_map(locate) {
        let words = [shim.into(), "-c".into(), PRINT_OWN_PATH.into()];
        let program = Program::typed(&words, None, Size::default())?;
        let run = tools::run(&program, b"", FOR_A_TOOL, spec.stop)?;
        if run.verdict.is_none() && !run.output.is_empty() {
            return Ok(FOUND.get_or_init(|| run.output.into()).clone());
        }
        said += &run.message;
    }
    bail!("Python does not work here; install Python 3. It said:\n{said}")
}
