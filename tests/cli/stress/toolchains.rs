//! What judges accept is accepted, and a machine's faults are not the program's.

use std::fs;

use super::compilers::{SEQ_NIM, fib, stress, stress_with};
use crate::harness::Folder;

const OVERFLOW: &str = "volatile long long square = n * n";

const JAVA: &str = "public class NAME {
    static int[][] held = new int[960][];
    public static void main(String[] words) throws Exception { EXTRA; System.out.println(2); }
}";

fn java(name: &str, extra: &str) -> String {
    JAVA.replace("NAME", name).replace("EXTRA", extra)
}

#[test]
fn a_compiler_that_is_only_a_stub_is_not_the_sources_fault() {
    for (tool, source) in [
        ("javac", "a.java"),
        ("rustc", "a.rs"),
        ("g++", "a.cpp"),
        ("python3", "a.py"),
    ] {
        let folder = Folder::new();
        folder.write(source, "");
        // The shell writes it, as a file that we wrote may be busy in another test's fork.
        let stub = "printf '#!/bin/sh\\necho install me >&2; exit 1\\n' >java; chmod +x java";
        let script =
            format!("{stub}; cp java {tool}; PATH=$PWD \"$LASTSTONE\" fib stress {source}");
        folder.shell(&script).exits(3).prints("").says("install me");
        assert!(folder.list("tmp").is_empty());
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_jdk_that_cannot_start_is_not_the_sources_fault() {
    let folder = Folder::new();
    folder.write("A.java", java("A", ""));
    let call = "\"$LASTSTONE\" fib stress --max 2 A.java";
    let too_small = folder.shell(&format!("ulimit -v 2000000; {call}"));
    too_small.exits(3).prints("").says("known to be right");
    // Only `java` reads this variable, so the source compiles.
    let broken = folder.shell(&format!("JDK_JAVA_OPTIONS=-XX:+NoSuchThing {call}"));
    broken.exits(3).prints("").says("NoSuchThing");
}

#[test]
#[ignore = "needs GCC"]
fn where_address_sanitizer_cannot_start_the_next_checks_run() {
    let folder = Folder::new();
    folder.write("a.c", fib(OVERFLOW));
    let hang = "__attribute__((constructor)) static void hang(void) { for (;;) {} }";
    folder.write(
        "hang.h",
        format!("#ifdef __SANITIZE_ADDRESS__\n{hang}\n#endif\n"),
    );
    for set_up in ["ulimit -v 4000000", "export CFLAGS='-include hang.h'"] {
        folder
            .shell(&format!(
                "{set_up}; \"$LASTSTONE\" fib stress --jobs 2 --runs 70 a.c"
            ))
            .gets("undefined behaviour: a.c:7: signed integer overflow")
            .shows("AddressSanitizer's checks were left out");
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_source_that_passes_is_compiled_once_for_each_build() {
    let folder = Folder::new();
    folder.write(
        "cc",
        format!("echo >>'{}'; exec gcc \"$@\"", folder.path("log").display()),
    );
    let compiler = format!("sh {}", folder.path("cc").display());
    stress_with(
        &folder,
        ("CC", &compiler),
        "fib stress --runs 3",
        "a.c",
        &fib(""),
    )
    .exits(0);
    assert_eq!(folder.read("log"), "\n\n");
}

#[test]
#[ignore = "needs a JDK"]
fn java_works_in_any_locale() {
    let (folder, call) = (Folder::new(), "fib stress --max 2 --time-limit 30");
    stress_with(
        &folder,
        ("LC_ALL", "C"),
        call,
        "a.java",
        &java("돌게임", ""),
    )
    .exits(0);
    let chinese = "-Duser.language=zh -Duser.country=CN -Dfile.encoding=GBK";
    stress_with(
        &folder,
        ("JAVA_TOOL_OPTIONS", chinese),
        call,
        "a.java",
        &java("A", "石子++"),
    )
    .gets("compile error")
    .shows("a.java:3: error: cannot find symbol")
    .shows("variable 石子");
}

#[test]
#[ignore = "needs a JDK"]
fn the_memory_limit_binds_javas_heap_and_a_leak_outside_it_is_stopped() {
    let run = |extra| {
        stress(
            &Folder::new(),
            "fib stress --max 2 --time-limit 30",
            "A.java",
            &java("A", extra),
        )
    };
    run("for (int i = 0; i < 9000; i++) held[i % 960] = new int[1 << 14]")
        .exits(0)
        .shows("128 MiB of heap");
    run(
        "Thread t = new Thread(() -> held[0] = new int[1 << 26]); t.start(); t.join();
         if (held[0] == null) return",
    )
    .gets("memory limit");
    run(r#"java.lang.reflect.Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
         field.setAccessible(true);
         sun.misc.Unsafe raw = (sun.misc.Unsafe) field.get(null);
         for (int i = 0; i < 2000; i++) raw.setMemory(raw.allocateMemory(1 << 20), 1 << 20, (byte) 1)"#)
    .gets("memory limit");
}

#[test]
#[ignore = "needs GCC and clang"]
fn what_an_older_standard_allows_compiles() {
    let run = |compiler, name, text: &str| {
        stress_with(&Folder::new(), compiler, "fib stress --runs 3", name, text).exits(0)
    };
    let globals = "#include <iostream>\nusing namespace std;\nint size, data, byte;\n";
    run(
        ("CXX", "g++"),
        "a.cpp",
        &(globals.to_owned() + &fib("size = data + byte")),
    )
    .shows("-std=gnu++14");
    run(("CXX", "clang++"), "a.cpp", &fib("register int unused")).shows("-std=gnu++14");
    // GCC only warns of these two.
    run(("CXX", "clang++"), "a.cpp", &fib("int low[] = {n}"));
    let valueless = format!("int nothing(void) {{ return; }}\n{}", fib(""));
    run(("CC", "clang"), "a.c", &valueless);
    // These two are errors by default from GCC 14 and clang 16 on.
    let strict = "clang -Werror=implicit-int -Werror=implicit-function-declaration";
    let old = fib("for (int i = 0; i < 1; i++) abs(i)").replace("int main", "main");
    run(("CC", strict), "a.c", &old).shows("-std=gnu99");
}

#[test]
#[ignore = "needs clang and libc++"]
fn a_library_without_the_catch_all_header_gets_ours() {
    let uses = "std::map<int, std::string> names; std::sort(a.end(), a.end());
                assert(std::max(std::__lg(9LL), 0LL) == 3 && std::__gcd(12, 18) == 6)";
    let text = SEQ_NIM
        .replace("<vector>", "<bits/stdc++.h>")
        .replace("EXTRA", uses);
    let compiler = ("CXX", "clang++ -stdlib=libc++");
    stress_with(
        &Folder::new(),
        compiler,
        "seq-nim stress --runs 3",
        "a.cpp",
        &text,
    )
    .exits(0)
    .hides("left out");
}

#[test]
#[ignore = "needs Python"]
fn a_source_finds_online_judge_in_its_environment() {
    let text = "import os\nprint(2 if 'ONLINE_JUDGE' in os.environ else 0)";
    stress(&Folder::new(), "fib stress --max 2", "a.py", text).exits(0);
}

#[test]
#[ignore = "needs GCC"]
fn memory_that_a_child_borrows_counts_once_and_its_own_counts_too() {
    let run = |extra: &str| {
        let fill = "static volatile char table[80 << 20]; for (int i = 0; i < 80 << 20; i += 4096) table[i] = 1";
        let text = format!("#include <unistd.h>\n{}", fib(&extra.replace("FILL", fill)));
        stress(
            &Folder::new(),
            "fib stress --max 2 --time-limit 30",
            "a.c",
            &text,
        )
    };
    run("FILL; if (!vfork()) usleep(200000), _exit(0)").exits(0);
    run("fork(); FILL; sleep(20)").gets("memory limit");
}

#[test]
#[ignore = "needs GCC and a JDK"]
fn the_built_line_can_be_pasted() {
    for (name, text, then) in [
        ("my sol/it's.c", fib("NOTHING"), "&& echo 83 | ./a.out"),
        ("my sol/A.java", java("A", ""), ""),
        ("my sol/1382B.java", java("Main", ""), ""),
    ] {
        let folder = Folder::new();
        fs::create_dir(folder.path("my sol")).unwrap();
        let flags = ("CFLAGS", "-DNOTHING='(void) 0'");
        let call = "fib stress --runs 1 --time-limit 30";
        let report = stress_with(&folder, flags, call, name, &text).stdout;
        let mut lines = report.lines();
        let built = lines.find_map(|line| line.strip_prefix("  Built: "));
        let script = format!("{} {then}", built.unwrap());
        folder.shell(&script).exits(0).prints("2\n");
    }
}
