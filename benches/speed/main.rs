//! Prints the tables of `docs/performance.md`. `cargo bench -- WORD` runs the rows with that word.

mod inputs;
mod measure;
mod stress;
mod verdicts;
mod waits;

use std::{env, fs};

use anyhow::{Result, ensure};

use self::inputs::{Random, fibonacci};
use self::measure::{Job, LASTSTONE, Rounds, compile};

/// The game, the work, the peer and the input.
type Race = (
    &'static str,
    &'static str,
    &'static str,
    fn(&mut Random) -> String,
);

#[rustfmt::skip]
const RACES: &[Race] = &[
    ("fib", "one 15-digit n", "fib_iostream.cpp", |random| random.digits(15) + "\n"),
    ("fib", "one 15-digit n", "fib_stdio.c", |random| random.digits(15) + "\n"),
    ("fib --lines", "2,000,000 n ≤ 10^15", "fib_lines.c", |random| random.words(2_000_000)),
    ("fib --lines", "1 to 3,000,000", "fib_lines.c", |_| (1..=3_000_000).map(|n| format!("{n}\n")).collect()),
    ("fib", "one n of 100,000 digits", "fib_gmp.c", |random| random.digits(100_000) + "\n"),
    ("fib", "one n of 100,000 digits", "fib_gmp_modular.c", |random| random.digits(100_000) + "\n"),
    ("fib", "one n of 1,000,000 digits", "fib_gmp_modular.c", |random| random.digits(1_000_000) + "\n"),
    ("nim-range", "2,000,000 n ≤ 10^15", "nim_range_words.c", |random| random.words(2_000_000)),
    ("nim-range", "20,000 n ≤ 10^1000", "nim_range_gmp.c", |random| random.numbers(20_000, |random| random.digits(1000))),
    ("nim-range", "one even n of 1,000,000 digits", "nim_range_gmp.c", |random| random.one_even(1_000_000)),
    ("seq-nim", "1,000,000 × 3 piles ≤ 3", "seq_nim.c", |random| random.rows(1_000_000, 3, 3)),
    ("seq-nim", "300,000 × 1 to 20 piles", "seq_nim.c", |random| random.short_rows(300_000)),
    ("seq-nim", "the same, with a space and CRLF", "seq_nim.c", |random| random.short_rows(300_000).replace('\n', " \r\n")),
    ("seq-nim", "50,000 × 100 piles ≤ 10^9", "seq_nim.c", |random| random.rows(50_000, 100, 1_000_000_000)),
    ("seq-nim", "1000 × 5000 piles ≤ 10^9", "seq_nim.c", |random| random.rows(1000, 5000, 1_000_000_000)),
    ("seq-nim", "the same, one pile a line", "seq_nim.c", |random| random.rows(1000, 5000, 1_000_000_000).replace(' ', "\n")),
    ("seq-nim", "1000 × 5000 piles of 1", "seq_nim.c", |random| random.rows(1000, 5000, 1)),
];

/// The game, what grows, its smaller size, and the input of a given size.
type Growth = (
    &'static str,
    &'static str,
    u64,
    fn(&mut Random, u64) -> String,
);

#[rustfmt::skip]
const GROWTHS: &[Growth] = &[
    ("nim-range", "cases", 2_000_000, Random::words),
    ("seq-nim", "piles in one case", 5_000_000, |random, piles| random.rows(1, piles, 1_000_000_000)),
    ("nim-range", "digits of an even n", 100_000, Random::one_even),
    ("fib", "digits of a random n", 100_000, Random::digits),
    ("fib", "digits of F(k)", 100_000, |_, length| fibonacci(length).to_string()),
    ("fib", "digits of F(k) − 1", 100_000, |_, length| (fibonacci(length) - 1u8).to_string()),
    ("fib", "digits of F(k) + 1", 100_000, |_, length| (fibonacci(length) + 1u8).to_string()),
    ("fib", "digits of F(k) + F(k/2)", 100_000, |_, length| (fibonacci(length) + fibonacci(length / 2)).to_string()),
];

fn main() -> Result<()> {
    let word = env::args()
        .skip(1)
        .find(|argument| argument != "--bench")
        .unwrap_or_default();
    let is_wanted = |game: &str, work: &str| format!("{game} {work}").contains(&word);
    let meter = compile("speed/meter.c")?;

    heading("work | peer | ratio | ours, ms | peer, ms | `cat`, ms | ours, MiB | peer, MiB");
    for &(game, work, peer, text) in RACES.iter().filter(|race| is_wanted(race.0, race.1)) {
        let input = inputs::write("input", text)?;
        let ours = Job::new([LASTSTONE].into_iter().chain(game.split(' ')), &input);
        let theirs = Job::new([compile(&format!("peers/{peer}"))?], &input);
        ensure!(
            ours.output()? == theirs.output()?,
            "{game}, {work}: the outputs differ"
        );
        let rounds = Rounds::run(&[&ours, &theirs, &Job::new(["cat"], &input)])?;
        let ratio = rounds.median(|times| times[0] / times[1]);
        let [our_time, their_time, floor] = [0, 1, 2].map(|job| rounds.median(|times| times[job]));
        let (our_peak, their_peak) = (ours.peak_mebibytes(&meter)?, theirs.peak_mebibytes(&meter)?);
        println!(
            "| `{game}`, {work} | `{peer}` | **{ratio:.3}** | {our_time:.2} | \
             {their_time:.2} | {floor:.2} | {our_peak:.1} | {their_peak:.1} |"
        );
    }

    heading("what grows | from | ms | ten times that, ms | ratio | MiB at ten times");
    for &(game, what, size, text) in GROWTHS.iter().filter(|row| is_wanted(row.0, row.1)) {
        let small = inputs::write("input", |random| text(random, size))?;
        let large = inputs::write("large-input", |random| text(random, 10 * size))?;
        let jobs = [&small, &large].map(|input| Job::new([LASTSTONE, game], input));
        let rounds = Rounds::run(&jobs.each_ref())?;
        let [short, long] = [0, 1].map(|job| rounds.median(|times| times[job]));
        let ratio = rounds.median(|times| times[1] / times[0]);
        let peak = jobs[1].peak_mebibytes(&meter)?;
        println!(
            "| `{game}`, {what} | {size} | {short:.1} | {long:.1} | **{ratio:.1}** | {peak:.1} |"
        );
        fs::remove_file(large)?;
    }

    heading("`stress` | runs | seconds | ms a launch | of that ours | shell loop, ms a launch");
    for (game, program) in stress::PROGRAMS
        .into_iter()
        .filter(|row| is_wanted(row.0, "stress"))
    {
        stress::print_row(game, &compile(program)?)?;
    }

    heading("`stress` on | ratio | seconds | over, seconds");
    for (work, ours, base) in stress::RATIOS
        .into_iter()
        .filter(|row| is_wanted(row.0, "stress"))
    {
        stress::print_ratio(work, [ours, base], &compile("peers/fib_iostream.cpp")?)?;
    }
    if is_wanted("verdicts", "stress") {
        heading("the default search | ratio | seconds | a pass of `--runs 1000`, seconds");
        verdicts::print_long_rows()?;
    }
    if is_wanted("waits", "stress") {
        heading("wait | ratio | ours | over");
        waits::print_rows(&meter)?;
    }
    Ok(())
}

fn heading(columns: &str) {
    println!(
        "\n| {columns} |\n|{}",
        " --- |".repeat(columns.split('|').count())
    );
}
