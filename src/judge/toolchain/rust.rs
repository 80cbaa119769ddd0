//! Rust.

use anyhow::Result;

use super::recipe::Recipe;
use super::workshop::{Workshop, under_some_standard};

pub fn build(shop: &Workshop) -> Result<Recipe> {
    let rustc = shop.find(&["rustc"], "install Rust")?;
    let program = shop.executable("plain");
    let stack = match (cfg!(windows), cfg!(target_env = "msvc")) {
        (false, _) => None,
        (true, false) => Some(format!("-Clink-arg=-Wl,--stack,{}", shop.stack.0)),
        (true, true) => Some(format!("-Clink-arg=/STACK:{}", shop.stack.0)),
    };
    under_some_standard(&["2021"], "2024", |edition| {
        let how = format!("rustc -O --edition {edition} {}", shop.source_name());
        // Not every file name is a crate name, and warnings would come before the error.
        let flags = [
            "-O",
            "--edition",
            edition,
            "--crate-name",
            "solution",
            "-Awarnings",
        ];
        let mut words = vec![rustc.clone().into()];
        words.extend(flags.into_iter().chain(stack.as_deref()).map(Into::into));
        words.extend(["-o".into(), program.clone(), shop.source.clone().into()]);
        shop.compile(&how, words)?;
        Ok(Recipe::new(how, vec![program.clone()]))
    })
}
