//! Python.

use std::ffi::OsString;
use std::sync::OnceLock;

use anyhow::{Result, bail};

use super::language::{Language, Order, Recipe};
use super::tools::{self, FOR_A_TOOL};
use crate::game::Size;
use crate::judge::program::Program;
use crate::judge::system::{command_line, locate};

pub const PYTHON: Language = Language {
    extensions: &["py"],
    known_program: "print(2)",
    standards: &["3"],
    checks: &[],
    out_of_heap: None,
    compile,
};

const NAMES: [&str; 3] = ["python3", "python", "py"];

const PRINT_OWN_PATH: &str = "import sys; sys.stdout.buffer.write(sys.executable.encode())";
/// Unlike py_compile, it writes nothing beside the source.
const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; \
                            compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

fn compile(order: &Order) -> Result<Recipe> {
    let (python, source) = (interpreter(order)?, order.source);
    let how = command_line(&[python.as_os_str(), source.as_typed.as_os_str()]);
    let call = |flags: &[&str]| {
        let mut words = vec![python.clone()];
        words.extend(flags.iter().map(Into::into));
        words.push(source.absolute.clone().into());
        words
    };
    let check = call(&["-W", "ignore", "-c", CHECK_SYNTAX]);
    let recipe = order.run_compiler(how, check, |_| false)?;
    // -B keeps __pycache__ out of the user's folder.
    let words = call(&["-B"]);
    Ok(Recipe { words, ..recipe })
}

/// Asks once where the interpreter really is, as a version manager's shim is slow to start. That
/// happens in the user's folder, which may choose the version.
fn interpreter(order: &Order) -> Result<OsString> {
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
        let run = tools::run(&program, b"", FOR_A_TOOL, order.stop)?;
        if run.verdict.is_none() && !run.output.is_empty() {
            return Ok(FOUND.get_or_init(|| run.output.into()).clone());
        }
        said += &run.message;
    }
    bail!("Python does not work here; install Python 3. It said:\n{said}")
}
