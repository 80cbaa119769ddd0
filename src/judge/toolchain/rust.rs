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
    standards: &[
        &["--edition=2021"],
        &["--edition=2024"],
        &["--edition=2018"],
    ],
    checks: &[],
    out_of_heap: None,
    variables: &["RUSTUP_TOOLCHAIN"],
    misfit: |_| None,
    compile,
};

fn compile(spec: &BuildSpec) -> Result<Executable> {
    let (source, edition) = (spec.source, spec.standard[0]);
    // Not every file name is a crate name.
    let mut flags = format!("-O {edition} --cfg ONLINE_JUDGE --crate-name solution");
    if cfg!(all(windows, target_env = "msvc")) {
        flags += &format!(" -Clink-arg=/STACK:{}", spec.stack.0);
    } else if cfg!(windows) {
        flags += &format!(" -Clink-arg=-Wl,--stack,{}", spec.stack.0);
    }
    let flags = Vec::from_iter(flags.split(' ').map(OsString::from));
    let shown = [&["rustc".into()], &flags[..], &[(&source.as_typed).into()]].concat();

    let mut words = vec![tools::find(&["rustc"], "install Rust")?.into()];
    words.extend(flags);
    // Warnings would come before the error.
    words.push("-Awarnings".into());
    words.extend(["-o".into(), spec.output(), (&source.absolute).into()]);
    spec.compile(&spec.compiler(words), "", command_line(&shown), |_| false)
}
