//! C and C++.

mod checks;
mod header;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use self::checks::{CHECKS, GCC_BEFORE_12, KEEP_UNUSED};
use super::language::{BuildSpec, Executable, Language, Purpose};
use super::tools;
use crate::judge::files::cannot_write;
use crate::judge::system::{command_line, locate, stack_line};

/// The judges' GCC only warns of `int a[] = {v.size()}`, of `register` and of `"%"SCNd64`. To clang
/// they are errors.
const LIKE_GCC: &str = "-Wno-register -Wno-reserved-user-defined-literal -Wno-c++11-narrowing";
/// GCC refuses this flag at once, which saves a try.
const CLANG_ONLY: &str = "-Wno-error=reserved-user-defined-literal";
/// C as the judges' older compilers take it, with implicit `int` and the like.
const OLD_C: &str = "-fpermissive -Wno-implicit -Wno-int-conversion \
                     -Wno-incompatible-pointer-types -Wno-error=return-type";

pub const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++"],
    known_program: "#include <cstdio>\nint main() { std::puts(\"2\"); }\n",
    catch_all_header: Some(header::CATCH_ALL),
    standards: &[
        &["-std=gnu++23"],
        // Before clang 17 it has this name.
        &["-std=gnu++2b", CLANG_ONLY, LIKE_GCC],
        // The last that allows a global called `unreachable`.
        &["-std=gnu++20", LIKE_GCC],
        // The last that allows `cin >> s + 1`.
        &["-std=gnu++17", LIKE_GCC],
        // The last that allows a global called `size`.
        &["-std=gnu++14", LIKE_GCC],
        // The last that has `gets`.
        &["-std=gnu++11", LIKE_GCC],
        // The last that allows a global called `next`.
        &["-std=gnu++98"],
    ],
    checks: &CHECKS,
    out_of_heap: None,
    variables: CPP_DIALECT.variables,
    misfit: |_| None,
    compile: |spec| {
        header::write_into(spec.folder).with_context(cannot_write)?;
        compile(spec, &CPP_DIALECT)
    },
};

pub const C: Language = Language {
    extensions: &["c"],
    known_program: "#include <stdio.h>\nint main(void) { puts(\"2\"); return 0; }\n",
    catch_all_header: None,
    // Plain C leaves names such as `getline` and `index` to the program.
    standards: &[
        &["-std=gnu17"],
        &["-std=c17"],
        &["-std=gnu2x"],
        &["-std=c2x"],
        &["-std=gnu99", OLD_C],
        &["-std=c99", OLD_C],
    ],
    // The last of the checks are the library's assertions alone, and C's library has none.
    checks: CHECKS.split_at(CHECKS.len() - 1).0,
    out_of_heap: None,
    variables: C_DIALECT.variables,
    misfit: |source| {
        let cause = "The source is C++, but a file that ends in .c is built as C. End it in .cpp.";
        source.text().lines().any(is_cpp).then_some(cause)
    },
    compile: |spec| compile(spec, &C_DIALECT),
};

/// What differs between the commands for C and for C++.
struct Dialect {
    /// Its name for `-x`.
    name: &'static str,
    /// The first names the compiler, and the second has its flags.
    variables: &'static [&'static str],
    usual_compilers: [&'static str; 3],
    /// The flags of every checked build, whichever sanitizers it has.
    checked_flags: &'static [&'static str],
}

const CPP_DIALECT: Dialect = Dialect {
    name: "c++",
    variables: &["CXX", "CXXFLAGS", "CPATH", "CPLUS_INCLUDE_PATH"],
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
    variables: &["CC", "CFLAGS", "CPATH", "C_INCLUDE_PATH"],
    usual_compilers: ["gcc", "cc", "clang"],
    checked_flags: &[
        // Lets AddressSanitizer check global arrays.
        "-fno-common",
        // Lets an `inline` function link although it is not inlined.
        "-fgnu89-inline",
    ],
};

