//! Rust.

use std::ffi::OsString;

use anyhow::Result;

use super::language::{BuildSpec, Executable, Language};
use super::tools;
use crate::judge::system::command_line;

pub const RUST: Language = Language {
    extensions: &["rs"],
    known_program: "fn main() { println!(\"2\") }",
    catch_all_header: None,
    standards: &["--edition 2021", "--edition 2024", "--edition 2018"],
    checks: &[],
    out_of_heap: None,
    compile,
};

fn compile(spec: &BuildSpec) -> Result<Executable> {
    let (source, edition) = (spec.source, spec.standard);
    // Not every file name is a crate name.
    let flags = format!("-O {edition} --cfg ONLINE_JUDGE --crate-name solution");
    let command = format!("rustc {flags} {}", command_line(&[&source.as_typed]));

    let mut words: Vec<OsString> = vec![tools::find(&["rustc"], "install Rust")?.into()];
    // Warnings would come before the error.
    words.extend(flags.split(' ').chain(["-Awarnings"]).map(Into::into));
    if cfg!(all(windows, target_env = "msvc")) {
        words.push(format!("-Clink-arg=/STACK:{}", spec.stack.0).into());
    } else if cfg!(windows) {
        words.push(format!("-Clink-arg=-Wl,--stack,{}", spec.stack.0).into());
    }
    words.extend(["-o".into(), spec.output(), (&source.absolute).into()]);
    spec.compile(&spec.compiler(words), command, |_| false)
}
