//! Answering, against a peer in C or C++.

use std::path::Path;

use anyhow::{Result, ensure};
use derive_more::Constructor;

use crate::inputs::{self, Random};
use crate::measure::{Job, LASTSTONE, Rounds, compile};

#[derive(Constructor)]
pub struct Race {
    /// The game, and any flag.
    pub call: &'static str,
    pub work: &'static str,
    peer: &'static str,
    input: fn(&mut Random) -> String,
}

#[rustfmt::skip]
pub const RACES: &[Race] = &[
    Race::new("fib", "one 15-digit n", "fib_iostream.cpp", |random| random.digits(15) + "\n"),
    Race::new("fib", "one 15-digit n", "fib_stdio.c", |random| random.digits(15) + "\n"),
    Race::new("fib --lines", "2,000,000 n ≤ 10^15", "fib_lines.c", |random| random.words(2_000_000)),
    Race::new("fib --lines", "1 to 3,000,000", "fib_lines.c", |_| (1..=3_000_000).map(|n| format!("{n}\n")).collect()),
    Race::new("fib", "one n of 100,000 digits", "fib_gmp.c", |random| random.digits(100_000) + "\n"),
    Race::new("fib", "one n of 100,000 digits", "fib_gmp_modular.c", |random| random.digits(100_000) + "\n"),
    Race::new("fib", "one n of 1,000,000 digits", "fib_gmp_modular.c", |random| random.digits(1_000_000) + "\n"),
    Race::new("nim-range", "2,000,000 n ≤ 10^15", "nim_range_words.c", |random| random.words(2_000_000)),
    Race::new("nim-range", "20,000 n ≤ 10^1000", "nim_range_gmp.c", |random| random.numbers(20_000, |random| random.digits(1000))),
    Race::new("nim-range", "one even n of 1,000,000 digits", "nim_range_gmp.c", |random| random.one_even(1_000_000)),
    Race::new("seq-nim", "1,000,000 × 3 piles ≤ 3", "seq_nim.c", |random| random.rows(1_000_000, 3, 3)),
    Race::new("seq-nim", "300,000 × 1 to 20 piles", "seq_nim.c", |random| random.short_rows(300_000)),
    Race::new("seq-nim", "the same, with a space and CRLF", "seq_nim.c", |random| random.short_rows(300_000).replace('\n', " \r\n")),
    Race::new("seq-nim", "50,000 × 100 piles ≤ 10^9", "seq_nim.c", |random| random.rows(50_000, 100, 1_000_000_000)),
    Race::new("seq-nim", "1000 × 5000 piles ≤ 10^9", "seq_nim.c", |random| random.rows(1000, 5000, 1_000_000_000)),
    Race::new("seq-nim", "the same, one pile a line", "seq_nim.c", |random| random.rows(1000, 5000, 1_000_000_000).replace(' ', "\n")),
    Race::new("seq-nim", "1000 × 5000 piles of 1", "seq_nim.c", |random| random.rows(1000, 5000, 1)),
];

impl Race {
    pub fn print_row(&self, meter: &Path) -> Result<()> {
        let Self {
            call, work, peer, ..
        } = self;
        let input = inputs::write("input", self.input)?;
        let ours = Job::new([LASTSTONE].into_iter().chain(call.split(' ')), &input);
        let theirs = Job::new([compile(&format!("peers/{peer}"))?], &input);
        let copying = Job::new(["cat"], &input);
        let do_agree = ours.output()? == theirs.output()?;
        ensure!(do_agree, "{call}, {work}: the outputs differ");

        let rounds = Rounds::run(&[&ours, &theirs, &copying])?;
        let ratio = rounds.median(|times| times[0] / times[1]);
        let our_time = rounds.median(|times| times[0]);
        let their_time = rounds.median(|times| times[1]);
        let floor = rounds.median(|times| times[2]);
        let our_peak = ours.peak_mebibytes(meter)?;
        let their_peak = theirs.peak_mebibytes(meter)?;
        println!(
            "| `{call}`, {work} | `{peer}` | **{ratio:.3}** | {our_time:.2} | \
             {their_time:.2} | {floor:.2} | {our_peak:.1} | {their_peak:.1} |"
        );
        Ok(())
    }
}
