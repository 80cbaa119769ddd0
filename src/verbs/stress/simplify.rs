//! The ways to make an input smaller.
//!
//! Candidates go from the smallest up wherever they can: a run that passes is cheap even when a
//! failure is a hang, and the first that fails is the best of its kind.

use std::iter::successors;
use std::ops::Range;

use anyhow::Result;
use num_bigint::BigUint;

use super::shrink::Shrinker;
use crate::bignum::Fibonacci;
use crate::cases::{Case, Catalogue, Input, Random, landmarks};

/// An input with more numbers than this has them lowered all together only.
const MAX_LOWERED_SINGLY: usize = 40;

/// Takes few steps, each of them large.
pub fn coarsely<G: Catalogue>(shrinker: &mut Shrinker<G>) -> Result<()> {
    let suspect = shrinker.best().cases[shrinker.suspect()].clone();
    shrinker.attempt(suspect.into())?;
    keep_an_end(shrinker, |input| &mut input.cases)?;
    if shrinker.best().cases.len() == 1 {
        keep_an_end(shrinker, |input| &mut input.cases[0].0)?;
    }
    cap_all_numbers(shrinker)
}

/// Takes every kind of step, until none helps.
pub fn finely<G: Catalogue>(shrinker: &mut Shrinker<G>, random: &mut Random) -> Result<()> {
    let mut before = None;
    while before.as_ref() != Some(shrinker.best()) && !shrinker.ran_out() {
        before = Some(shrinker.best().clone());
        remove_stretches(
            shrinker,
            |input| input.cases.len(),
            |input, range| _ = input.cases.drain(range),
        )?;
        try_small_sequences(shrinker)?;
        for case in 0..shrinker.best().cases.len().min(MAX_LOWERED_SINGLY) {
            let length = |input: &Input| input.cases[case].0.len();
            remove_stretches(shrinker, length, |input, range| {
                _ = input.cases[case].0.drain(range)
            })?;
        }
        cap_all_numbers(shrinker)?;
        for_each_number(shrinker, bisect_landmarks)?;
        try_known_cases(shrinker, random)?;
        for_each_number(shrinker, drop_digits)?;
        for_each_number(shrinker, subtract_strides)?;
    }
    Ok(())
}

fn edited<G: Catalogue>(shrinker: &Shrinker<G>, edit: impl FnOnce(&mut Input)) -> Input {
    let mut input = shrinker.best().clone();
    edit(&mut input);
    input
}