fn compile(spec: &BuildSpec, dialect: &Dialect) -> Result<Executable> {
    let (compiler, path) = compiler(dialect.variables[0], &dialect.usual_compilers)?;
    let (source, user_flags) = (spec.source, words_of(dialect.variables[1])?);
    let (checks, level) = match spec.purpose {
        Purpose::Judge | Purpose::SecondChance => (None, "-O2"),
        // An optimiser would drop some of the faulty accesses before they are checked.
        Purpose::Checked(it) => (Some(it.flags), "-O0"),
        // These two checks take a constant's address, so its definition would be needed after all.
        Purpose::CheckedAndOptimised(it) => (Some(it.flags), "-O1 -fno-sanitize=null,alignment"),
    };
    let has_old_gcc = cfg!(unix) && checks.is_some_and(|flags| flags.contains(&GCC_BEFORE_12));
    let pragma = (has_old_gcc && source.text().contains("optimize")).then_some(KEEP_UNUSED);
    let command = |file: &Path, debug_flag: &str| {
        let mut flags = format!("{} -DONLINE_JUDGE", spec.standard.join(" "));
        flags = match checks {
            None => format!("{level} {flags}"),
            Some([sanitizers, more]) => format!(
                "{debug_flag} {flags} {} {sanitizers} {more} -fno-sanitize-recover=all {}",
                dialect.checked_flags.join(" "),
                pragma.map_or("", |_| "-include /dev/stdin"),
            ),
        };
        if cfg!(windows) {
            // Another libstdc++-6.dll on the PATH would keep the program from starting.
            flags += &format!(" -static -Wl,--stack,{}", spec.stack.0);
        }
        let mut words = compiler.clone();
        words.extend(flags.split_whitespace().map(Into::into));
        // It comes after the library's folders, so a program called `map` does not hide <map>.
        let folder = file.parent().filter(|folder| *folder != Path::new(""));
        words.extend(["-idirafter".into(), folder.unwrap_or(".".as_ref()).into()]);
        // A compiler takes `A.CC` for an object file, unless it is told the language.
        let ending = file.extension().unwrap_or_default();
        if ending == ending.to_ascii_lowercase() {
            words.push(file.into());
        } else {
            words.extend(["-x".into(), dialect.name.into(), file.into()]);
            words.extend(["-x", "none"].map(Into::into));
        }
        words.push("-lm".into());
        words.extend(user_flags.iter().map(Into::into));
        // The last level wins, so one of the user's can't switch checks off.
        words.extend(checks.iter().flat_map(|_| level.split(' ')).map(Into::into));
        words
    };

    let mut shown = command_line(&command(&source.as_typed, "-g"));
    if let Some(pragma) = pragma {
        shown = format!("echo '{pragma}' | {shown}");
    }
    if let Some(stack) = checks.and(stack_line(spec.stack)) {
        shown = format!("{stack} && {shown}");
    }
    // We need only lines, which are quicker to compile. The user's debugger needs variables too.
    let mut words = command(&source.absolute, "-g1");
    words[0] = path.into();
    words.extend(["-Wformat", "-Wuninitialized", "-Wreturn-type"].map(Into::into));
    if spec.purpose != Purpose::Judge {
        words.push("-Wfatal-errors".into());
    }
    words.extend(header::flags(spec.folder));
    words.extend(["-o".into(), spec.output()]);
    let input = pragma.unwrap_or_default();
    let mut built = spec.compile(&spec.compiler(words), input, shown, points_at_a_bug)?;
    built.caveats.extend(header::caveat(spec.folder));
    Ok(built)
}

/// No C source has a line that opens so.
fn is_cpp(line: &str) -> bool {
    let line = line.replace([' ', '\t'], "");
    match line.split(['<', '>']).collect::<Vec<_>>()[..] {
        ["#include", name, ..] => name == header::CATCH_ALL || !name.contains('.'),
        ["template", _, ..] => true,
        _ => line.starts_with("usingnamespace") || line.starts_with("std::"),
    }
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
        let cure = format!("install one, or set {variable} to a compiler");
        let path = tools::find(usual, &cure)?;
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
