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
        self.longest_case = self.longest_case.max(batch.longest_case());
        if *kind == Kind::Small
            && let Some(last) = batch.cases.last()
        {
            self.last_small = last.0.iter().map(BigUint::to_string).collect();
        }
    }

    pub fn kinds<G: Catalogue>(&self) -> String {
        let mut tallies = Vec::new();
        if let Some(cases) = self.cases.get("small") {
            let has_rows = G::FORMAT.row.is_some();
            let label = if has_rows { "the piles" } else { "n =" };
            let last = self.last_small.join(" ");
            tallies.push(format!("{cases} small (in order, up to {label} {last})"));
        }
        for kind in ["extreme", "pitfall", "boundary", "random", "other"] {
            if let Some(cases) = self.cases.get(kind) {
                tallies.push(format!("{cases} {kind}"));
            }
        }
        format!("Cases: {}", tallies.join(", "))
    }

    pub fn sizes<G: Catalogue>(&self) -> String {
        let largest = short_form(&self.largest);
        let mut line = if G::FORMAT.row.is_some() {
            let row = count(self.longest_case, "pile");
            format!("Sizes: piles up to {largest}, rows up to {row}")
        } else {
            format!("Sizes: n up to {largest}")
        };
        if G::FORMAT.cases.is_some() {
            line += &format!(", inputs up to {}", count(self.most_cases, "case"));
        }
        line
    }
}

fn short_form(number: &BigUint) -> String {
    let digits = number.to_string();
    if digits.trim_end_matches('0') == "1" {
        PowerOfTen(digits.len() as u32 - 1).to_string()
    } else {
        abridge(digits)
    }
}
