//! The ways to shorten one list or lower one number, while keeping what makes an input fail.

use std::ops::Range;

use anyhow::Result;
use num_bigint::BigUint;

use super::shrinker::Shrinker;
use crate::bignum::Fibonacci;
use crate::cases::{Batch, Catalogue, landmarks};

/// Programs often branch on a number's residue by this, so large steps keep that residue.
pub const MODULUS: u8 = 4;
/// An input with more numbers than this has them lowered all together only.
const MAX_LOWERED_SINGLY: usize = 40;

/// Removes ever shorter stretches of a list. All but the last are even, to keep a fault that
/// depends on parity.
pub fn remove_stretches(
    shrinker: &mut Shrinker,
    length: impl Fn(&Batch) -> usize,
    remove: impl Fn(&mut Batch, Range<usize>),
) -> Result<()> {
    let mut size = length(shrinker.best()).next_power_of_two() / 2;
    'sizes: while size > 0 && !shrinker.is_done() {
        let last_start = length(shrinker.best()).saturating_sub(size);
        let steps = last_start.min(12);
        for step in (0..=steps).filter(|_| steps > 0) {
            let start = last_start - step * last_start / steps;
            if shrinker.attempt_edit(|batch| remove(batch, start..start + size))? {
                continue 'sizes;
            }
        }
        size /= 2;
    }
    Ok(())
}

/// One number of the best input.
#[derive(Clone, Copy)]
pub struct Slot {
    case: usize,
    index: usize,
}

impl Slot {
    fn get(self, batch: &Batch) -> &BigUint {
        &batch.cases[self.case].0[self.index]
    }

    fn set(self, batch: &mut Batch, value: BigUint) {
        batch.cases[self.case].0[self.index] = value;
    }
}

pub fn for_each_number(
    shrinker: &mut Shrinker,
    lower: fn(&mut Shrinker, Slot) -> Result<()>,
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
pub fn bisect_landmarks<G: Catalogue>(shrinker: &mut Shrinker, slot: Slot) -> Result<()> {
    let n = slot.get(shrinker.best());
    let values = landmarks::around(&landmarks::centres(n), 2, G::FORMAT.value.min, n);
    let residue = n % MODULUS;
    let is_alike = |value: &&BigUint| *value % MODULUS == residue;
    let bisect_among = |shrinker: &mut Shrinker, values: Vec<&BigUint>| {
        bisect(0..values.len(), |index| {
            shrinker.attempt_edit(|batch| slot.set(batch, values[index].clone()))
        })
    };
    let below = |n: &BigUint| &values[..values.partition_point(|value| value < n)];
    let alike = below(n).iter().filter(is_alike).collect();
    bisect_among(shrinker, alike)?;
    // Only the values since the last of that residue are left to try.
    let left = below(slot.get(shrinker.best()))
        .rsplit(|value| is_alike(&value))
        .next();
    bisect_among(shrinker, left.into_iter().flatten().collect())
}

/// Homes in on the least index that `fails`, supposing that all the greater ones do.
pub fn bisect(mut range: Range<usize>, mut fails: impl FnMut(usize) -> Result<bool>) -> Result<()> {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        if fails(middle)? {
            range.end = middle;
        } else {
            range.start = middle + 1;
        }
    }
    Ok(())
}

/// Like [`bisect`], but it starts low, with growing steps. So it takes few tries if the index
/// is small, and few of its tries fail, which matters if a failure is a hang.
pub fn gallop(mut range: Range<usize>, mut fails: impl FnMut(usize) -> Result<bool>) -> Result<()> {
    let mut index = range.start;
    while range.contains(&index) {
        if fails(index)? {
            range.end = index;
        } else {
            (range.start, index) = (index + 1, index + 1 + index / 2);
        }
    }
    bisect(range, fails)
}

/// Keeps a fault that depends on a pattern of decimal digits.
pub fn drop_digits(shrinker: &mut Shrinker, slot: Slot) -> Result<()> {
    let digits = |batch: &Batch| slot.get(batch).to_string();
    let remove = |batch: &mut Batch, range| {
        let mut digits = digits(batch);
        digits.drain(range);
        slot.set(batch, digits.parse().expect("some digits are left"));
    };
    remove_stretches(shrinker, |batch| digits(batch).len(), remove)
}

/// Bisects twice: by powers of two, which keeps the low bits, and by Fibonacci numbers, which
/// keeps the low Zeckendorf terms. Past 128 bits that would take more runs than it is worth.
pub fn subtract_strides(shrinker: &mut Shrinker, slot: Slot) -> Result<()> {
    let n = slot.get(shrinker.best());
    if n.bits() > 128 {
        return Ok(());
    }
    let twos = (0..n.bits()).rev().map(|exponent| BigUint::ONE << exponent);
    for stride in twos.chain(Fibonacci::up_to(n).into_iter().rev()) {
        let n = slot.get(shrinker.best());
        if stride < *n {
            let lower = n - stride;
            shrinker.attempt_edit(|batch| slot.set(batch, lower))?;
        }
    }
    Ok(())
}
