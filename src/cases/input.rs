//! Test inputs as values.

use std::cmp::Ordering;
use std::mem;

use num_bigint::BigUint;

use super::Catalogue;
use crate::bignum::{Natural, word};
use crate::input::Format;

/// The numbers of one case: its n, or its piles. Fewer numbers sort first, then smaller ones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case(pub Vec<BigUint>);

impl Case {
    pub fn of(n: impl Into<BigUint>) -> Self {
        Self(vec![n.into()])
    }

    pub fn largest(&self) -> &BigUint {
        self.0.iter().max().expect("a case has a number")
    }
}

impl Ord for Case {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.0.len(), &self.0).cmp(&(other.0.len(), &other.0))
    }
}

impl PartialOrd for Case {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    pub cases: Vec<Case>,
}

impl Input {
    /// Puts the cases, in order, into as few inputs as the statement allows.
    pub fn pack<G: Catalogue>(cases: impl IntoIterator<Item = Case>) -> Vec<Self> {
        let most_numbers = G::FORMAT
            .row
            .as_ref()
            .map_or(usize::MAX, |row| row.total.count());
        let mut inputs = Vec::new();
        let (mut open, mut numbers, mut most_cases) = (Vec::new(), 0, usize::MAX);
        for case in cases {
            let allowed = G::cases_per_input(case.largest());
            if open.len() >= most_cases.min(allowed) || numbers + case.0.len() > most_numbers {
                inputs.push(Self::from_iter(mem::take(&mut open)));
                (numbers, most_cases) = (0, usize::MAX);
            }
            numbers += case.0.len();
            most_cases = most_cases.min(allowed);
            open.push(case);
        }
        inputs.extend((!open.is_empty()).then_some(Self { cases: open }));
        inputs
    }

    pub fn numbers(&self) -> impl Iterator<Item = &BigUint> {
        self.cases.iter().flat_map(|case| &case.0)
    }

    pub fn largest(&self) -> &BigUint {
        self.numbers().max().expect("an input has a number")
    }

    /// The least `--max` that allows this input.
    pub fn bound(&self) -> BigUint {
        let lengths = self.cases.iter().map(|case| case.0.len().into());
        lengths.fold(self.largest().clone(), BigUint::max)
    }

    /// Smaller means fewer cases, then fewer piles, then smaller numbers.
    pub fn size(&self) -> impl Ord + '_ {
        (self.cases.len(), self.numbers().count(), &self.cases)
    }

    /// The bytes that a judge would give.
    pub fn text(&self, format: &Format) -> Vec<u8> {
        fn push_count(count: usize, text: &mut Vec<u8>) {
            word::push_digits(count as u64, text);
            text.push(b'\n');
        }
        let mut text = Vec::new();
        if format.cases.is_some() {
            push_count(self.cases.len(), &mut text);
        }
        for Case(numbers) in &self.cases {
            if format.row.is_some() {
                push_count(numbers.len(), &mut text);
            }
            for (index, number) in (1..).zip(numbers) {
                Natural::from(number).push_digits(&mut text);
                text.push(if index < numbers.len() { b' ' } else { b'\n' });
            }
        }
        text
    }
}

impl From<Case> for Input {
    fn from(case: Case) -> Self {
        Self { cases: vec![case] }
    }
}

impl FromIterator<Case> for Input {
    fn from_iter<Cases: IntoIterator<Item = Case>>(cases: Cases) -> Self {
        let cases = cases.into_iter().collect();
        Self { cases }
    }
}