/// Keeps only the first or the last 1, 2, 4, … items of a list.
fn keep_an_end<G: Catalogue, T>(
    shrinker: &mut Shrinker<G>,
    list: fn(&mut Input) -> &mut Vec<T>,
) -> Result<()> {
    let length = list(&mut shrinker.best().clone()).len();
    for kept in successors(Some(1), |kept| Some(2 * kept)).take_while(|&kept| kept < length) {
        for removed in [kept..length, 0..length - kept] {
            if shrinker.attempt(edited(shrinker, |input| _ = list(input).drain(removed)))? {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Removes ever shorter stretches of a list. All but the last are even, to keep a fault that
/// depends on parity.
fn remove_stretches<G: Catalogue>(
    shrinker: &mut Shrinker<G>,
    length: impl Fn(&Input) -> usize,
    remove: impl Fn(&mut Input, Range<usize>),
) -> Result<()> {
    let mut size = length(shrinker.best()).next_power_of_two() / 2;
    'sizes: while size > 0 && !shrinker.ran_out() {
        let last_start = length(shrinker.best()).saturating_sub(size);
        let steps = last_start.min(12);
        for step in (0..=steps).filter(|_| steps > 0) {
            let start = last_start - step * last_start / steps;
            if shrinker.attempt(edited(shrinker, |input| remove(input, start..start + size)))? {
                continue 'sizes;
            }
        }
        size /= 2;
    }
    Ok(())
}

/// Caps every number at 1, 2, 3, 10, 100, …, first exactly and then keeping its residue mod 4.
fn cap_all_numbers<G: Catalogue>(shrinker: &mut Shrinker<G>) -> Result<()> {
    let largest = shrinker.best().largest().clone();
    let exponents = successors(Some(1), |exponent| Some(exponent + 1 + exponent / 20 * 4));
    let caps = (1..=3u8)
        .map(BigUint::from)
        .chain(exponents.map(landmarks::power_of_ten));
    for cap in caps.take_while(|cap| *cap < largest) {
        for modulus in [1u8, 4] {
            let lower = |n: &BigUint| (&cap + (n + &cap * 3u8) % modulus).min(n.clone());
            let cases = shrinker.best().cases.iter();
            if shrinker.attempt(
                cases
                    .map(|case| Case(case.0.iter().map(lower).collect()))
                    .collect(),
            )? {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// State that leaks from case to case usually shows in two tiny cases, and a fault in the count
/// of cases shows whatever they are.
fn try_small_sequences<G: Catalogue>(shrinker: &mut Shrinker<G>) -> Result<()> {
    let mut small = G::small(&G::FORMAT.max_value().value());
    small.truncate(5);
    for first in &small {
        for second in &small {
            shrinker.attempt([first, second].into_iter().cloned().collect())?;
        }
    }
    shrinker.attempt(
        shrinker
            .best()
            .cases
            .iter()
            .map(|_| small[0].clone())
            .collect(),
    )?;
    Ok(())
}

/// Looks among the game's own small, boundary and random cases for a smaller one that fails. This
/// finds the faults that live at scattered values, where no descent leads.
fn try_known_cases<G: Catalogue>(shrinker: &mut Shrinker<G>, random: &mut Random) -> Result<()> {
    let [current] = &shrinker.best().cases[..] else {
        return Ok(());
    };
    let max = current.largest().max(&current.0.len().into()).clone();
    let mut known = [G::small(&max), G::boundaries(&max)].concat();
    known.extend((0..60).flat_map(|_| G::random(random, &max).cases));
    known.retain(|case| case < current);
    known.sort_unstable();
    known.dedup();
    for input in Input::pack::<G>(known) {
        if isolate(shrinker, &input.cases)? {
            break;
        }
    }
    Ok(())
}

/// Keeps the first of `cases` that fails alone. One launch clears them all if none does.
fn isolate<G: Catalogue>(shrinker: &mut Shrinker<G>, cases: &[Case]) -> Result<bool> {
    let together = cases.iter().cloned().collect();
    if cases.len() == 1 {
        return shrinker.attempt(together);
    }
    let (front, back) = cases.split_at(cases.len() / 2);
    Ok(shrinker.failure_of(&together)?.is_some()
        && (isolate(shrinker, front)? || isolate(shrinker, back)?))
}

/// One number of the best input.
#[derive(Clone, Copy)]
struct Slot {
    case: usize,
    index: usize,
}

impl Slot {
    fn get(self, input: &Input) -> &BigUint {
        &input.cases[self.case].0[self.index]
    }

    fn set(self, input: &mut Input, value: BigUint) {
        input.cases[self.case].0[self.index] = value;
    }
}

fn for_each_number<G: Catalogue>(
    shrinker: &mut Shrinker<G>,
    lower: fn(&mut Shrinker<G>, Slot) -> Result<()>,
) -> Result<()> {
    let cases = shrinker.best().cases.iter().enumerate();
    let slots: Vec<_> = cases
        .flat_map(|(case, numbers)| (0..numbers.0.len()).map(move |index| Slot { case, index }))
        .collect();
    if slots.len() > MAX_LOWERED_SINGLY {
        return Ok(());
    }
    slots.into_iter().try_for_each(|slot| lower(shrinker, slot))
}

/// Finds a threshold near a power or a Fibonacci number in about ten runs.
fn bisect_landmarks<G: Catalogue>(shrinker: &mut Shrinker<G>, slot: Slot) -> Result<()> {
    let n = slot.get(shrinker.best());
    let values = landmarks::around(&landmarks::centres(n), 2, G::FORMAT.value.min, n);
    let (mut low, mut high) = (0, values.len() - 1);
    while low < high {
        let middle = low.midpoint(high);
        if shrinker.attempt(edited(shrinker, |input| {
            slot.set(input, values[middle].clone())
        }))? {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Ok(())
}

/// Keeps a fault that depends on a pattern of decimal digits.
fn drop_digits<G: Catalogue>(shrinker: &mut Shrinker<G>, slot: Slot) -> Result<()> {
    let digits = |input: &Input| slot.get(input).to_string();
    let remove = |input: &mut Input, range| {
        let mut digits = digits(input);
        digits.drain(range);
        slot.set(input, digits.parse().expect("some digits are left"));
    };
    remove_stretches(shrinker, |input| digits(input).len(), remove)
}

/// Bisects twice: by powers of two, which keeps the low bits, and by Fibonacci numbers, which
/// keeps the low Zeckendorf terms. Past 128 bits that would take more runs than it is worth.
fn subtract_strides<G: Catalogue>(shrinker: &mut Shrinker<G>, slot: Slot) -> Result<()> {
    let n = slot.get(shrinker.best());
    if n.bits() > 128 {
        return Ok(());
    }
    let twos = (0..n.bits()).rev().map(|exponent| BigUint::ONE << exponent);
    for stride in twos.chain(Fibonacci::up_to(n).into_iter().rev()) {
        let n = slot.get(shrinker.best());
        if stride < *n {
            let lower = n - stride;
            shrinker.attempt(edited(shrinker, |input| slot.set(input, lower)))?;
        }
    }
    Ok(())
}
