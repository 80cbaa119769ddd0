//! The shape of a game's input, and the limits that its statement sets.

use std::fmt;

use num_bigint::BigUint;

use crate::bignum::{Natural, word};

/// Every input is an optional count of cases, then the cases. A case is one number, or a count
/// of piles and a row of them. The limits bind the judge; solving ignores them.
pub struct Format {
    /// The count of cases. Without it an input is one case.
    pub cases: Option<Limit>,
    /// The count of piles. Without it a case is one number.
    pub row: Option<RowLimits>,
    /// That one number, or each pile.
    pub value: Limit,
}

pub struct RowLimits {
    pub length: Limit,
    /// The most piles in all the cases together.
    pub total: PowerOfTen,
}

pub struct Limit {
    /// The statement's name for the number.
    pub name: &'static str,
    pub min: u64,
    pub max: Option<PowerOfTen>,
}

impl Format {
    pub const fn max_value(&self) -> PowerOfTen {
        self.value.max.expect("every statement bounds its values")
    }

    /// The bytes that a judge would give for these cases.
    pub fn spell(
        &self,
        cases: impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Natural>>,
    ) -> Vec<u8> {
        let mut text = Vec::new();
        if self.cases.is_some() {
            word::push_lines(&[cases.len() as u64], &mut text);
        }
        for mut numbers in cases {
            if self.row.is_some() {
                word::push_digits(numbers.len() as u64, &mut text);
                text.push(b'\n');
            }
            while let Some(number) = numbers.next() {
                number.push_digits(&mut text);
                text.push(if numbers.len() > 0 { b' ' } else { b'\n' });
            }
        }
        text
    }
}

impl Limit {
    pub const fn new(min: u64, name: &'static str, max: PowerOfTen) -> Self {
        let max = Some(max);
        Self { name, min, max }
    }

    pub fn admits(&self, number: &Natural) -> bool {
        *number >= Natural::Word(self.min) && self.max.is_none_or(|max| max.admits(number))
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ≤ {}", self.min, self.name)?;
        self.max.map_or(Ok(()), |max| write!(f, " ≤ {max}"))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PowerOfTen(pub u32);

impl PowerOfTen {
    pub fn value(self) -> BigUint {
        BigUint::from(10u8).pow(self.0)
    }

    /// For the limits on counts, which are small.
    pub const fn count(self) -> usize {
        10usize.pow(self.0)
    }

    pub fn admits(self, number: &Natural) -> bool {
        match number {
            Natural::Word(word) => 10u64.checked_pow(self.0).is_none_or(|max| *word <= max),
            Natural::Long(long) => {
                long.digits().len() <= self.0 as usize || *number == Natural::from(&self.value())
            }
        }
    }
}

impl fmt::Display for PowerOfTen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            0..=3 => self.value().fmt(f),
            exponent => write!(f, "10^{exponent}"),
        }
    }
}
