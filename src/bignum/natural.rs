//! The number type of inputs and answers.

use derive_more::Display;
use num_bigint::BigUint;

use super::{Decimal, word};

/// A whole number of any size. Each value has one form, so the derived comparisons are right.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
pub enum Natural {
    Word(u64),
    /// At least 2^64.
    Long(Decimal),
}

impl Natural {
    pub const ZERO: Self = Self::Word(0);
    pub const ONE: Self = Self::Word(1);

    /// Reads ASCII digits, which may have leading zeros. A word allocates nothing.
    pub fn from_digits(digits: &[u8]) -> Self {
        word::parse(digits).map_or_else(|| Self::Long(Decimal::new(digits.to_vec())), Self::Word)
    }

    pub fn to_word(&self) -> Option<u64> {
        match self {
            Self::Word(word) => Some(*word),
            Self::Long(_) => None,
        }
    }

    pub fn to_decimal(&self) -> Decimal {
        match self {
            Self::Word(word) => Decimal::new(word.to_string().into_bytes()),
            Self::Long(decimal) => decimal.clone(),
        }
    }

    pub fn to_biguint(&self) -> BigUint {
        match self {
            Self::Word(word) => (*word).into(),
            Self::Long(decimal) => decimal.to_biguint(),
        }
    }

    /// Requires a positive number.
    pub fn minus_one(&self) -> Self {
        self.to_decimal().minus(&Self::ONE.to_decimal()).into()
    }

    #[inline]
    pub fn push_digits(&self, text: &mut Vec<u8>) {
        match self {
            Self::Word(word) => word::push_digits(*word, text),
            Self::Long(decimal) => text.extend_from_slice(decimal.digits()),
        }
    }
}

impl From<Decimal> for Natural {
    fn from(decimal: Decimal) -> Self {
        word::parse(decimal.digits()).map_or(Self::Long(decimal), Self::Word)
    }
}

impl From<&BigUint> for Natural {
    fn from(number: &BigUint) -> Self {
        u64::try_from(number).map_or_else(|_| Self::Long(number.into()), Self::Word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bignum::testing::edges;

    #[test]
    fn every_way_in_gives_the_same_form_and_the_same_way_out() {
        for n in edges(140) {
            let natural = Natural::from(&n);
            assert_eq!(natural.to_word().is_some(), n.bits() <= 64);
            assert_eq!(natural, Natural::from_digits(format!("{n:060}").as_bytes()));
            assert_eq!(natural, Natural::from(Decimal::from(&n)));
            assert_eq!(natural.to_string(), n.to_string());
        }
    }
}
