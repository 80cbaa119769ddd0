//! What a search has tried.

use std::collections::HashMap;

use num_bigint::BigUint;

use crate::bignum::PowerOfTen;
use crate::cases::{Catalogue, Kind, Test};
use crate::text::{abridge, count};

#[derive(Default)]
pub struct Coverage {
    cases: HashMap<&'static str, usize>,
    last_small: Vec<String>,
    largest: BigUint,
    longest_case: usize,
    most_cases: usize,
}

impl Coverage {
    pub fn add(&mut self, Test { kind, batch }: &Test) {
        *self.cases.entry(kind.name()).or_default() += batch.cases.len();
        self.largest = batch.largest().max(&self.largest).clone();
        self.most_cases = self.most_cases.max(batch.cases.len());
        for case in &batch.cases {
            self.longest_case = self.longest_case.max(case.0.len());
        }
        if let (Kind::Small, Some(last)) = (kind, batch.cases.last()) {
            self.last_small = last.0.iter().map(BigUint::to_string).collect();
        }
    }

    pub fn lines<G: Catalogue>(&self) -> [String; 2] {
        let (last_small, digits) = (self.last_small.join(" "), self.largest.to_string());
        let largest = match digits.trim_end_matches('0') {
            "1" => PowerOfTen(digits.len() as u32 - 1).to_string(),
            _ => abridge(digits),
        };
        let row = count(self.longest_case, "pile");
        let (label, mut sizes) = match G::FORMAT.row {
            None => ("n =", format!("n up to {largest}")),
            Some(_) => (
                "the piles",
                format!("piles up to {largest}, rows up to {row}"),
            ),
        };
        if G::FORMAT.cases.is_some() {
            sizes += &format!(", inputs up to {}", count(self.most_cases, "case"));
        }
        let tally = |kind| Some(format!(", {} {kind}", self.cases.get(kind)?));
        let kinds = ["extreme", "pitfall", "boundary", "random", "other"].into_iter();
        let (small, others) = (
            self.cases.get("small").unwrap_or(&0),
            String::from_iter(kinds.filter_map(tally)),
        );
        [
            format!("Cases: {small} small (in order, up to {label} {last_small}){others}"),
            format!("Sizes: {sizes}"),
        ]
    }
}
