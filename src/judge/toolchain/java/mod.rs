//! Java.

mod outline;

use std::fs;

use anyhow::{Context, Result};

use self::outline::Outline;
use super::language::{CompileError, Language, Order, Recipe};
use super::tools;
use crate::judge::supervisor::cannot_write;
use crate::judge::system::{command_line, executable_name};

pub const JAVA: Language = Language {
    extensions: &["java"],
    known_program: "class Main { public static void main(String[] a) { System.out.println(2); } }",
    standards: &["the JDK's own"],
    checks: &[],
    out_of_heap: Some("java.lang.OutOfMemoryError"),
    compile,
};

/// The most that the virtual machine accepts.
const MAX_STACK_MEBIBYTES: u64 = 1024;

/// For the compiler and for the program. Without the first, a killed virtual machine leaves a file
/// in /tmp. The others give English in UTF-8 in any locale, with an old JDK or a new one.
const MACHINE_FLAGS: [&str; 5] = [
    "-XX:-UsePerfData",
    "-Duser.language=en",
    "-Dfile.encoding=UTF-8",
    "-Dsun.stderr.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];

fn compile(order: &Order) -> Result<Recipe> {
    let (source, cure) = (order.source, "install a JDK");
    let javac = tools::find(&["javac"], cure)?;
    // The first `java` on the PATH may be older than the compiler.
    let java = match javac.with_file_name(executable_name("java")) {
        sibling if sibling.is_file() => sibling,
        _ => tools::find(&["java"], cure)?,
    };
    let text = source.text.trim_start_matches('\u{FEFF}');
    let outline = Outline::of(text);
    let (heap, main) = (order.memory.in_mebibytes(), outline.main_class());
    let sizes = format!("-Xss{}m -Xmx{heap}m", heap.min(MAX_STACK_MEBIBYTES));

    // javac wants a public class in a file of its name. So we compile a copy, and show the user a
    // call that needs none.
    let copy_name = format!("{}.java", outline.public.unwrap_or("Main"));
    let (file, class) = (command_line(&[&source.as_typed]), command_line(&[&main]));
    let how = if outline.public.is_none() || source.as_typed.ends_with(&copy_name) {
        format!("javac -d . {file}; java {sizes} {class}")
    } else {
        format!("java {sizes} {file}")
    };
    let copy = order.folder.join(&copy_name);
    fs::write(&copy, text).with_context(cannot_write)?;
    let mut words = vec![javac.into()];
    words.extend(MACHINE_FLAGS.map(|flag| format!("-J{flag}").into()));
    // The compiler ends too soon to gain from optimising itself.
    words.push("-J-XX:TieredStopAtLevel=1".into());
    words.extend(["-encoding", "UTF-8", "-nowarn", "-d"].map(Into::into));
    words.extend([order.folder.into(), copy.into()]);
    let mut compiled = order.run_compiler(how, words, |_| false);
    if let Err(error) = &mut compiled
        && let Some(CompileError { message, .. }) = error.downcast_mut()
    {
        *message = message.replace(&copy_name, &source.as_typed.to_string_lossy());
    }

    let mut words = vec![java.into()];
    words.extend(sizes.split(' ').chain(MACHINE_FLAGS).map(Into::into));
    // The serial collector needs the least memory and CPU time.
    words.extend(["-XX:+UseSerialGC", "-DONLINE_JUDGE=true", "-cp"].map(Into::into));
    words.extend([order.folder.into(), main.into()]);
    Ok(Recipe { words, ..compiled? })
}
