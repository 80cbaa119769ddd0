//! C and C++: a build as a judge makes it, and a second with checks for undefined behaviour.

use std::ffi::OsString;
use std::path::{self, Path};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, thread};

use anyhow::{Context, Result};

use super::recipe::{CHECKED_STACK, Checks, Recipe};
use super::workshop::{CompileError, Workshop, short_name, under_some_standard};
use crate::game::Size;
use crate::judge::system::locate;

pub struct Dialect {
    compiler_variable: &'static str,
    flags_variable: &'static str,
    compilers: &'static [&'static str],
    standards: &'static [&'static str],
    /// For a source that the recent standard refuses.
    other_standard: &'static str,
    /// What a build with no optimisation needs to link, or to be checked.
    checked_flags: &'static str,
    /// From the best down.
    checks: &'static [Checks],
}

pub const CPP: Dialect = Dialect {
    compiler_variable: "CXX",
    flags_variable: "CXXFLAGS",
    compilers: &["g++", "c++", "clang++"],
    standards: &["gnu++23", "gnu++20", "gnu++17", "gnu++14"],
    // The last in which `cin >> s + 1` compiles.
    other_standard: "gnu++17",
    checked_flags: "-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
    checks: &[Checks::Sanitizers, Checks::Traps, Checks::Assertions],
};

pub const C: Dialect = Dialect {
    compiler_variable: "CC",
    flags_variable: "CFLAGS",
    compilers: &["gcc", "cc", "clang"],
    standards: &["gnu17", "gnu11"],
    other_standard: "gnu2x",
    checked_flags: "-fno-common -fgnu89-inline",
    checks: &[Checks::Sanitizers, Checks::Traps],
};

impl Checks {
    fn flags(self) -> &'static str {
        match self {
            Self::Sanitizers => "-fsanitize=address,undefined -fno-sanitize-recover=all",
            Self::Traps => "-fsanitize=undefined -fsanitize-undefined-trap-on-error",
            Self::Assertions | Self::Nothing => "",
        }
    }
}

/// They replace the user's own, which might count leaks or send the report elsewhere.
pub fn sanitizer_options() -> Vec<(&'static str, OsString)> {
    let address = "detect_leaks=0:handle_abort=1:allocator_may_return_null=1:allow_addr2line=1:\
                   verify_asan_link_order=0:print_legend=0:color=never";
    vec![
        ("ASAN_OPTIONS", address.into()),
        ("LSAN_OPTIONS", "detect_leaks=0".into()),
        ("UBSAN_OPTIONS", "print_stacktrace=1:color=never".into()),
    ]
}

impl Dialect {
    pub fn build(&self, shop: &Workshop) -> Result<Recipe> {
        let compiler = Compiler {
            shop,
            words: self.compiler(shop)?,
            user_flags: words_of(self.flags_variable)?,
        };
        under_some_standard(self.standards, self.other_standard, |standard| {
            let has_failed = AtomicBool::new(false);
            let is_needless = || has_failed.load(Ordering::Relaxed);
            let flags = format!("-std={standard} -DONLINE_JUDGE");
            let (how, checks) = thread::scope(|scope| {
                let checks = scope.spawn(|| self.best_checks(&compiler, &flags, is_needless));
                let how = compiler.compile("plain", &format!("-O2 {flags}"), shop.stack, || false);
                has_failed.store(how.is_err(), Ordering::Relaxed);
                (how, checks.join().expect("a build does not panic"))
            });
            let mut recipe = Recipe::new(how?, vec![shop.executable("plain")]);
            let checks = recipe.checks.insert(checks?);
            recipe.checked = (*checks != Checks::Nothing).then(|| vec![shop.executable("checked")]);
            Ok(recipe)
        })
    }

    fn best_checks(
        &self,
        compiler: &Compiler,
        flags: &str,
        is_needless: impl Fn() -> bool,
    ) -> Result<Checks> {
        for &checks in self.checks {
            // An optimiser would drop some of the faulty accesses before they are checked.
            let flags = format!("-O0 -g1 {flags} {} {}", self.checked_flags, checks.flags());
            match compiler.compile("checked", &flags, CHECKED_STACK, &is_needless) {
                Err(error) if error.is::<CompileError>() => {}
                built => return built.map(|_| checks),
            }
        }
        Ok(Checks::Nothing)
    }

    /// The variable may hold a path with spaces, or several words, as `ccache g++` does.
    fn compiler(&self, shop: &Workshop) -> Result<Vec<OsString>> {
        let variable = self.compiler_variable;
        if let Some(path) = env::var_os(variable).and_then(locate) {
            return Ok(vec![path.into()]);
        }
        let words = words_of(variable)?;
        let Some((name, rest)) = words.split_first() else {
            let cure = format!("install one, or set {variable} to a compiler");
            return Ok(vec![shop.find(self.compilers, &cure)?.into()]);
        };
        let path = locate(name).with_context(|| {
            format!(
                "{variable} names {name}, which can't be found; correct {variable}, or unset it"
            )
        })?;
        Ok([path.into()]
            .into_iter()
            .chain(rest.iter().map(Into::into))
            .collect())
    }
}

struct Compiler<'a> {
    shop: &'a Workshop,
    words: Vec<OsString>,
    user_flags: Vec<String>,
}

impl Compiler<'_> {
    /// Returns the command, as a user would have typed it.
    fn compile(
        &self,
        name: &str,
        flags: &str,
        stack: Size,
        is_needless: impl Fn() -> bool,
    ) -> Result<String> {
        let shop = self.shop;
        let mut flags: Vec<_> = flags.split_whitespace().map(String::from).collect();
        flags.extend(cfg!(windows).then(|| format!("-Wl,--stack,{}", stack.0)));

        let mut how: Vec<_> = self.words.iter().map(short_name).collect();
        how.extend(
            flags
                .iter()
                .cloned()
                .chain([shop.source_name(), "-lm".into()]),
        );
        let how = [how, self.user_flags.clone()].concat().join(" ");

        let mut words = self.words.clone();
        words.extend(flags.into_iter().map(Into::into));
        // With -I, a program of the user's that is called `map` would hide <map>.
        words.extend(["-idirafter".into(), shop.source_folder().into()]);
        words.extend([
            "-o".into(),
            shop.executable(name),
            shop.source.clone().into(),
        ]);
        words.push("-lm".into());
        words.extend(self.user_flags.iter().map(|flag| anchored(flag)));
        shop.compile_unless(&how, words, is_needless).map(|()| how)
    }
}

fn words_of(variable: &str) -> Result<Vec<String>> {
    let value = env::var_os(variable).unwrap_or_default();
    let mut value = value.to_string_lossy().into_owned();
    if cfg!(windows) {
        value = value.replace('\\', r"\\");
    }
    shlex::split(&value).with_context(|| format!("{variable} has a quote that is not closed"))
}

/// Keeps the meaning of `-I.` or `lib.a` in the scratch folder where the compiler runs.
fn anchored(flag: &str) -> OsString {
    let has_option = flag.starts_with("-I") || flag.starts_with("-L");
    let (option, path) = flag.split_at(if has_option { 2 } else { 0 });
    let mut anchored = OsString::from(option);
    match path::absolute(path) {
        Ok(absolute) if Path::new(path).exists() => anchored.push(absolute),
        _ => anchored.push(path),
    }
    anchored
}
