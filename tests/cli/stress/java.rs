//! Java sources: their names, their heap, and the JDK that runs them.

use super::compilers::{stress, stress_with};
use crate::harness::Folder;

const CALL: &str = "fib stress --max 2 --time-limit 30";

const JAVA: &str = "public class NAME {
    static int[][] held = new int[960][];
    public static void main(String[] words) throws Exception { EXTRA; System.out.println(2); }
}";

fn java(name: &str, extra: &str) -> String {
    JAVA.replace("NAME", name).replace("EXTRA", extra)
}

#[test]
#[ignore = "needs a JDK"]
fn a_jdk_that_cannot_start_is_not_the_sources_fault() {
    let folder = Folder::new();
    folder.write("A.java", java("A", ""));
    let call = "\"$LASTSTONE\" fib stress --max 2 A.java";
    let too_small = folder.shell(&format!("ulimit -v 2000000; {call}"));
    too_small.exits(3).prints("").says("known to be right");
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
#[ignore = "needs a JDK"]
fn a_runtime_that_prints_among_the_answers_is_not_the_sources_fault() {
    let folder = Folder::new();
    folder.write("A.java", java("A", ""));
    let wrap = r##"wrap() { echo "#!/bin/sh
        exec '$(command -v $1)' $2 \"\$@\"" >$1; chmod +x $1; }"##;
    let noisy_jdk = format!("{wrap}; wrap javac; wrap java -Xlog:gc; PATH=$PWD:$PATH");
    folder
        .shell(&format!("{noisy_jdk}; \"$LASTSTONE\" {CALL} A.java"))
        .exits(3)
        .says("known to be right")
        .says("[gc]");
}

#[test]
#[ignore = "needs a JDK"]
fn one_array_may_take_most_of_the_heap_and_no_variable_lifts_the_limit() {
    let lifted = ("_JAVA_OPTIONS", "-Xmx1g");
    for (length, status) in [(24_000_000, 0), (40_000_000, 1)] {
        let (folder, text) = (
            Folder::new(),
            java("A", &format!("held[0] = new int[{length}]")),
        );
        let report = stress_with(&folder, lifted, CALL, "A.java", &text).exits(status);
        let pasted = format!(
            "export _JAVA_OPTIONS=-Xmx1g; {}",
            report.line_after("Built: ")
        );
        folder.shell(&pasted).exits(status);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn the_right_class_is_started_also_by_the_pasted_command() {
    let helper = "class Helper { public static void main(String[] words) {} }\n".to_owned();
    for (name, text) in [
        (
            "my sol/Two.java",
            java("Two", "").replace("public class", "class"),
        ),
        ("my sol/1382B.java", java("Main", "")),
        ("my sol/A.JAVA", java("A", "")),
    ] {
        let folder = Folder::new();
        folder.write("my sol/Main.java", "mine");
        let report = stress(&folder, CALL, name, &(helper.clone() + &text)).exits(0);
        for _ in 0..2 {
            folder
                .shell(report.line_after("Built: "))
                .exits(0)
                .prints("2\n");
        }
        assert_eq!(folder.read("my sol/Main.java"), "mine");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_compiler_that_is_a_link_brings_the_runtime_of_its_own_jdk() {
    let folder = Folder::new();
    folder.write("A.java", java("A", ""));
    let other_jdk = "ln -s \"$(command -v javac)\" javac; ln -s /bin/false java; PATH=$PWD:$PATH";
    let report = folder
        .shell(&format!("{other_jdk}; \"$LASTSTONE\" {CALL} A.java"))
        .exits(0);
    let pasted = format!("PATH=$PWD:$PATH; {}", report.line_after("Built: "));
    folder.shell(&pasted).exits(0).prints("2\n");
}

#[test]
#[ignore = "needs a JDK"]
fn a_memory_limit_past_the_largest_stack_lets_the_machine_start() {
    let call = format!("{CALL} --memory-limit 2048");
    stress(&Folder::new(), &call, "A.java", &java("A", "")).exits(0);
}

#[test]
#[ignore = "needs a JDK"]
fn a_deep_trace_after_much_debugging_shows_its_exception_and_its_line() {
    let text = r#"public class SequentialNimSolution {
        static String firstPlayerWins(int n) {
            System.err.println("there are now " + n + " piles in the row");
            if (n == 0) return String.format("%d", "First");
            return firstPlayerWins(n - 1);
        }
        public static void main(String[] words) {
            try { firstPlayerWins(20000); } catch (Exception e) { e.printStackTrace(); }
        }
    }"#;
    stress(&Folder::new(), CALL, "SequentialNimSolution.java", text)
        .gets("wrong answer")
        .shows("IllegalFormatConversionException")
        .shows("(SequentialNimSolution.java:4)")
        .hides("Formatter.java");
}

#[test]
#[ignore = "needs a JDK"]
fn a_recursion_that_never_ends_gets_its_error_and_its_line() {
    let text = "class A {
        static long term(int k) { return term(k - 1) + term(k - 2); }
        public static void main(String[] words) { System.out.println(term(2)); }
    }";
    // The larger the stack, the more memory a search through it would take.
    let call = format!("{CALL} --memory-limit 256");
    stress(&Folder::new(), &call, "A.java", text)
        .gets("runtime error")
        .shows("StackOverflowError")
        .shows("(A.java:2)");
}
