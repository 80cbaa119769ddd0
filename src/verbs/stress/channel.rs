//! Learns whether a source uses the standard streams or the statement's files.
//!
//! A judge offers one or the other, so the search does too. To choose, we run a small input with
//! both on offer. That shows where the answers go, and a second run shows whether the program can
//! do without the other channel. These runs only choose: their verdicts do not count.

use std::time::Duration;

use anyhow::Result;
use num_bigint::BigUint;

use super::tester::Referee;
use crate::cases::{Batch, Catalogue, Solved};
use crate::judge::{Channel, FileNames, Output, Run, Trial};

/// No program answers all the cases up to here by luck.
const LARGEST_N: u8 = 10;

/// A difference between two runs may be chance, so it has to come again and again.
const MOST_ROUNDS: usize = 5;
const FEWEST_ROUNDS: usize = 2;
const TIME_FOR_ROUNDS: Duration = Duration::from_secs(2);

pub fn learn<G: Catalogue>(
    referee: &mut Referee,
    names: &FileNames,
    max: &BigUint,
) -> Result<Channel> {
    let cases = G::small(&max.clone().min(LARGEST_N.into()));
    let test = Solved::new::<G>(Batch::pack::<G>(cases).swap_remove(0))?;
    let with_both = Trial::new(test, 0, Channel::streams_and(names));
    let files = Channel::Files(names.clone());

    let mut rounds = 0;
    let mut spent = Duration::ZERO;
    loop {
        let mixed = referee.run_aside(with_both.clone())?;
        let (likely, other) = match mixed.output {
            Output::InFile(_) => (&files, &Channel::Streams),
            _ => (&Channel::Streams, &files),
        };
        let alone = referee.run_aside(with_both.on(likely.clone()))?;
        if alone.verdict.is_none() || end_alike(&mixed, &alone) {
            return Ok(likely.clone());
        }
        rounds += 1;
        spent += mixed.usage.wall + alone.usage.wall;
        if rounds == MOST_ROUNDS || rounds >= FEWEST_ROUNDS && spent > TIME_FOR_ROUNDS {
            // The program takes its input from the other channel.
            return Ok(other.clone());
        }
    }
}

fn end_alike(one: &Run, other: &Run) -> bool {
    if one.is_a_runtime_error() && last_words(one) != last_words(other) {
        return false;
    }
    one.verdict == other.verdict
}

/// Without the numbers, as an address or a thread's id differs from run to run.
fn last_words(run: &Run) -> Vec<u8> {
    let mut words = run.errors.clone();
    words.retain(|byte| !byte.is_ascii_hexdigit());
    words
}
