//! The source form with GCC, a JDK and Python. `cargo test -- --ignored` runs these.

use crate::harness::{BINARY, Folder, Outcome};

const FIB: &str = r#"#include <stdio.h>
long long f[TERMS] = {1, 2}, n;
int main(void) {
    int k = 1;
    scanf("%lld", &n);
    while (f[k] <= n) k++, f[k] = f[k - 1] + f[k - 2];
    EXTRA;
    for (; f[k] != n; k--) if (f[k] < n) n -= f[k];
    printf("%lld\n", n);
}"#;

pub const SEQ_NIM: &str = r#"#include <cstdio>
#include <vector>
int fixed[100000];
int main() {
    int t, n;
    for (scanf("%d", &t); t--;) {
        scanf("%d", &n);
        std::vector<int> a(n);
        for (int &pile : a) scanf("%d", &pile);
        EXTRA;
        int ones = 0;
        while (ones < n && a[ones] == 1) ones++;
        puts(ones % 2 == (ones == n) ? "First" : "Second");
    }
}"#;

/// Recurses once a pile.
const JAVA: &str = r#"package cf.round658; // public class Decoy
import java.util.*;
public class Main {
    static boolean wins(int[] a, int i) { return i < a.length && (!wins(a, i + 1) | a[i] > 1); }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int t = in.nextInt(); t > 0; t--) {
            int[] a = new int[in.nextInt()];
            for (int i = 0; i < a.length; i++) a[i] = in.nextInt();
            EXTRA;
            System.out.println(wins(a, 0) ? "First" : "Second");
        }
    }
}"#;

pub fn fib(extra: &str) -> String {
    FIB.replace("TERMS", "73").replace("EXTRA", extra)
}

/// On a row of only 1s, line 12 reads past the vector.
pub fn vector_overrun(extra: &str) -> String {
    SEQ_NIM
        .replace("EXTRA", extra)
        .replace("ones < n && a[ones] == 1", "a[ones] == 1 && ones < n")
}

pub fn stress(folder: &Folder, call: &str, name: &str, text: &str) -> Outcome {
    stress_with(folder, ("CFLAGS", ""), call, name, text)
}

/// With one variable set.
pub fn stress_with(
    folder: &Folder,
    (variable, value): (&str, &str),
    call: &str,
    name: &str,
    text: &str,
) -> Outcome {
    folder.write(name, text);
    let mut command = folder.command(call);
    let outcome = Outcome::of(
        command.env(variable, value).args([name, "--save", "found"]),
        "",
    );
    assert!(folder.list("tmp").is_empty());
    outcome
}

/// The verdict may be the judge's build's, but the line is named, and again on replay.
#[track_caller]
fn finds(game: &str, name: &str, text: &str, finding: &str) -> (Outcome, String) {
    let folder = Folder::new();
    let finding = format!("undefined behaviour: {name}:{finding}");
    let report = stress(&folder, &format!("{game} stress"), name, text)
        .exits(1)
        .shows(&finding);
    report.replay(&folder).exits(1).shows(&finding);
    (report, folder.read(&format!("found/{game}-1.in")))
}

#[test]
#[ignore = "needs GCC"]
fn leaks_and_a_judges_habits_are_no_alarm() {
    let folder = Folder::new();
    folder.write("mine.h", "#include <math.h>\n#include <stdlib.h>\n");
    let habits = r#"
        #ifndef ONLINE_JUDGE
        freopen("input.txt", "r", stdin);
        #endif
        if (!malloc(cbrt(n) + 1)) return 1"#;
    let text = format!("#include \"mine.h\"\n{}", fib(habits));
    let report = stress(&folder, "fib stress --runs 80", "我的 a.c", &text)
        .exits(0)
        .shows("found no undefined behaviour in 80 runs")
        .hides("left out");
    // A C program holds less memory than we do, so none of ours has been counted for it.
    let ours = Outcome::of(
        folder
            .command("fib stress --runs 1 --")
            .args([BINARY, "fib"]),
        "",
    );
    assert!(report.figure_after("s) and ") < ours.figure_after("s) and "));
}

#[test]
#[ignore = "needs GCC"]
fn a_source_for_an_older_or_a_newer_standard_compiles() {
    let old = format!(
        "#include <iostream>\n{}",
        fib("char s[9]; std::cin >> s + 1")
    );
    stress(&Folder::new(), "fib stress --runs 3", "a.cc", &old)
        .exits(0)
        .shows("gnu++17");
    let new = format!("#include <bit>\n{}", fib("std::popcount(1u)"));
    stress(&Folder::new(), "fib stress --runs 3", "a.cxx", &new).exits(0);
    stress(&Folder::new(), "fib stress", "a.cpp", &fib("misspelt()"))
        .gets("compile error")
        .shows("\n  a.cpp:7:5: error");
}

