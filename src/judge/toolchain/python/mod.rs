//! Python.

mod interpreter;

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use self::interpreter::Interpreter;
use super::language::{BuildSpec, Executable, Language};
use super::refusal::{CompileError, Misfit};
use super::source::BYTE_ORDER_MARK;
use super::tools::{self, FOR_A_TOOL};
use crate::judge::program::{Alias, Program};
use crate::judge::system::{command_line, link, with_variables};

pub const PYTHON: Language = Language {
    extensions: &["py"],
    known_program: "print(2)",
    catch_all_header: None,
    standards: &[&[]],
    wrong_standard: None,
    checks: &[],
    virtual_machine: None,
    variables: &["PYTHONPATH"],
    misfit,
    compile,
};

/// No `import` can spell this name, so the copy hides no module.
const COPY: &str = "the-source.py";

/// Unlike py_compile, it writes nothing beside the source.
const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; \
                            compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
const LIST_HIDDEN_MODULES: &str = include_str!("hidden_modules.py");

/// The program runs from a copy, so that saving the file during the search changes nothing.
fn compile(spec: &BuildSpec) -> Result<Executable> {
    let python = Interpreter::find(spec.stop)?;
    let original = &spec.source.as_typed;
    let typed = command_line(&python.call([original.into()]));
    let to_paste = with_variables(&["ONLINE_JUDGE=1"], typed);

    check_encoding(spec, python, &to_paste)?;
    let copy = spec.write(COPY, &spec.source.bytes)?;
    let mut check = script(spec, python, CHECK_SYNTAX, &[&copy]);
    check.alias = Some(Alias::of_paths(&copy, original));
    spec.run_compiler(&check, "", &to_paste)?;

    // By hand, Python would look for modules beside the real file, and not beside a link to it.
    let folder = dunce::canonicalize(&spec.source.absolute)?.with_file_name("");
    let modules = module_path(spec, python, &folder)?;
    let mut built = spec.executable(python.call([copy.clone().into()]), to_paste);
    built.program.set("PYTHONPATH", modules);
    built.program.alias = Some(Alias::of_paths(&copy, original));
    built.caveats = hidden_modules(spec, python, &copy, &folder)?;
    Ok(built)
}

/// It starts in a scratch folder, where no file of the user's can hide a module.
fn script(spec: &BuildSpec, python: &Interpreter, text: &str, paths: &[&Path]) -> Program {
    let mut words = python.call(["-W", "ignore", "-c", text].map(OsString::from));
    words.extend(paths.iter().map(OsString::from));
    spec.tool(words)
}

/// The source's `folder` comes last, so that a `random.py` in it does not hide the library's.
fn module_path(spec: &BuildSpec, python: &Interpreter, folder: &Path) -> Result<OsString> {
    let mut folders = python.module_folders.clone();
    // The list can't spell a `:` in a name. Python adds its own such folders by itself.
    folders.retain(|folder| env::join_paths([folder]).is_ok());
    if env::join_paths([folder]).is_ok() {
        folders.push(folder.into());
    } else {
        let other_name = spec.folder.join("the-folder");
        link(folder, &other_name)?;
        folders.push(other_name);
    }
    Ok(env::join_paths(folders)?)
}

/// A sentence for each file in the source's `folder` that the pasted command would import in place
/// of the library's module.
fn hidden_modules(
    spec: &BuildSpec,
    python: &Interpreter,
    copy: &Path,
    folder: &Path,
) -> Result<Vec<String>> {
    let listing = script(spec, python, LIST_HIDDEN_MODULES, &[copy, folder]);
    let output = tools::run(&listing, b"", FOR_A_TOOL, spec.stop)?.output;
    let files = output
        .lines()
        .filter_map(|line| line.strip_prefix("hides "));
    let caveat = |file| {
        format!("When that is pasted, {file} in the source's folder hides Python's own module.")
    };
    Ok(files.map(caveat).collect())
}

/// When Python runs a file, it may refuse bytes in a comment that `compile` lets pass. That depends
/// on its version, so it gets to run a file with the same bytes and no code.
fn check_encoding(spec: &BuildSpec, python: &Interpreter, to_paste: &str) -> Result<()> {
    if str::from_utf8(&spec.source.bytes).is_err() {
        let file = spec.write("the-comments.py", without_code(&spec.source.bytes))?;
        let check = spec.tool(python.call([file.into()]));
        spec.run_compiler(&check, "", to_paste)?;
    }
    Ok(())
}

/// Puts `pass #` before each line of code. The mark and the `coding` line keep their meaning.
fn without_code(source: &[u8]) -> Vec<u8> {
    let lines = source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(source);
    let mut text = source[..source.len() - lines.len()].to_vec();
    for line in lines.split_inclusive(|byte| b"\r\n".contains(byte)) {
        if !matches!(line.trim_ascii_start(), [] | [b'#', ..]) {
            text.extend(b"pass #");
        }
        text.extend(line);
    }
    text
}

fn misfit(spec: &BuildSpec) -> Option<Misfit> {
    let bytes = &spec.source.bytes;
    let valid = &bytes[..str::from_utf8(bytes).err()?.valid_up_to()];
    let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
    let python = Interpreter::find(spec.stop).ok()?;
    let error = check_encoding(spec, python, "").err()?;
    let is_refused = error.is::<CompileError>();
    is_refused.then_some(Misfit::NotUtf8 { line })
}
