//! What an input of ten times the size costs.

use std::fs;
use std::path::Path;

use anyhow::Result;
use derive_more::Constructor;

use crate::inputs::{self, Random, fibonacci};
use crate::measure::{Job, LASTSTONE, Rounds};

#[derive(Constructor)]
pub struct Growth {
    pub game: &'static str,
    /// What grows.
    pub what: &'static str,
    /// The smaller of the two sizes.
    size: u64,
    input_of_size: fn(&mut Random, u64) -> String,
}

#[rustfmt::skip]
pub const GROWTHS: &[Growth] = &[
    Growth::new("nim-range", "cases", 2_000_000, Random::words),
    Growth::new("seq-nim", "piles in one case", 5_000_000, |random, piles| random.rows(1, piles, 1_000_000_000)),
    Growth::new("nim-range", "digits of an even n", 100_000, Random::one_even),
    Growth::new("fib", "digits of a random n", 100_000, Random::digits),
    Growth::new("fib", "digits of F(k)", 100_000, |_, length| fibonacci(length).to_string()),
    Growth::new("fib", "digits of F(k) − 1", 100_000, |_, length| (fibonacci(length) - 1u8).to_string()),
    Growth::new("fib", "digits of F(k) + 1", 100_000, |_, length| (fibonacci(length) + 1u8).to_string()),
    Growth::new("fib", "digits of F(k) + F(k/2)", 100_000, |_, length| (fibonacci(length) + fibonacci(length / 2)).to_string()),
];

impl Growth {
    pub fn print_row(&self, meter: &Path) -> Result<()> {
        let Self {
            game,
            what,
            size,
            input_of_size,
        } = *self;
        let small = inputs::write("input", |random| input_of_size(random, size))?;
        let large = inputs::write("large-input", |random| input_of_size(random, 10 * size))?;
        let on_the_small = Job::new([LASTSTONE, game], &small);
        let on_the_large = Job::new([LASTSTONE, game], &large);

        let rounds = Rounds::run(&[&on_the_small, &on_the_large])?;
        let short = rounds.median(|times| times[0]);
        let long = rounds.median(|times| times[1]);
        let ratio = rounds.median(|times| times[1] / times[0]);
        let peak = on_the_large.peak_mebibytes(meter)?;
        println!(
            "| `{game}`, {what} | {size} | {short:.1} | {long:.1} | **{ratio:.1}** | {peak:.1} |"
        );
        Ok(fs::remove_file(large)?)
    }
}
