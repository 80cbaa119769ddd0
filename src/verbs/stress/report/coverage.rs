//! Words what a search has tried, and the score that this supports.

use num_bigint::BigUint;

use crate::bignum::PowerOfTen;
use crate::cases::{Catalogue, Subtask};
use crate::text::{abridge, count};
use crate::verbs::stress::hunt::{ByKind, Coverage, Shortfall};

pub fn cases_and_sizes<G: Catalogue>(coverage: &Coverage) -> [String; 2] {
    let ByKind {
        small,
        extreme,
        boundary,
        random,
    } = coverage.cases;
    let largest = bound(&coverage.largest);
    let last_small: Vec<_> = coverage.last_small.iter().map(BigUint::to_string).collect();
    let (last_small, mut sizes) = match G::FORMAT.row {
        None => (
            format!("n = {}", last_small[0]),
            format!("n up to {largest}"),
        ),
        Some(_) => (
            format!("the piles {}", last_small.join(" ")),
            format!(
                "piles up to {largest}, rows up to {}",
                count(coverage.longest_case, "pile")
            ),
        ),
    };
    if G::FORMAT.cases.is_some() {
        sizes += &format!(", inputs up to {}", count(coverage.most_cases, "case"));
    }
    [
        format!(
            "Cases: {small} small (in order, up to {last_small}), {extreme} extreme, \
             {boundary} boundary, {random} random"
        ),
        format!("Sizes: {sizes}"),
    ]
}

/// Nothing for a game without subtasks. Shrinking may have led down into a subtask that the search
/// had passed, so only those below `failed_at` count.
pub fn score<G: Catalogue>(coverage: &Coverage, failed_at: Option<&BigUint>) -> Vec<String> {
    if G::SUBTASKS.is_empty() {
        return Vec::new();
    }
    let holds = |subtask: &Subtask| failed_at.is_none_or(|n| subtask.max.value() < *n);
    let mut lines = vec![
        match coverage.subtasks.iter().rfind(|subtask| holds(subtask)) {
            Some(Subtask { max, points }) => format!("Score: passes n ≤ {max} ({points} points)"),
            None => "Score: passes no subtask (0 points)".into(),
        },
    ];
    if let Some(Shortfall { subtask, runs }) = coverage.shortfall
        && holds(subtask)
    {
        lines.push(format!(
            "That was too few runs to score n ≤ {} or beyond: use --runs {runs} or more.",
            subtask.max
        ));
    }
    lines
}

fn bound(number: &BigUint) -> String {
    let digits = number.to_string();
    match digits.trim_end_matches('0') {
        "1" => PowerOfTen(digits.len() as u32 - 1).to_string(),
        _ => abridge(digits),
    }
}
