//! C and C++.

mod checks;
mod command;
mod header;
mod warnings;

use anyhow::{Context, Result};

use self::checks::CHECKS;
use self::command::{Command, Dialect};
use super::language::{BuildSpec, Executable, Language, Standard};
use super::refusal::Misfit;
use super::variables::Variables;
use crate::judge::files::cannot_write;
use crate::judge::program::Alias;

/// The judges' GCC only warns of `int a[] = {v.size()}`, of `register` and of `"%"SCNd64`. To clang
/// they are errors.
const LIKE_GCC: &str = "-Wno-register -Wno-reserved-user-defined-literal -Wno-c++11-narrowing";
/// GCC refuses this flag at once, which saves a try.
const CLANG_ONLY: &str = "-Wno-error=reserved-user-defined-literal";
/// C as the judges' older compilers take it, with implicit `int` and the like.
const OLD_C: &str = "-fpermissive -Wno-implicit -Wno-int-conversion \
                     -Wno-incompatible-pointer-types -Wno-error=return-type";

/// These change what the compiler does, or what it says.
const HIDDEN_VARIABLES: &[&str] = &[
    "CCC_OVERRIDE_OPTIONS",
    "GCC_COMPARE_DEBUG",
    "GCC_EXTRA_DIAGNOSTIC_OUTPUT",
];

pub const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++"],
    known_program: "#include <cstdio>\nint main() { std::puts(\"2\"); }\n",
    catch_all_header: Some(header::CATCH_ALL),
    standards: &[
        Standard::new("gnu++23", &["-std=gnu++23"]),
        // Before clang 17 it has this name.
        Standard::new("gnu++23", &["-std=gnu++2b", CLANG_ONLY, LIKE_GCC]),
        // The last that allows a global called `unreachable`.
        Standard::new("gnu++20", &["-std=gnu++20", LIKE_GCC]),
        // The last that allows `cin >> s + 1`.
        Standard::new("gnu++17", &["-std=gnu++17", LIKE_GCC]),
        // The last that allows a global called `size`.
        Standard::new("gnu++14", &["-std=gnu++14", LIKE_GCC]),
        // The last that has `gets`.
        Standard::new("gnu++11", &["-std=gnu++11", LIKE_GCC]),
        // The last that allows a global called `next`.
        Standard::new("gnu++98", &["-std=gnu++98"]),
    ],
    wrong_standard: None,
    checks: &CHECKS,
    virtual_machine: None,
    variables: Variables {
        heeded: &["CXX", "CXXFLAGS", "CPATH", "CPLUS_INCLUDE_PATH"],
        hidden: HIDDEN_VARIABLES,
    },
    misfit: |_| None,
    compile: compile_cpp,
};

pub const C: Language = Language {
    extensions: &["c"],
    known_program: "#include <stdio.h>\nint main(void) { puts(\"2\"); return 0; }\n",
    catch_all_header: None,
    // Plain C leaves names such as `getline` and `index` to the program.
    standards: &[
        Standard::new("gnu17", &["-std=gnu17"]),
        Standard::new("c17", &["-std=c17"]),
        Standard::new("gnu2x", &["-std=gnu2x"]),
        Standard::new("c2x", &["-std=c2x"]),
        Standard::new("lenient gnu99", &["-std=gnu99", OLD_C]),
        Standard::new("lenient c99", &["-std=c99", OLD_C]),
    ],
    wrong_standard: None,
    // The last of the checks are the library's assertions alone, and C's library has none.
    checks: CHECKS.split_at(CHECKS.len() - 1).0,
    virtual_machine: None,
    variables: Variables {
        heeded: &["CC", "CFLAGS", "CPATH", "C_INCLUDE_PATH"],
        hidden: HIDDEN_VARIABLES,
    },
    misfit: |spec| compiles_as_cpp(spec).then_some(Misfit::Cpp),
    compile: |spec| compile(spec, &C_DIALECT),
};

const CPP_DIALECT: Dialect = Dialect {
    name: "c++",
    compiler_variable: "CXX",
    flags_variable: "CXXFLAGS",
    headers_variable: "CPLUS_INCLUDE_PATH",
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
    headers_variable: "C_INCLUDE_PATH",
    usual_compilers: ["gcc", "cc", "clang"],
    checked_flags: &[
        // Lets AddressSanitizer check global arrays.
        "-fno-common",
        // Lets an `inline` function link although it is not inlined.
        "-fgnu89-inline",
    ],
};

fn compile(spec: &BuildSpec, dialect: &Dialect) -> Result<Executable> {
    let command = Command::new(spec, dialect)?;
    let to_paste = command.to_paste();
    let compiler = command.to_run();
    let input = command.pragma().unwrap_or_default();
    let message = spec.run_compiler(&compiler, input, &to_paste)?;

    let mut built = spec.executable(vec![spec.output()], to_paste);
    // A failed `assert` names its file.
    let source = spec.source;
    built.program.alias = Some(Alias::of_paths(
        &source.marked_folder(),
        &source.folder().join(""),
    ));
    built.has_the_users_standard = command.has_the_users_standard();
    built.warnings = warnings::in_message(&message);
    built.caveats.extend(header::caveat(spec.folder));
    Ok(built)
}

fn compile_cpp(spec: &BuildSpec) -> Result<Executable> {
    header::write_into(spec.folder).with_context(cannot_write)?;
    compile(spec, &CPP_DIALECT)
}

fn compiles_as_cpp(spec: &BuildSpec) -> bool {
    let as_cpp = BuildSpec {
        standard: Standard::new("gnu++17", &["-std=gnu++17", LIKE_GCC]),
        ..*spec
    };
    compile_cpp(&as_cpp).is_ok()
}
