//! The ways to make an input smaller.
//!
//! Candidates go from the smallest up wherever they can. A run that passes is cheap even when a
//! failure is a hang, and the first candidate that fails is the best of its kind.

use anyhow::Result;
use num_bigint::BigUint;

use super::lower::{
    MODULUS, bisect, bisect_landmarks, drop_digits, for_each_number, gallop, remove_stretches,
    subtract_strides,
};
use super::shrinker::Shrinker;
use crate::cases::{Batch, Case, Catalogue, Random, landmarks};

/// Only so many cases have their piles removed one case at a time.
const MAX_THINNED: usize = 40;

/// Takes few steps, each of them large.
pub fn coarsely(shrinker: &mut Shrinker) -> Result<()> {
    let wrong_case = shrinker.best().cases[shrinker.wrong_case()].clone();
    shrinker.attempt(wrong_case.into())?;
    keep_an_end(shrinker, |batch| &mut batch.cases)?;
    if shrinker.best().cases.len() == 1 {
        keep_an_end(shrinker, |batch| &mut batch.cases[0].0)?;
    }
    cap_all_numbers(shrinker)
}

/// Takes every kind of step until none helps, first those that gain the most for their runs.
pub fn finely<G: Catalogue>(shrinker: &mut Shrinker, random: &mut Random) -> Result<()> {
    while !shrinker.is_done() {
        let before = shrinker.best().clone();
        remove_cases(shrinker)?;
        try_small_sequences::<G>(shrinker)?;
        remove_piles(shrinker)?;
        cap_all_numbers(shrinker)?;
        for_each_number(shrinker, bisect_landmarks::<G>)?;
        bisect_extremes::<G>(shrinker)?;

        shrinker.begin_costly_steps();
        for_each_number(shrinker, subtract_strides)?;
        try_known_cases::<G>(shrinker, random)?;
        for_each_number(shrinker, drop_digits)?;
        if *shrinker.best() == before {
            break;
        }
    }
    Ok(())
}

fn remove_cases(shrinker: &mut Shrinker) -> Result<()> {
    let length = |batch: &Batch| batch.cases.len();
    remove_stretches(shrinker, length, |batch, stretch| {
        batch.cases.drain(stretch);
    })
}

fn remove_piles(shrinker: &mut Shrinker) -> Result<()> {
    for case in 0..shrinker.best().cases.len().min(MAX_THINNED) {
        let length = |batch: &Batch| batch.cases[case].0.len();
        remove_stretches(shrinker, length, |batch, stretch| {
            batch.cases[case].0.drain(stretch);
        })?;
    }
    Ok(())
}

/// Keeps only the first or the last 1, 2, 4, … items of a list.
fn keep_an_end<T>(shrinker: &mut Shrinker, list: fn(&mut Batch) -> &mut Vec<T>) -> Result<()> {
    let length = list(&mut shrinker.best().clone()).len();
    let mut kept = 1;
    while kept < length {
        for removed in [kept..length, 0..length - kept] {
            let mut candidate = shrinker.best().clone();
            list(&mut candidate).drain(removed);
            if shrinker.attempt(candidate)? {
                return Ok(());
            }
        }
        kept *= 2;
    }
    Ok(())
}

/// Caps every number at 1, 2 or 3, or else at the least power of ten that still fails.
fn cap_all_numbers(shrinker: &mut Shrinker) -> Result<()> {
    for cap in (1..=3u8).map(BigUint::from) {
        if cap_at(shrinker, &cap, 1)? || cap_at(shrinker, &cap, MODULUS)? {
            return Ok(());
        }
    }
    let power = |exponent: usize| landmarks::power_of_ten(exponent as u64);
    // From this exponent on, a cap that keeps the residues would lower no number.
    let largest = shrinker.best().largest();
    let mut too_high = digits(largest);
    while too_high > 1 && power(too_high - 1) + MODULUS > *largest {
        too_high -= 1;
    }
    gallop(1..too_high, |exponent| {
        cap_at(shrinker, &power(exponent), MODULUS)
    })?;
    let round = power(digits(shrinker.best().largest()) - 1);
    cap_at(shrinker, &round, 1)?;
    Ok(())
}

fn digits(number: &BigUint) -> usize {
    number.to_string().len()
}

/// Lowers each number above the `cap` to the first from there on that has the same residue.
fn cap_at(shrinker: &mut Shrinker, cap: &BigUint, modulus: u8) -> Result<bool> {
    shrinker.attempt_edit(|batch| {
        let numbers = batch.cases.iter_mut().flat_map(|case| &mut case.0);
        for n in numbers.filter(|n| **n > *cap) {
            *n = cap + (&*n - cap) % modulus;
        }
    })
}

/// State that leaks from case to case usually shows in two tiny cases, and a fault in the count
/// of cases shows whatever they are.
fn try_small_sequences<G: Catalogue>(shrinker: &mut Shrinker) -> Result<()> {
    let mut small = G::small(&shrinker.best().bound());
    small.truncate(5);
    for first in &small {
        for second in &small {
            shrinker.attempt([first, second].into_iter().cloned().collect())?;
        }
    }
    shrinker.attempt_edit(|batch| batch.cases.fill(small[0].clone()))?;
    Ok(())
}

/// A fault that needs a special form, such as the most Zeckendorf terms, often shows in the game's
/// extreme inputs under any bound that is large enough. This bisects that bound, by its bits.
fn bisect_extremes<G: Catalogue>(shrinker: &mut Shrinker) -> Result<()> {
    let fails_under = |shrinker: &mut Shrinker, max: &BigUint| -> Result<bool> {
        for (_, batch) in G::extremes(max) {
            if shrinker.attempt(batch)? {
                return Ok(true);
            }
        }
        Ok(false)
    };
    let max = shrinker.best().bound() - 1u8;
    if max > BigUint::ONE && fails_under(shrinker, &max)? {
        bisect(1..max.bits() as usize, |bits| {
            fails_under(shrinker, &(BigUint::ONE << bits))
        })?;
    }
    Ok(())
}

/// Looks among the game's own small, boundary and random cases for a smaller one that fails. This
/// finds the faults that live at scattered values, where no descent leads.
fn try_known_cases<G: Catalogue>(shrinker: &mut Shrinker, random: &mut Random) -> Result<()> {
    let [current] = &shrinker.best().cases[..] else {
        return Ok(());
    };
    let max = shrinker.best().bound();
    let mut known = [G::small(&max), G::boundaries(&max)].concat();
    known.extend((0..60).flat_map(|_| G::random(random, &max).cases));
    known.retain(|case| case < current);
    known.sort_unstable();
    known.dedup();
    for batch in Batch::pack::<G>(known) {
        if isolate(shrinker, &batch.cases)? {
            break;
        }
    }
    Ok(())
}

/// Keeps the first of `cases` that fails alone. One launch clears them all if none does.
fn isolate(shrinker: &mut Shrinker, cases: &[Case]) -> Result<bool> {
    let together = cases.iter().cloned().collect();
    if cases.len() == 1 {
        return shrinker.attempt(together);
    }
    if shrinker.failure_of(together)?.is_none() {
        return Ok(false);
    }
    let (front, back) = cases.split_at(cases.len() / 2);
    Ok(isolate(shrinker, front)? || isolate(shrinker, back)?)
}
