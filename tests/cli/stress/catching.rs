//! Wrong programs are caught and shrunk, and right ones pass.

use super::stress;
use crate::harness::{Folder, GAMES, Outcome, run};

/// The verdict opens a report that fits a screen, and the saved pair is `smallest` and its answer.
#[track_caller]
fn catches(game: &str, fault: &str, verdict: &str, smallest: &str) -> Outcome {
    let folder = Folder::new();
    // A long limit brings a long budget, so that the machine's speed does not decide the result.
    let options = match verdict {
        "time limit" => "--save found",
        _ => "--save found --runs 1000 --time-limit 300",
    };
    let outcome = stress(&folder, game, options, fault).gets(verdict);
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
        // Under Wine a launch takes fifty times as long.
        let runs = if cfg!(windows) { 100 } else { 1000 };
        stress(
            &folder,
            game,
            &format!("--time-limit 30 --runs {runs}"),
            "none",
        )
        .exits(0)
        .shows(&format!("{runs} runs"))
        .hides("longer")
        .shows(covered);
        assert!(folder.list("tmp").is_empty());
    }
}

#[test]
fn a_slow_programs_search_ends_early_after_a_full_score() {
    stress(
        &Folder::new(),
        "nim-range",
        "--jobs 1 --time-limit 30",
        "starts-slowly",
    )
    .exits(0)
    .shows("no failure in 100 runs")
    .shows("--runs 1000")
    .shows("(100 points)");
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
        .shows("in 4 runs")
        .shows("complete: every input under --max 5");
    stress(&folder, "fib", "--max 2", "none").shows("Cases: 1 extreme\n");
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
    let folder = Folder::new();
    // It sleeps for a second at 10^9, and is stopped after three quarters.
    let report = stress(&folder, "fib", "--time-limit 0.25 --save .", "linear-time");
    let report = report.gets("time limit");
    assert_eq!(folder.read("fib-1.in"), "1000000000\n");
    report.replay(&folder).gets("time limit");
}

#[test]
fn any_number_of_jobs_saves_the_same_input() {
    let folder = Folder::new();
    let found_on = [1, 5].map(|jobs| {
        let report = stress(
            &folder,
            "nim-range",
            &format!("--jobs {jobs} --seed 7 --time-limit 300 --save ."),
            "unpadded-limb",
        );
        report.exits(1).figure_after("Found on run ")
    });
    assert_eq!(found_on[0], found_on[1]);
    assert_eq!(folder.read("nim-range-1.in"), folder.read("nim-range-2.in"));
}