#[test]
#[ignore = "needs GCC"]
fn a_standard_binds_in_the_compilers_variable_as_in_that_of_its_flags() {
    let of_cpp20 = format!("#include <bit>\n{}", fib("std::popcount(1u)"));
    let of_c99 = fib("for (int i = 0; i < 1; i++) {}");
    for (variable, name, text, status) in [
        (("CXXFLAGS", "-std=c++17"), "a.cpp", &of_cpp20, 1),
        (("CXX", "g++ -std=c++17"), "a.cpp", &of_cpp20, 1),
        (("CXX", "g++ --std c++17"), "a.cpp", &of_cpp20, 1),
        (("CXX", "g++ -std=c++20"), "a.cpp", &of_cpp20, 0),
        (("CC", "gcc -ansi"), "a.c", &of_c99, 1),
    ] {
        let report = stress_with(&Folder::new(), variable, "fib stress --runs 3", name, text);
        let opening = if status == 0 { "ok" } else { "compile error" };
        assert!(report.exits(status).stdout.starts_with(opening));
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_table_one_term_short() {
    let text = fib("").replace("[73]", "[72]");
    assert_eq!(
        finds("fib", "a.c", &text, "6: index 72 out of bounds").1,
        "806515533049393\n"
    );
}

#[test]
#[ignore = "needs GCC"]
fn signed_overflow() {
    let text = fib("volatile long long square = n * n");
    let (report, input) = finds("fib", "我的 a.cpp", &text, "7: signed integer overflow");
    report.gets("undefined behaviour").hides("Why:");
    assert_eq!(input, "3037000500\n");
}

#[test]
#[ignore = "needs GCC"]
fn an_array_filled_from_index_1() {
    let text = SEQ_NIM.replace("EXTRA", "for (int i = 1; i <= n; i++) fixed[i] = a[i - 1]");
    assert!(
        finds("seq-nim", "a.cpp", &text, "10: ")
            .1
            .starts_with("1\n100000\n1 1 ")
    );
}

#[test]
#[ignore = "needs GCC"]
fn a_read_two_places_past_the_used_length() {
    let text = SEQ_NIM.replace("EXTRA", "if (fixed[n + 1] == 77) n++");
    assert!(
        finds("seq-nim", "a.cpp", &text, "10: index 100000")
            .1
            .starts_with("1\n99999\n")
    );
}

#[test]
#[ignore = "needs GCC"]
fn an_index_past_a_vectors_size() {
    let text = vector_overrun("a.reserve(n + 9)");
    assert_eq!(
        finds("seq-nim", "a.cpp", &text, "12: index out of range").1,
        "1\n1\n1\n"
    );
}

#[test]
#[ignore = "needs GCC"]
fn a_buffer_with_no_room_for_the_closing_zero() {
    let folder = Folder::new();
    // 10^1000 − 1 is 3 mod 4, so its answer is 0.
    let text =
        "#include <stdio.h>\nchar s[1001];\nint main() { scanf(\"%*d %s\", s); puts(\"0\"); }";
    folder.write("a.c", text);
    folder.write("fits.in", format!("1\n{}\n", "9".repeat(1000)));
    folder.write("long.in", format!("1\n1{}\n", "0".repeat(1000)));
    folder
        .run("nim-range stress --replay fits.in a.c", "")
        .exits(0);
    folder
        .run("nim-range stress --replay long.in a.c", "")
        .gets("wrong answer")
        .shows("a.c:3: global-buffer-overflow");
}

#[test]
#[ignore = "needs GCC"]
fn without_sanitizers_the_other_checks_still_work() {
    let folder = Folder::new();
    folder.write("a.cpp", fib("volatile long long square = n * n"));
    // AddressSanitizer can't be linked statically.
    let mut command = folder.command("fib stress a.cpp");
    Outcome::of(command.env("CXXFLAGS", "-static"), "")
        .gets("undefined behaviour")
        .shows("  3037000500\n")
        .shows("left out");
}

#[test]
#[ignore = "needs a JDK"]
fn java_may_have_any_name_and_recurse_deeply() {
    let (folder, call) = (Folder::new(), "seq-nim stress --runs 10 --time-limit 30");
    stress(&folder, call, "1382B.java", &JAVA.replace("EXTRA", ""))
        .exits(0)
        .shows("100000 piles");
    assert_eq!(folder.list("."), ["1382B.java", "tmp"]);
    stress(&folder, call, "1382B.java", JAVA)
        .gets("compile error")
        .shows("1382B.java:10: error");
    stress(
        &folder,
        call,
        "Main.java",
        &JAVA.replace("EXTRA", "a = new int[1 << 27]"),
    )
    .gets("memory limit")
    .shows("cf.round658.Main");
}
