//! Python sources, which run from a copy as if from their own place.

use std::env;

use super::compilers::{stress, stress_with};
use crate::harness::Folder;

#[test]
#[ignore = "needs Python"]
fn a_source_finds_online_judge_in_its_environment() {
    let text = "import os\nprint(2 if 'ONLINE_JUDGE' in os.environ else 0)";
    stress(&Folder::new(), "fib stress --max 2", "a.py", text).exits(0);
}

#[test]
#[ignore = "needs Python"]
fn python_shows_its_exception_and_leaves_no_cache() {
    let folder = Folder::new();
    folder.write("terms.py", "TERMS = [1, 2, 3, 5]");
    let text =
        "from terms import TERMS\nn = int(input())\nprint(n if n in TERMS else 1 // (n == 4))";
    stress(&folder, "fib stress", "a.py", text)
        .gets("runtime error")
        .shows("Input:\n  6\n")
        .shows("ZeroDivisionError");
    assert_eq!(folder.list("."), ["a.py", "found", "terms.py", "tmp"]);
    stress(&folder, "fib stress", "a.py", "print(1")
        .gets("compile error")
        .shows("SyntaxError");
}

#[test]
#[ignore = "needs Python"]
fn a_source_that_is_saved_during_the_search_is_judged_as_it_was() {
    let folder = Folder::new();
    let edit = format!(
        "open({:?}, 'w').write('edited\\n' * 9)",
        folder.path("A.PY")
    );
    let text = format!("n = int(input())\n{edit}\nprint(n // (n < 4))");
    stress(&folder, "fib stress", "A.PY", &text)
        .gets("runtime error")
        .shows("Input:\n  4\n")
        .shows("last):\n    File \"A.PY\", line 3, in <module>\n      print(n // (n < 4))\n");
}

#[test]
#[ignore = "needs Python"]
fn a_source_is_the_main_module_and_finds_only_its_own_names() {
    let folder = Folder::new();
    folder.write("lib/two.py", "TWO = 2");
    let text = "import __main__, two
assert all(name.endswith('__') or name == 'two' for name in dir())
assert __name__ == '__main__' and len(__import__('sys').argv) == 1
print(__main__.two.TWO)";
    stress_with(
        &folder,
        ("PYTHONPATH", "lib"),
        "fib stress --max 2",
        "a.py",
        text,
    )
    .exits(0);
}

#[test]
#[ignore = "needs Python"]
fn no_file_beside_a_source_hides_a_module_of_the_library() {
    let call = "fib stress --max 2";
    let text = "from fractions import Fraction\nprint(Fraction(4, 2))";
    // `fractions` imports `numbers`, and Python imports `encodings` as it starts.
    for other in ["fractions.py", "numbers.py", "encodings.py"] {
        let folder = Folder::new();
        folder.write(other, "print(0)");
        let whole_path = folder.path("tmp/..").display().to_string();
        let with_an_empty_entry = env::join_paths(["", "tmp"]).unwrap().display().to_string();
        for list in ["", ".", &whole_path, &with_an_empty_entry] {
            stress_with(&folder, ("PYTHONPATH", list), call, "a.py", text).exits(0);
            // After a first run that fails, the tools are tried on another source.
            stress_with(&folder, ("PYTHONPATH", list), call, "a.py", "print(1)").exits(1);
        }
    }
    stress(&Folder::new(), call, "fractions.py", text).exits(0);
}

#[test]
#[ignore = "needs Python"]
fn a_long_standard_error_shows_its_gap_and_keeps_the_sources_name() {
    let errors_of = |text| stress(&Folder::new(), "fib stress --max 2", "a.py", text).exits(1);
    let one_line = errors_of("import sys\nprint(*range(120_000), file=sys.stderr)");
    let line = one_line.line_after("0 1 2 3 ");
    assert!(line.contains('…') && line.ends_with(" 119999"), "{line}");
    // The first part that is kept ends in the middle of a character.
    errors_of("import sys\nprint('石' * 150_000, file=sys.stderr)\n1 / 0").shows("File \"a.py\"");
}

#[test]
#[ignore = "needs Python"]
fn an_error_inside_the_library_shows_the_line_of_a_helper_module_that_led_there() {
    let folder = Folder::new();
    folder.write(
        "mine.py",
        "import random\ndef pick(): return random.randint(2, 1)",
    );
    let text = "import mine, sys
print(*range(50), sep='\\n', file=sys.stderr)
def one(n): return other(n - 1) if n else mine.pick()
def other(n): return one(n)
one(20)";
    folder.write("a.py", text);
    for call in ["fib stress", "fib stress --save . -- python3 -B"] {
        folder
            .run(&format!("{call} a.py"), "")
            .gets("runtime error")
            .shows("mine.py\", line 2, in pick\n")
            .shows("randint(2, 1)\n  ValueError")
            .hides("random.py");
    }
}
