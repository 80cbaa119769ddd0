//! C and C++.

mod header;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::language::{BuildSpec, Checks, Executable, Language, Purpose};
use super::tools;
use crate::judge::files::cannot_write;
use crate::judge::system::{command_line, locate};

pub const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++"],
    known_program: "#include <cstdio>\nint main() { std::puts(\"2\"); }\n",
    catch_all_header: Some(header::CATCH_ALL),
    // Narrowing, as in `int a[] = {v.size()}`, is an error to clang but not to the judges' GCC.
    standards: &[
        "-std=gnu++23",
        // The last that allows a global called `unreachable`.
        "-std=gnu++20",
        // The last that allows `cin >> s + 1`.
        "-std=gnu++17 -Wno-c++11-narrowing",
        // The last that allows a global called `size`.
        "-std=gnu++14 -Wno-c++11-narrowing",
        // The last that has `gets`.
        "-std=gnu++11 -Wno-c++11-narrowing",
        // The last that allows a global called `next`.
        "-std=gnu++98",
    ],
    checks: &CHECKS,
    out_of_heap: None,
    compile: |spec| {
        header::write_into(spec.folder).with_context(cannot_write)?;
        compile(spec, &CPP_DIALECT)
    },
};

pub const C: Language = Language {
    extensions: &["c"],
    known_program: "#include <stdio.h>\nint main(void) { puts(\"2\"); return 0; }\n",
    catch_all_header: None,
    standards: &[
        "-std=gnu17",
        "-std=gnu2x",
        // C99 as the judges' older compilers take it, with implicit `int` and the like.
        "-std=gnu99 -fpermissive -Wno-implicit -Wno-int-conversion \
         -Wno-incompatible-pointer-types -Wno-error=return-type",
    ],
    // The last of the checks are the library's assertions alone, and C's library has none.
    checks: CHECKS.split_at(CHECKS.len() - 1).0,
    out_of_heap: None,
    compile: |spec| compile(spec, &C_DIALECT),
};

/// What differs between the commands for C and for C++.
struct Dialect {
    /// Its name for `-x`.
    name: &'static str,
    compiler_variable: &'static str,
    flags_variable: &'static str,
    usual_compilers: [&'static str; 3],
    /// The flags of every checked build, whichever sanitizers it has.
    checked_flags: &'static [&'static str],
}

const CPP_DIALECT: Dialect = Dialect {
    name: "c++",
    compiler_variable: "CXX",
    flags_variable: "CXXFLAGS",
    usual_compilers: ["g++", "c++", "clang++"],
    checked_flags: &[
        // Turns on the assertions of GCC's library.
        "-D_GLIBCXX_ASSERTIONS",
        // Turns on the assertions of libc++. In its other modes they fail with no message.
        "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
        // Otherwise memory from a program's own `operator new` would go back to AddressSanitizer's
        // `operator delete`, which calls that a fault.
        "-fno-sized-deallocation",
    ],
};

const C_DIALECT: Dialect = Dialect {
    name: "c",
    compiler_variable: "CC",
    flags_variable: "CFLAGS",
    usual_compilers: ["gcc", "cc", "clang"],
    checked_flags: &[
        // Lets AddressSanitizer check global arrays.
        "-fno-common",
        // Lets an `inline` function link although it is not inlined.
        "-fgnu89-inline",
    ],
};

/// GCC before 12 can't fill unset variables with a pattern, so some checks come both ways.
const CHECKS: [Checks; 6] = [
    Checks {
        flags: "-fsanitize=address,undefined -ftrivial-auto-var-init=pattern",
        left_out: None,
    },
    Checks {
        flags: "-fsanitize=address,undefined",
        left_out: None,
    },
    Checks {
        flags: "-fsanitize=undefined -ftrivial-auto-var-init=pattern",
        left_out: Some("AddressSanitizer's checks"),
    },
    // Traps need no run-time library, but tell no line.
    Checks {
        flags: "-fsanitize=undefined -fsanitize-undefined-trap-on-error \
                -ftrivial-auto-var-init=pattern",
        left_out: Some("AddressSanitizer and the lines of faults"),
    },
    Checks {
        flags: "-fsanitize=undefined -fsanitize-undefined-trap-on-error",
        left_out: Some("AddressSanitizer and the lines of faults"),
    },
    Checks {
        flags: "",
        left_out: Some("AddressSanitizer and UndefinedBehaviorSanitizer"),
    },
];

fn compile(spec: &BuildSpec, dialect: &Dialect) -> Result<Executable> {
    let (compiler, path) = compiler(dialect.compiler_variable, &dialect.usual_compilers)?;
    let user_flags = words_of(dialect.flags_variable)?;
    let command = |source: &Path, debug_flag: &str| {
        let (mut words, flags) = (compiler.clone(), flags(spec, dialect, debug_flag));
        words.extend(flags.split_whitespace().map(Into::into));
        // A compiler takes `A.CC` for an object file, unless it is told the language.
        let ending = source.extension().unwrap_or_default();
        if ending == ending.to_ascii_lowercase() {
            words.push(source.into());
        } else {
            words.extend(["-x".into(), dialect.name.into(), source.into()]);
            words.extend(["-x", "none"].map(Into::into));
        }
        words.push("-lm".into());
        words.extend(user_flags.iter().map(Into::into));
        words
    };

    // We need only lines, which are quicker to compile. The user's debugger needs variables too.
    let mut words = command(&spec.source.absolute, "-g1");
    let shown = command_line(&command(&spec.source.as_typed, "-g"));
    words[0] = path.into();
    words.extend(["-Wformat", "-Wuninitialized", "-Wreturn-type"].map(Into::into));
    if spec.purpose != Purpose::Judge {
        words.push("-Wfatal-errors".into());
    }
    // These folders come after the library's. So our <bits/stdc++.h> serves only where there is no
    // other, and a program of the user's that is called `map` does not hide <map>.
    for headers in [spec.source.folder(), spec.folder] {
        words.extend(["-idirafter".into(), headers.into()]);
    }
    words.extend(["-o".into(), spec.output()]);
    spec.compile(&spec.compiler(words), shown, points_at_a_bug)
}

fn flags(spec: &BuildSpec, dialect: &Dialect, debug_flag: &str) -> String {
    let common = format!("{} -DONLINE_JUDGE", spec.standard);
    let checked = dialect.checked_flags.join(" ");
    let with = |Checks { flags, .. }| {
        format!("{debug_flag} {common} {checked} {flags} -fno-sanitize-recover=all")
    };
    let mut flags = match spec.purpose {
        Purpose::Judge | Purpose::SecondChance => format!("-O2 {common}"),
        // An optimiser would drop some of the faulty accesses before they are checked.
        Purpose::Checked(checks) => format!("-O0 {}", with(checks)),
        // These two checks take a constant's address, so its definition would be needed after all.
        Purpose::CheckedAndOptimised(checks) => {
            format!("-O1 {} -fno-sanitize=null,alignment", with(checks))
        }
    };
    if cfg!(windows) {
        // Another libstdc++-6.dll on the PATH would keep the program from starting.
        flags += &format!(" -static -Wl,--stack,{}", spec.stack.0);
    }
    flags
}

/// GCC and clang end a warning with its flag. These endings cover a wrong format, too many or too
/// few arguments for one, an unset variable and a missing return. The user's own files have bare
/// names in a warning, and the library's do not.
fn points_at_a_bug(line: &&str) -> bool {
    let tags = "[-Wformat=] [-Wformat] -args] uninitialized] [-Wreturn-type]";
    tags.split(' ').any(|tag| line.ends_with(tag)) && !Path::new(line).is_absolute()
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
