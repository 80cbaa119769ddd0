//! Java.

mod outline;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use self::outline::Outline;
use super::language::{BuildSpec, CompileError, Executable, Language};
use super::tools;
use crate::judge::program::Folder;
use crate::judge::system::{command_line, copy_line, executable_name, locate};

pub const JAVA: Language = Language {
    extensions: &["java"],
    known_program: "class Main { public static void main(String[] a) { System.out.println(2); } }",
    catch_all_header: None,
    standards: &["the JDK's own"],
    checks: &[],
    out_of_heap: Some("java.lang.OutOfMemoryError"),
    compile,
};

/// The most that the virtual machine accepts.
const MAX_STACK_MEBIBYTES: u64 = 1024;

/// The flags in this variable would override ours, and so could lift the memory limit.
const OVERRIDES: &str = "_JAVA_OPTIONS";

/// For the compiler and for the program.
const MACHINE_FLAGS: [&str; 5] = [
    // A killed virtual machine would leave a file in /tmp.
    "-XX:-UsePerfData",
    // Messages are in English and in UTF-8 in any locale, with an old JDK or a new one.
    "-Duser.language=en",
    "-Dfile.encoding=UTF-8",
    "-Dsun.stderr.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];

fn compile(spec: &BuildSpec) -> Result<Executable> {
    let (source, javac) = (spec.source, tools::find(&["javac"], "install a JDK")?);
    let (java, text) = (java_of(&javac)?, source.text());
    let text = text.trim_start_matches('\u{FEFF}');
    let outline = Outline::of(text);
    let main = outline.main_class(
        &source
            .as_typed
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy(),
    );
    let start = |java: &Path, flags: &[&str], classes: &Path| {
        let mut words: Vec<OsString> = vec![java.into()];
        words.extend(flags.iter().map(Into::into).chain(judge_flags(spec)));
        words.extend(["-cp".into(), classes.into(), main.clone().into()]);
        words
    };

    // javac wants a public class in a file of its name, so we compile a copy.
    let copy_name = format!("{}.java", outline.public.unwrap_or("Main"));
    let mut words = vec![javac.into()];
    words.extend(MACHINE_FLAGS.map(|flag| format!("-J{flag}").into()));
    // The compiler ends too soon to gain from optimising itself.
    words.push("-J-XX:TieredStopAtLevel=1".into());
    words.extend(["-encoding", "UTF-8", "-nowarn", "-d"].map(Into::into));
    words.extend([spec.folder.into(), spec.write(&copy_name, text)?.into()]);
    let mut compiler = spec.compiler(words);
    // In the user's folder it would find their other classes, and leave a log if it crashed.
    compiler.folder = Folder::Scratch(Vec::new());

    let has_any_name =
        outline.public.is_none() && source.as_typed.extension() == Some("java".as_ref());
    let rename_to =
        (!has_any_name && !source.as_typed.ends_with(&copy_name)).then_some(&*copy_name);
    let (to_compile, classes) = compile_line(&source.as_typed, rename_to);
    let to_start = start_line(start(as_typed(&java), &[], &classes));
    let mut compiled = spec.compile(&compiler, format!("{to_compile} && {to_start}"), |_| false);
    if let Err(error) = &mut compiled
        && let Some(CompileError { message, .. }) = error.downcast_mut()
    {
        *message = message.replace(&copy_name, &source.as_typed.to_string_lossy());
    }
    let mut built = compiled?;
    built.program.words = start(&java, &MACHINE_FLAGS, spec.folder);
    built.program.hidden_variables = &[OVERRIDES];
    Ok(built)
}

/// The flags that a verdict depends on.
fn judge_flags(spec: &BuildSpec) -> [OsString; 5] {
    let heap = spec.memory.in_mebibytes();
    [
        &format!("-Xss{}m", heap.min(MAX_STACK_MEBIBYTES)),
        &format!("-Xmx{heap}m"),
        // This collector needs the least memory and CPU time.
        "-XX:+UseSerialGC",
        // One array may then take five sixths of the heap, and not just two thirds.
        "-XX:NewRatio=5",
        "-DONLINE_JUDGE=true",
    ]
    .map(Into::into)
}

/// The `java` on the PATH may be older than the compiler. So may the one beside it, if the compiler
/// is a link into another JDK.
fn java_of(javac: &Path) -> Result<PathBuf> {
    let places = [&dunce::canonicalize(javac)?, javac];
    let mut siblings = places
        .into_iter()
        .map(|it| it.with_file_name(executable_name("java")));
    let sibling = siblings.find(|java| java.is_file());
    sibling.map_or_else(|| tools::find(&["java"], "install a JDK"), Ok)
}

/// Plain `java`, if that name leads to the same program.
fn as_typed(java: &Path) -> &Path {
    let is_the_same = |usual| same_file::is_same_file(usual, java).unwrap_or(false);
    if locate("java").is_some_and(is_the_same) {
        Path::new("java")
    } else {
        java
    }
}

/// What the user would type to compile the file, and the folder that then holds its classes.
fn compile_line(file: &Path, rename_to: Option<&str>) -> (String, PathBuf) {
    let javac = |file: &Path, classes: &Path| {
        let words = ["javac", "-encoding", "UTF-8", "-d"].map(Path::new);
        command_line(&[&words[..], &[classes, file]].concat())
    };
    let Some(name) = rename_to else {
        return (javac(file, Path::new(".")), ".".into());
    };
    // In a folder of its own, the copy can't overwrite another solution.
    let folder = file.with_extension("build");
    let (copy, javac) = (
        copy_line(file, &folder, name),
        javac(&folder.join(name), &folder),
    );
    (format!("{copy} && {javac}"), folder)
}

fn start_line(mut words: Vec<OsString>) -> String {
    if cfg!(unix) && env::var_os(OVERRIDES).is_some() {
        words.splice(..0, ["env", "-u", OVERRIDES].map(Into::into));
    }
    command_line(&words)
}
