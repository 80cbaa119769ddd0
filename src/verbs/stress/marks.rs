//! Which runs give a program its score and its count: those of the better of two judges.

use super::findings::Findings;
use super::inputs::Inputs;
use super::score::Scoring;
use super::tester::{Attempt, Failure};
use crate::cases::Batch;

/// The field that matters most comes first.
#[derive(PartialEq, PartialOrd)]
struct Marks {
    points: u32,
    passed: usize,
}

impl Marks {
    fn of(attempt: &Attempt, scoring: &Scoring) -> Self {
        Self {
            points: attempt.points(scoring),
            passed: attempt.all_passed(),
        }
    }
}

/// The attempt that gives the score and the count.
pub fn graded<'a>(findings: &'a Findings, inputs: &Inputs) -> &'a Attempt {
    better_rival(findings, inputs).unwrap_or(&findings.attempt)
}

/// The rival's attempt, if it has the higher marks. That needs a folder, as a search has no count
/// and gives luck no points.
pub fn better_rival<'a>(findings: &'a Findings, inputs: &Inputs) -> Option<&'a Attempt> {
    let scoring = &inputs.folder()?.scoring;
    let rival = &findings.rival.as_ref()?.attempt;
    let is_better = Marks::of(rival, scoring) > Marks::of(&findings.attempt, scoring);
    is_better.then_some(rival)
}

/// The inputs that cost points. Only a failure of the judge's build does.
pub fn failed_inputs<'a>(findings: &'a Findings, inputs: &Inputs) -> Vec<&'a Batch> {
    let mut failures = &graded(findings, inputs).failures[..];
    // A folder is scored by its own tests, and not by what shrinking has made of one.
    if let Inputs::Replay(_) = inputs {
        failures = &failures[..failures.len().min(1)];
    }
    let judges = failures.iter().filter(|failure| failure.is_the_judges());
    judges.map(Failure::batch).collect()
}
