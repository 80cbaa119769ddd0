//! Explanations. The unit tests hold their moves to the game tree.

use crate::harness::{Outcome, run};

fn explain(game: &str, case: &str) -> Outcome {
    run(&format!("{game} --lines --explain"), case).exits(0)
}

#[test]
fn fib_shows_the_split() {
    explain("fib", "83")
        .shows("Answer: 2\n")
        .shows("take 2 stones\n")
        .shows("83 = 55 + 21 + 5 + 2\n");
    explain("fib", "8").shows("take the whole pile");
    // F(93) + F(94) is F(95), the second Fibonacci number past 64 bits.
    explain("fib", "31940434634990099910").shows("= F(95) + 5\n");
}

#[test]
fn nim_range_shows_the_xor_and_the_piles() {
    explain("nim-range", "6")
        .shows("X = n + 1 = 7")
        .shows("P = 4")
        .shows("take 5 stones from pile 6");
    explain("nim-range", "5").shows("X = 1").shows("odd piles");
    explain("nim-range", "7")
        .shows("X = 0")
        .shows("every move loses");
}

#[test]
fn seq_nim_shows_the_leading_ones_and_the_choice() {
    explain("seq-nim", "1 1 5 1")
        .shows("2 piles of 1")
        .shows("pile 3")
        .shows("First leaves one stone");
    explain("seq-nim", "1 5 1 1")
        .shows("every move loses")
        .shows("Second takes all of it");
    explain("seq-nim", "5 2").shows("take 4 stones from pile 1");
    explain("seq-nim", "1 1").shows("every move is forced");
}

#[test]
fn an_explanation_is_short_for_any_case() {
    let long = "1234567890".repeat(3000);
    let row = format!("{long} {}", "1 ".repeat(50_000));
    for (game, case) in [("fib", &long), ("nim-range", &long), ("seq-nim", &row)] {
        let text = explain(game, case).shows("(30000 digits)").stdout;
        assert!(text.lines().count() <= 8 && text.len() < 800, "{text}");
    }
}
