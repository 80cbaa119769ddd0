//! Wrong programs are caught and shrunk, and right ones pass.

use crate::harness::{Folder, GAMES, Outcome, contestant, run};

fn stress(folder: &Folder, game: &str, options: &str, fault: &str) -> Outcome {
    let mut command = folder.command(&format!("{game} stress {options} --"));
    Outcome::of(command.arg(contestant()).args([game, fault]), "")
}

/// The verdict opens a report that fits a screen, and the saved pair is `smallest` and its answer.
#[track_caller]
fn catches(game: &str, fault: &str, verdict: &str, smallest: &str) -> Outcome {
    let folder = Folder::new();
    let outcome = stress(&folder, game, "--save found", fault).exits(1);
    assert!(outcome.stdout.starts_with(verdict), "{}", outcome.stdout);
    assert!(outcome.stdout.lines().count() <= 30 && !outcome.stdout.contains("deterministic"));
    assert_eq!(folder.read(&format!("found/{game}-1.in")), smallest);
    run(game, smallest).answers(&folder.read(&format!("found/{game}-1.out")));
    outcome
}

#[test]
fn right_programs_pass_and_the_report_says_what_was_covered() {
    let covered = [
        "n up to 10^15",
        "passes n ≤ 10^1000 (100 points)",
        "rows up to 100000 piles",
    ];
    for (game, covered) in GAMES.into_iter().zip(covered) {
        let folder = Folder::new();
        stress(&folder, game, "--time-limit 30", "none")
            .exits(0)
            .shows("1000 runs")
            .shows(covered);
        assert!(folder.list("tmp").is_empty());
    }
}

#[test]
fn max_and_runs_bound_the_search() {
    let folder = Folder::new();
    let options = "--max 10^15 --runs 60";
    stress(&folder, "nim-range", options, "doubles-64-bits")
        .exits(0)
        .shows("60 runs")
        .shows("(90 points)");
    stress(&folder, "fib", "--max 5 --runs 1000000000", "none")
        .exits(0)
        .shows("in 4 runs");
    let short = stress(&folder, "nim-range", "--runs 1", "none").exits(0);
    assert!(!short.stdout.contains("points"));
}

#[test]
fn fib_in_32_bits() {
    catches("fib", "reads-32-bits", "wrong answer", "2147483648\n")
        .shows("Expected: 1\n")
        .shows("Why:");
    catches("fib", "prints-32-bits", "wrong answer", "2971215073\n");
}

#[test]
fn fib_hangs_past_its_table() {
    catches("fib", "short-table", "time limit", "806515533049394\n");
}

#[test]
fn fib_with_a_threshold_at_no_landmark() {
    catches("fib", "small-array", "runtime error", "3000005\n").shows("index out of range");
}

#[test]
fn fib_with_too_many_terms() {
    // F(2) + F(4) + … + F(42) = F(43) − 1.
    catches("fib", "keeps-20-terms", "wrong answer", "433494436\n");
}

#[test]
fn nim_range_forgets_the_plus_one() {
    catches("nim-range", "forgets-plus-one", "wrong answer", "1\n2\n").shows("passes no subtask");
}

#[test]
fn nim_range_in_floating_point() {
    // 2^55 − 2 is the first even number that a double rounds up to a power of two.
    let smallest = format!("1\n{}\n", (1u64 << 55) - 2);
    catches("nim-range", "floating-point", "wrong answer", &smallest)
        .shows("passes n ≤ 10^15 (90 points)");
}

#[test]
fn nim_range_hangs_at_2_to_the_62() {
    catches(
        "nim-range",
        "doubles-64-bits",
        "time limit",
        &format!("1\n{}\n", 1u64 << 62),
    );
}

#[test]
fn nim_range_with_faulty_long_arithmetic() {
    catches(
        "nim-range",
        "unpadded-limb",
        "wrong answer",
        "1\n2000000001\n",
    )
    .shows("(50 points)");
    catches(
        "nim-range",
        "1000-digit-buffer",
        "wrong answer",
        &format!("1\n1{}\n", "0".repeat(1000)),
    );
}

#[test]
fn seq_nim_miscounts() {
    catches("seq-nim", "counts-all-ones", "wrong answer", "1\n2\n2 1\n");
    catches(
        "seq-nim",
        "keeps-counter",
        "wrong answer",
        "2\n1\n1\n1\n1\n",
    )
    .shows("Case 2");
    catches("seq-nim", "16-bit-piles", "wrong answer", "1\n2\n65537 1\n");
}

#[test]
fn seq_nim_with_a_small_array() {
    let smallest = format!("1\n10001\n{}\n", vec!["1"; 10_001].join(" "));
    catches("seq-nim", "small-array", "runtime error", &smallest);
}

#[test]
fn a_slow_program_is_shrunk_with_a_margin_and_fails_on_replay() {
    // Each takes a second at its power of ten. At a tenth of that, one is near the limit, and
    // the other is so quick that it looks like a hang at first.
    for (fault, smallest) in [("linear-time", "1000000000\n"), ("cubic-time", "1000000\n")] {
        let folder = Folder::new();
        let report = stress(&folder, "fib", "--time-limit 0.25 --save .", fault).exits(1);
        assert!(!report.shows("time limit").stdout.contains("budget"));
        assert_eq!(folder.read("fib-1.in"), smallest);
        stress(&folder, "fib", "--time-limit 0.25 --replay fib-1.in", fault).exits(1);
        stress(&folder, "fib", "--replay fib-1.in", "none").exits(0);
    }
}

#[test]
fn a_search_that_climbs_to_the_time_limit_goes_past_it() {
    // n = 8 takes 256 ms, just over the limit, and n = 9 twice that.
    let folder = Folder::new();
    stress(
        &folder,
        "fib",
        "--time-limit 0.25 --save .",
        "exponential-time",
    )
    .exits(1);
    assert_eq!(folder.read("fib-1.in"), "9\n");
}

#[test]
fn saving_never_overwrites() {
    let folder = Folder::new();
    folder.write("nim-range-1.out", "mine");
    stress(&folder, "nim-range", "--save .", "forgets-plus-one")
        .exits(1)
        .shows("nim-range-2.in");
    assert_eq!(
        folder.list("."),
        [
            "nim-range-1.out",
            "nim-range-2.in",
            "nim-range-2.out",
            "tmp"
        ]
    );
    assert_eq!(folder.read("nim-range-1.out"), "mine");
    stress(&folder, "fib", "--save nim-range-1.out", "none")
        .exits(3)
        .says("not a folder");
}

#[test]
fn what_cannot_be_run_gives_status_3() {
    let folder = Folder::new();
    folder
        .run("fib stress -- ./absent", "")
        .exits(3)
        .prints("")
        .says("can't start ./absent");
    folder.write("my-solution", "1\n");
    folder
        .run("fib stress -- my-solution", "")
        .exits(3)
        .says("write ./my-solution");
    stress(&folder, "fib", "--replay my-solution", "none")
        .exits(3)
        .says("2 ≤ n");
}
