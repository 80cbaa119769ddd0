//! The report of a compile error shows its cause.

use super::compilers::{SEQ_NIM, fib, stress, stress_with};
use crate::harness::{Folder, utf16};

#[test]
#[ignore = "needs GCC"]
fn a_compile_error_names_how_the_source_was_saved() {
    let folder = Folder::new();
    let refusal = |text: &[u8]| {
        folder.write("a.c", text);
        folder.run("fib stress a.c", "").gets("compile error")
    };
    refusal(&utf16(&fib(""), u16::to_le_bytes))
        .shows("saved as UTF-16")
        .hides("compiler said");
    refusal(SEQ_NIM.replace("EXTRA", "").as_bytes()).shows("compiles as C++");
    refusal(fib("misspelt").as_bytes()).hides("The source");
}

#[test]
#[ignore = "needs GCC and clang"]
fn an_error_inside_the_library_shows_the_users_line_that_led_there() {
    for compiler in ["g++", "clang++", "clang++ -stdlib=libc++"] {
        for needs_an_order in [
            "std::set<Pile>().insert(*piles)",
            "std::sort(piles, piles + 9)",
        ] {
            let text = format!(
                "#include <algorithm>\n#include <set>\nstruct Pile {{ int stones; }} piles[9];\n\
                 int warns() {{}}\nint main() {{ {needs_an_order}; }}"
            );
            stress_with(
                &Folder::new(),
                ("CXX", compiler),
                "fib stress",
                "a.cpp",
                &text,
            )
            .gets("compile error")
            .shows("\n  a.cpp:5:")
            .shows("error: ");
        }
    }
}

/// Each line gets a warning, which quotes it.
fn noise(lines: usize) -> String {
    "\nprintf(\"input: error: %d\", n);".repeat(lines)
}

#[test]
#[ignore = "needs GCC and clang"]
fn no_warnings_hide_the_cause_be_it_the_compilers_or_the_linkers() {
    let tables = "static volatile char a[3L << 30], b[3L << 30]; a[n] = b[n]";
    for (slip, cause) in [
        (fib("NOISE n++ n++"), "expected"),
        (fib("NOISE n = max(n, 2)"), "undefined reference to `max'"),
        (fib("NOISE").replace("main", "mian"), "reference to `main'"),
        (fib(&format!("NOISE {tables}")), "relocation truncated"),
    ] {
        for compiler in ["gcc", "clang"] {
            for lines in [0, 2, 7] {
                let text = slip.replace("NOISE", &noise(lines));
                let compiler = ("CC", compiler);
                let report = stress_with(&Folder::new(), compiler, "fib stress", "error.c", &text)
                    .gets("compile error")
                    .shows(cause);
                let opening = report.line_after("The compiler said:\n  ");
                let is_whole = opening.contains(": ") && !opening.contains("input:");
                assert!(is_whole, "{}", report.stdout);
            }
        }
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_public_helper_class_is_the_one_that_is_blamed() {
    let text = "public class Two { public static void main(String[] words) {} }
                public class Input {}";
    for name in ["Two.java", "1382B.java"] {
        stress(&Folder::new(), "fib stress", name, text)
            .gets("compile error")
            .shows(&format!("{name}:2: error: class Input is public"))
            .hides("class Two is public");
    }
}
