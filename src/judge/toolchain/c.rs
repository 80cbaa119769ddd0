//! C and C++.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};

use super::language::{Language, Order, Purpose, Recipe};
use super::tools;
use crate::judge::supervisor::cannot_write;
use crate::judge::system::{command_line, locate};

pub const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx"],
    known_program: "#include <cstdio>\nint main() { std::puts(\"2\"); }\n",
    // C++17 is the last with `cin >> s + 1`, and C++14 the last with a global called `size`.
    // Narrowing, as in `int a[] = {v.size()}`, is an error to clang but not to the judges' GCC.
    standards: &[
        "-std=gnu++23",
        "-std=gnu++20",
        "-std=gnu++17 -Wno-c++11-narrowing",
        "-std=gnu++14 -Wno-c++11-narrowing",
    ],
    checks: &CHECKS,
    out_of_heap: None,
    compile: |order| {
        write_catch_all_header(order.folder).with_context(cannot_write)?;
        let usual = ["g++", "c++", "clang++"];
        compile(order, ["CXX", "CXXFLAGS"], &usual, IF_CHECKED_CPP)
    },
};

pub const C: Language = Language {
    extensions: &["c"],
    known_program: "#include <stdio.h>\nint main(void) { puts(\"2\"); return 0; }\n",
    standards: &[
        "-std=gnu17",
        "-std=gnu2x",
        // C99 as the judges' older compilers take it, with implicit `int` and the like.
        "-std=gnu99 -fpermissive -Wno-implicit -Wno-int-conversion \
         -Wno-incompatible-pointer-types -Wno-error=return-type",
    ],
    // Its library has no assertions.
    checks: CHECKS.split_at(5).0,
    out_of_heap: None,
    compile: |order| {
        // They let globals be checked, and an `inline` function link although it is not inlined.
        let if_checked = "-fno-common -fgnu89-inline";
        compile(order, ["CC", "CFLAGS"], &["gcc", "cc", "clang"], if_checked)
    },
};

/// GCC before 12 can't fill unset variables with a pattern. Traps need no library, but tell no
/// line.
#[rustfmt::skip]
const CHECKS: [(&str, Option<&str>); 6] = [
    ("-fsanitize=address,undefined -ftrivial-auto-var-init=pattern", None),
    ("-fsanitize=address,undefined", None),
    ("-fsanitize=undefined -ftrivial-auto-var-init=pattern", Some("AddressSanitizer's checks")),
    ("-fsanitize=undefined -fsanitize-undefined-trap-on-error -ftrivial-auto-var-init=pattern", TRAPS_LACK),
    ("-fsanitize=undefined -fsanitize-undefined-trap-on-error", TRAPS_LACK),
    ("", Some("AddressSanitizer and UndefinedBehaviorSanitizer")),
];
const TRAPS_LACK: Option<&str> = Some("AddressSanitizer and the lines of faults");

/// Two turn on the library's assertions. Without the third, memory from a program's own
/// `operator new` would go back to AddressSanitizer's `operator delete`, which calls that a fault.
const IF_CHECKED_CPP: &str = "-D_GLIBCXX_ASSERTIONS \
    -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST -fno-sized-deallocation";

/// What programs use of GCC's own helpers. Apple's library has a `__gcd` too, but it refuses signed
/// numbers.
const GCC_HELPERS: &str = "
#define __gcd __signed_gcd
namespace std {
template <class T> constexpr T __gcd(T a, T b) { return b ? __gcd<T>(b, a % b) : a; }
template <class T> constexpr T __lg(T n) { return 63 - __builtin_clzll(n); }
}";

const STANDARD_HEADERS: &str = "\
    algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat charconv chrono \
    cinttypes climits clocale cmath compare complex concepts condition_variable csetjmp csignal \
    cstdarg cstddef cstdint cstdio cstdlib cstring ctime cwchar cwctype deque exception format \
    forward_list fstream functional future initializer_list iomanip ios iostream istream iterator \
    limits list locale map memory mutex new numbers numeric optional ostream queue random ranges \
    ratio regex set span sstream stack stdexcept streambuf string string_view thread tuple \
    type_traits typeindex typeinfo unordered_map unordered_set utility valarray variant vector";

