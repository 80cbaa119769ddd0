//! The ways to lower one number of an input while keeping what makes it fail.

use anyhow::Result;
use num_bigint::BigUint;

use super::shrink::Shrinker;
use crate::bignum::Fibonacci;
use crate::cases::{Catalogue, Input, landmarks};

/// An input with more numbers than this has them lowered all together only.
const MAX_LOWERED_SINGLY: usize = 40;

/// One number of the best input.
#[derive(Clone, Copy)]
pub struct Slot {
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

pub fn for_each_number<G: Catalogue>(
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
pub fn bisect_landmarks<G: Catalogue>(shrinker: &mut Shrinker<G>, slot: Slot) -> Result<()> {
    let n = slot.get(shrinker.best());
    let values = landmarks::around(&landmarks::centres(n), 2, G::FORMAT.value.min, n);
    let (mut low, mut high) = (0, values.len() - 1);
    while low < high {
        let middle = low.midpoint(high);
        if shrinker.attempt_edit(|input| slot.set(input, values[middle].clone()))? {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Ok(())
}

/// Keeps a fault that depends on a pattern of decimal digits.
pub fn drop_digits<G: Catalogue>(shrinker: &mut Shrinker<G>, slot: Slot) -> Result<()> {
    let digits = |input: &Input| slot.get(input).to_string();
    let remove = |input: &mut Input, range| {
        let mut digits = digits(input);
        digits.drain(range);
        slot.set(input, digits.parse().expect("some digits are left"));
    };
    shrinker.remove_stretches(|input| digits(input).len(), remove)
}

/// Bisects twice: by powers of two, which keeps the low bits, and by Fibonacci numbers, which
/// keeps the low Zeckendorf terms. Past 128 bits that would take more runs than it is worth.
pub fn subtract_strides<G: Catalogue>(shrinker: &mut Shrinker<G>, slot: Slot) -> Result<()> {
    let n = slot.get(shrinker.best());
    if n.bits() > 128 {
        return Ok(());
    }
    let twos = (0..n.bits()).rev().map(|exponent| BigUint::ONE << exponent);
    for stride in twos.chain(Fibonacci::up_to(n).into_iter().rev()) {
        let n = slot.get(shrinker.best());
        if stride < *n {
            let lower = n - stride;
            shrinker.attempt_edit(|input| slot.set(input, lower))?;
        }
    }
    Ok(())
}
