//! The ways to shorten one list or lower one number, while keeping what makes an input fail.

use std::ops::Range;

use anyhow::Result;
use num_bigint::BigUint;

use super::shrinker::Shrinker;
use crate::bignum::Fibonacci;
use crate::cases::{Batch, Case, Catalogue, landmarks};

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
    while size > 0 && !shrinker.is_done() {
        let mut is_shorter = false;
        for start in starts(length(shrinker.best()), size) {
            is_shorter = shrinker.attempt_edit(|batch| remove(batch, start..start + size))?;
            if is_shorter {
                break;
            }
        }
        if !is_shorter {
            size /= 2;
        }
    }
    Ok(())
}

/// Places for a stretch of this `size`, spread evenly from the end of the list to its start. There
/// is none if the stretch would be the whole list.
fn starts(length: usize, size: usize) -> Vec<usize> {
    let last = length.saturating_sub(size);
    if last == 0 {
        return Vec::new();
    }
    let steps = last.min(12);
    (0..=steps).map(|step| last - step * last / steps).collect()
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
    let mut slots = Vec::new();
    for (case, Case(numbers)) in shrinker.best().cases.iter().enumerate() {
        slots.extend((0..numbers.len()).map(|index| Slot { case, index }));
    }
    if slots.len() <= MAX_LOWERED_SINGLY {
        for slot in slots {
            lower(shrinker, slot)?;
        }
    }
    Ok(())
}

/// Finds a threshold near a power or a Fibonacci number in about ten runs.
pub fn bisect_landmarks<G: Catalogue>(shrinker: &mut Shrinker, slot: Slot) -> Result<()> {
    let n = slot.get(shrinker.best());
    let mut values = landmarks::around(&landmarks::centres(n), 2, G::FORMAT.value.min, n);
    values.retain(|value| value < n);
    let residue = n % MODULUS;
    let is_alike = |value: &BigUint| value % MODULUS == residue;
    let mut alike = values.clone();
    alike.retain(is_alike);
    bisect_among(shrinker, slot, &alike)?;

    // Only the values since the last of that residue are left to try.
    values.retain(|value| value < slot.get(shrinker.best()));
    let left = values.rsplit(is_alike).next().unwrap_or_default();
    bisect_among(shrinker, slot, left)
}

fn bisect_among(shrinker: &mut Shrinker, slot: Slot, values: &[BigUint]) -> Result<()> {
    bisect(0..values.len(), |index| {
        shrinker.attempt_edit(|batch| slot.set(batch, values[index].clone()))
    })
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
            range.start = index + 1;
            index += 1 + index / 2;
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
