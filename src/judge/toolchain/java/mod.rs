//! Java.

mod outline;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use self::outline::Outline;
use super::language::{BuildSpec, Executable, Language};
use super::tools;
use crate::judge::program::Folder;
use crate::judge::system::{command_line, copy_line, executable_name, folder_line, locate};

pub const JAVA: Language = Language {
    extensions: &["java"],
    known_program: "class Main { public static void main(String[] a) { System.out.println(2); } }",
    catch_all_header: None,
    standards: &[&[]],
    checks: &[],
    out_of_heap: Some("java.lang.OutOfMemoryError"),
    variables: &["CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"],
    misfit: |source| match str::from_utf8(&source.bytes) {
        Ok(text) if !text.starts_with('\u{FEFF}') => None,
        Ok(_) => Some("javac refuses a byte-order mark. Save the source as UTF-8 without one."),
        Err(_) => Some("The source has bytes of another encoding, such as GBK. Save it as UTF-8."),
    },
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
    let (java, text, file) = (java_of(&javac)?, source.text(), &source.as_typed);
    let (outline, stem) = (Outline::of(&text), file.file_stem().unwrap_or_default());
    let main = outline.main_class(&stem.to_string_lossy());
    // A judge has the one file, so the classes beside it are not on the class path.
    let class_path = |folder| tools::search_path(folder, "CLASSPATH").map(|it| ["-cp".into(), it]);
    let to_compile =
        |javac: &Path, flags: &[String], folder, file: &Path| -> Result<Vec<OsString>> {
            let mut words = vec![javac.into()];
            words.extend(flags.iter().map(Into::into).chain(class_path(folder)?));
            words.extend(["-encoding", "UTF-8", "-d"].map(Into::into));
            Ok([words, vec![folder.into(), file.into()]].concat())
        };
    let to_start = |java: &Path, flags: &[&str], folder| -> Result<Vec<OsString>> {
        let mut words = vec![java.into()];
        words.extend(flags.iter().map(Into::into).chain(judge_flags(spec)));
        Ok([&words[..], &class_path(folder)?, &[main.clone().into()]].concat())
    };

    // javac wants a public class in a file of its name, so we compile a copy.
    let name = format!("{}.java", outline.public.unwrap_or("Main"));
    let has_any_name = outline.public.is_none() && file.extension() == Some("java".as_ref());
    // In a folder of its own, nothing can overwrite another solution.
    let folder = Path::new(".").join(format!("{}.build", stem.display()));
    let (mut lines, mut compiled) = (vec![folder_line(&folder)], file.clone());
    if !has_any_name && !file.ends_with(&name) {
        compiled = folder.join(&name);
        lines.push(copy_line(file, &compiled));
    }
    let compile_line = to_compile("javac".as_ref(), &[], &folder, &compiled)?;
    lines.push(command_line(&compile_line));
    lines.push(start_line(to_start(as_typed(&java), &[], &folder)?));

    let mut flags = Vec::from(MACHINE_FLAGS.map(|flag| format!("-J{flag}")));
    // The compiler ends too soon to gain from optimising itself.
    flags.extend(["-J-XX:TieredStopAtLevel=1", "-nowarn"].map(Into::into));
    let copy = spec.write(&name, &source.bytes)?;
    let mut compiler = spec.compiler(to_compile(&javac, &flags, spec.folder, &copy)?);
    // In the user's folder it would leave a log if it crashed.
    compiler.folder = Folder::Scratch(Vec::new());
    compiler.alias = Some([&copy, file].map(|path| path.display().to_string()));
    let mut built = spec.compile(&compiler, "", lines.join(" && "), |_| false)?;
    built.program.words = to_start(&java, &MACHINE_FLAGS, spec.folder)?;
    built.program.hidden_variables = &[OVERRIDES];
    built.program.alias = Some([name, file.display().to_string()].map(|it| format!("({it}:")));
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

fn start_line(words: Vec<OsString>) -> String {
    let settings = match env::var_os(OVERRIDES) {
        _ if cfg!(windows) => String::new(),
        Some(_) => format!("env -u {OVERRIDES} ONLINE_JUDGE=1 "),
        None => "ONLINE_JUDGE=1 ".into(),
    };
    settings + &command_line(&words)
}