/// The two `variables` name the user's compiler and flags. Without the first, one of the `usual`
/// compilers serves. The flags `if_checked` go with every kind of checks.
fn compile(
    order: &Order,
    variables: [&str; 2],
    usual: &[&str],
    if_checked: &str,
) -> Result<Recipe> {
    let (compiler, path) = compiler(variables[0], usual)?;
    let user_flags = words_of(variables[1])?;
    let common = format!("{} -DONLINE_JUDGE", order.standard);
    let mut flags = match order.purpose {
        Purpose::Judge | Purpose::SecondChance => format!("-O2 {common}"),
        // An optimiser would drop some of the faulty accesses before they are checked.
        Purpose::Checked(checks) => {
            format!("-O0 -g1 {common} {if_checked} {checks} -fno-sanitize-recover=all")
        }
    };
    if cfg!(windows) {
        // Another libstdc++-6.dll on the PATH would keep the program from starting.
        flags += &format!(" -static -Wl,--stack,{}", order.stack.0);
    }
    let command = |source: &Path, user_flag: fn(&str) -> OsString| {
        let mut words = compiler.clone();
        words.extend(flags.split_whitespace().map(Into::into));
        words.extend([source.into(), "-lm".into()]);
        words.extend(user_flags.iter().map(|flag| user_flag(flag)));
        words
    };
    let how = command_line(&command(&order.source.as_typed, |flag| flag.into()));

    let mut words = command(&order.source.absolute, anchored);
    words[0] = path.into();
    words.extend(["-Wformat", "-Wuninitialized", "-Wreturn-type"].map(Into::into));
    if order.purpose != Purpose::Judge {
        words.push("-Wfatal-errors".into());
    }
    // These come after the library's folders. So our <bits/stdc++.h> serves only where there is no
    // other, and a program of the user's that is called `map` does not hide <map>.
    for headers in [order.source.folder(), order.folder] {
        words.extend(["-idirafter".into(), headers.into()]);
    }
    words.extend(["-o".into(), order.executable()]);
    order.run_compiler(how, words, points_at_a_bug)
}

/// GCC and clang end a warning with its flag. These endings cover a wrong format, too many or too
/// few arguments for one, an unset variable and a missing return. The user's own files have bare
/// names in a warning, and the library's do not.
fn points_at_a_bug(line: &&str) -> bool {
    let tags = "[-Wformat=] [-Wformat] -args] uninitialized] [-Wreturn-type]";
    tags.split(' ').any(|tag| line.ends_with(tag)) && !Path::new(line).is_absolute()
}

/// Stands in for GCC's `<bits/stdc++.h>`, which judges have and Apple's library lacks.
fn write_catch_all_header(folder: &Path) -> io::Result<()> {
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let includes: String = STANDARD_HEADERS.split(' ').map(include).collect();
    let text = format!("#pragma once\n{includes}{GCC_HELPERS}\n");
    fs::create_dir(folder.join("bits"))?;
    fs::write(folder.join("bits/stdc++.h"), text)
}

/// The command as the user would type it, and the path of its program. The variable may hold a path
/// with spaces, or several words, as `ccache g++` does.
fn compiler(variable: &str, usual: &[&str]) -> Result<(Vec<OsString>, PathBuf)> {
    let whole = env::var_os(variable).unwrap_or_default();
    if let Some(path) = locate(&whole) {
        return Ok((vec![whole], path));
    }
    let words = words_of(variable)?;
    let Some(name) = words.first() else {
        let path = tools::find(
            usual,
            &format!("install one, or set {variable} to a compiler"),
        )?;
        return Ok((Vec::from_iter(path.file_name().map(Into::into)), path));
    };
    let path = locate(name).with_context(|| {
        format!("{variable} names {name}, which can't be found; correct {variable}, or unset it")
    })?;
    Ok((words.into_iter().map(Into::into).collect(), path))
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
