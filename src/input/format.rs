//! The shape of a game's input, and the limits that its statement sets.

use std::fmt;

use crate::bignum::{Natural, PowerOfTen};

/// Every input is an optional count of cases, then the cases. A case is one number, or a count
/// of piles and a row of them. The limits bind the judge; solving ignores them.
pub struct Format {
    /// The count of cases. Without it an input is one case.
    pub cases: Option<Bounds>,
    /// The count of piles. Without it a case is one number.
    pub row: Option<RowBounds>,
    /// That one number, or each pile.
    pub value: Bounds,
}

pub struct RowBounds {
    pub length: Bounds,
    /// The most piles in all the cases together.
    pub total: PowerOfTen,
}

pub struct Bounds {
    /// The statement's name for the number.
    pub name: &'static str,
    pub min: u64,
    pub max: Option<PowerOfTen>,
}

impl Format {
    pub const fn max_value(&self) -> PowerOfTen {
        self.value.max.expect("every statement bounds its values")
    }
}

impl Bounds {
    pub const fn new(min: u64, name: &'static str, max: PowerOfTen) -> Self {
        let max = Some(max);
        Self { name, min, max }
    }

    pub fn admits(&self, number: &Natural) -> bool {
        *number >= Natural::Word(self.min) && self.max.is_none_or(|max| max.admits(number))
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ≤ {}", self.min, self.name)?;
        if let Some(max) = self.max {
            write!(f, " ≤ {max}")?;
        }
        Ok(())
    }
}
