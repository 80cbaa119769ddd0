//! Python.

mod interpreter;

use std::env;
use std::ffi::OsString;

use anyhow::Result;

use self::interpreter::Interpreter;
use super::language::{BuildSpec, Executable, Language, ON_A_JUDGE, Standard};
use super::refusal::{CompileError, Misfit};
use super::source::BYTE_ORDER_MARK;
use super::variables::Variables;
use crate::judge::program::Alias;
use crate::judge::system::link;

pub const PYTHON: Language = Language {
    extensions: &["py"],
    known_program: "print(2)",
    catch_all_header: None,
    standards: &[Standard::new("Python 3", &[])],
    wrong_standard: None,
    checks: &[],
    virtual_machine: None,
    variables: Variables {
        heeded: &[
            "PYTHONPATH",
            "PYTHONHOME",
            "PYTHONPLATLIBDIR",
            "PYTHONUSERBASE",
            "PYTHONNOUSERSITE",
            "PYTHON_MANAGER_*",
        ],
        hidden: &["PYTHON*"],
    },
    misfit,
    compile,
};

/// No `import` can spell this name, so the copy hides no module.
const COPY: &str = "the-source.py";

/// Unlike py_compile, it writes nothing beside the source.
const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; \
                            compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// The program runs from a copy, so that saving the file during the search changes nothing.
fn compile(spec: &BuildSpec) -> Result<Executable> {
    let python = Interpreter::find(spec)?;
    let original = &spec.source.as_typed;
    let to_paste = spec.line_to_paste(ON_A_JUDGE, &python.call([original.into()]));

    check_encoding(spec, python, &to_paste)?;
    let copy = spec.write(COPY, &spec.source.bytes)?;
    let mut words = python.call(["-W", "ignore", "-c", CHECK_SYNTAX].map(OsString::from));
    words.push(copy.clone().into());
    let mut check = interpreter::tool(spec, words);
    check.alias = Some(Alias::of_paths(&copy, original));
    spec.run_compiler(&check, "", &to_paste)?;

    let mut built = spec.executable(python.call([copy.clone().into()]), to_paste);
    built.program.set("PYTHONPATH", module_path(spec, python)?);
    built.program.alias = Some(Alias::of_paths(&copy, original));
    Ok(built)
}

/// The source's folder comes last, so that a `random.py` in it does not hide the library's.
fn module_path(spec: &BuildSpec, python: &Interpreter) -> Result<OsString> {
    // By hand, Python would look for modules beside the real file, and not beside a link to it.
    let folder = spec.source.real_folder()?;
    let mut folders = python.module_folders(spec.users_source)?;
    // The list can't spell a `:` in a name. Python adds its own such folders by itself.
    folders.retain(|folder| env::join_paths([folder]).is_ok());
    if env::join_paths([&folder]).is_ok() {
        folders.push(folder);
    } else {
        let other_name = spec.folder.join("the-folder");
        link(&folder, &other_name)?;
        folders.push(other_name);
    }
    Ok(env::join_paths(folders)?)
}

/// When Python runs a file, it may refuse bytes in a comment that `compile` lets pass. That depends
/// on its version, so it gets to run a file with the same bytes and no code.
fn check_encoding(spec: &BuildSpec, python: &Interpreter, to_paste: &str) -> Result<()> {
    if str::from_utf8(&spec.source.bytes).is_err() {
        let file = spec.write("the-comments.py", without_code(&spec.source.bytes))?;
        let check = interpreter::tool(spec, python.call([file.into()]));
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
    let python = Interpreter::find(spec).ok()?;
    let error = check_encoding(spec, python, "").err()?;
    let is_refused = error.is::<CompileError>();
    is_refused.then_some(Misfit::NotUtf8 { line })
}
