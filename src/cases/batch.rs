//! Test inputs as values, which can be ordered and shrunk.

use std::cmp::Ordering;
use std::mem;

use num_bigint::BigUint;

use super::Catalogue;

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

/// The cases of one input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Batch {
    pub cases: Vec<Case>,
}

impl Batch {
    /// Puts the cases, in order, into as few inputs as the statement allows.
    pub fn pack<G: Catalogue>(cases: impl IntoIterator<Item = Case>) -> Vec<Self> {
        let most_numbers = match &G::FORMAT.row {
            Some(row) => row.total.count(),
            None => usize::MAX,
        };
        let mut inputs = Vec::new();
        let mut open = Vec::new();
        let mut numbers = 0;
        let mut most_cases = usize::MAX;
        for case in cases {
            let allowed = G::cases_per_input(case.largest());
            if open.len() >= most_cases.min(allowed) || numbers + case.0.len() > most_numbers {
                inputs.push(Self {
                    cases: mem::take(&mut open),
                });
                numbers = 0;
                most_cases = usize::MAX;
            }
            numbers += case.0.len();
            most_cases = most_cases.min(allowed);
            open.push(case);
        }
        if !open.is_empty() {
            inputs.push(Self { cases: open });
        }
        inputs
    }

    pub fn numbers(&self) -> impl Iterator<Item = &BigUint> {
        self.cases.iter().flat_map(|case| &case.0)
    }

    pub fn largest(&self) -> &BigUint {
        self.numbers().max().expect("an input has a number")
    }

    /// How many numbers the longest case has.
    pub fn longest_case(&self) -> usize {
        let lengths = self.cases.iter().map(|case| case.0.len());
        lengths.max().expect("an input has a case")
    }

    /// The least `--max` that allows this input.
    pub fn bound(&self) -> BigUint {
        self.largest().clone().max(self.longest_case().into())
    }

    /// Smaller means fewer cases, then fewer piles, then smaller numbers.
    pub fn extent(&self) -> impl Ord + '_ {
        (self.cases.len(), self.numbers().count(), &self.cases)
    }
}

impl From<Case> for Batch {
    fn from(case: Case) -> Self {
        Self { cases: vec![case] }
    }
}

impl FromIterator<Case> for Batch {
    fn from_iter<Cases: IntoIterator<Item = Case>>(cases: Cases) -> Self {
        let cases = cases.into_iter().collect();
        Self { cases }
    }
}
