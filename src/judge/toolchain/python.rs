//! Python.

use std::ffi::OsString;

use anyhow::{Result, bail};

use super::recipe::Recipe;
use super::workshop::{CompileError, Workshop};
use crate::game::Size;
use crate::judge::program::Program;
use crate::judge::system::locate;

const NAMES: [&str; 3] = ["python3", "python", "py"];

const PRINT_OWN_PATH: &str = "import sys; sys.stdout.buffer.write(sys.executable.encode())";
/// Unlike py_compile, it writes nothing beside the source.
const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; \
                            compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

pub fn build(shop: &Workshop) -> Result<Recipe> {
    let (name, python) = interpreter(shop)?;
    let how = format!("{name} {} ({})", shop.source_name(), python.display());
    let call = |flags: &[&str]| {
        let mut words = vec![python.clone()];
        words.extend(flags.iter().map(Into::into));
        words.push(shop.source.clone().into());
        words
    };
    shop.compile(&how, call(&["-W", "ignore", "-c", CHECK_SYNTAX]))?;
    // -B keeps __pycache__ out of the user's folder.
    Ok(Recipe::new(how, call(&["-B"])))
}

/// Asks once where the interpreter really is, as a version manager's shim is slow to start. That
/// happens in the user's folder, which may choose the version.
fn interpreter(shop: &Workshop) -> Result<(&'static str, OsString)> {
    for name in NAMES {
        let Some(shim) = locate(name) else { continue };
        let words = [shim.into(), "-c".into(), PRINT_OWN_PATH.into()];
        match shop.run(
            name,
            &Program::typed(&words, None, Size::default())?,
            || false,
        ) {
            Ok(path) if !path.is_empty() => return Ok((name, path.into())),
            Err(error) if !error.is::<CompileError>() => return Err(error),
            // Windows has a python3 that only advertises its store.
            _ => {}
        }
    }
    bail!(shop.missing(&NAMES, "install Python 3"))
}
