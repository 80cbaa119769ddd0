//! Rust.

use anyhow::Result;

use super::language::{BuildSpec, Executable, Language, Standard};
use super::tools::{self, words};
use super::variables::Variables;

pub const RUST: Language = Language {
    extensions: &["rs"],
    known_program: "fn main() { println!(\"2\") }",
    catch_all_header: None,
    standards: &[
        Standard::new("edition 2021", &["--edition=2021"]),
        Standard::new("edition 2024", &["--edition=2024"]),
        Standard::new("edition 2018", &["--edition=2018"]),
    ],
    wrong_standard: None,
    checks: &[],
    virtual_machine: None,
    variables: Variables {
        heeded: &["RUSTUP_TOOLCHAIN"],
        hidden: &[
            "RUST_BACKTRACE",
            "RUST_LIB_BACKTRACE",
            "RUST_MIN_STACK",
            "RUSTC_*",
        ],
    },
    misfit: |_| None,
    compile,
};

fn compile(spec: &BuildSpec) -> Result<Executable> {
    let flags = flags(spec);
    let mut typed: Vec<_> = words(&["rustc", &flags]).collect();
    typed.push(spec.source.as_typed.clone().into());
    let to_paste = spec.line_to_paste(&[], &typed);

    let mut to_run = vec![tools::find(&["rustc"], "install Rust")?.into()];
    // Warnings would come before the error.
    to_run.extend(words(&[&flags, "-Awarnings"]));
    to_run.extend(["-o".into(), spec.output()]);
    to_run.push(spec.source.absolute.clone().into());
    spec.run_compiler(&spec.compiler(to_run), "", &to_paste)?;
    Ok(spec.executable(vec![spec.output()], to_paste))
}

fn flags(spec: &BuildSpec) -> String {
    let edition = spec.standard.flags[0];
    // Not every file name is a crate name.
    let mut flags = format!("-O {edition} --cfg ONLINE_JUDGE --crate-name solution");
    if cfg!(all(windows, target_env = "msvc")) {
        flags += &format!(" -Clink-arg=/STACK:{}", spec.stack.0);
    } else if cfg!(windows) {
        flags += &format!(" -Clink-arg=-Wl,--stack,{}", spec.stack.0);
    }
    flags
}
