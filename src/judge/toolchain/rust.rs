//! Rust.

use std::ffi::OsString;

use anyhow::Result;

use super::language::{Language, Order, Recipe};
use super::tools;
use crate::judge::system::command_line;

pub const RUST: Language = Language {
    extensions: &["rs"],
    known_program: "fn main() { println!(\"2\") }",
    standards: &["--edition 2021", "--edition 2024"],
    checks: &[],
    out_of_heap: None,
    compile,
};

fn compile(order: &Order) -> Result<Recipe> {
    let (source, edition) = (order.source, order.standard);
    // Not every file name is a crate name.
    let flags = format!("-O {edition} --cfg ONLINE_JUDGE --crate-name solution");
    let how = format!("rustc {flags} {}", command_line(&[&source.as_typed]));

    let mut words: Vec<OsString> = vec![tools::find(&["rustc"], "install Rust")?.into()];
    // Warnings would come before the error.
    words.extend(flags.split(' ').chain(["-Awarnings"]).map(Into::into));
    if cfg!(all(windows, target_env = "msvc")) {
        words.push(format!("-Clink-arg=/STACK:{}", order.stack.0).into());
    } else if cfg!(windows) {
        words.push(format!("-Clink-arg=-Wl,--stack,{}", order.stack.0).into());
    }
    words.extend(["-o".into(), order.executable(), (&source.absolute).into()]);
    order.run_compiler(how, words, |_| false)
}
