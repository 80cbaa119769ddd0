//! Holds the `Tests:` line to the launches that really took place.

use std::collections::HashMap;

use crate::cases::Batch;
use crate::judge::Build;
use crate::verbs::stress::tests::call::{Aftermath, Call};
use crate::verbs::stress::tests::fake::Entry;

#[derive(Default, PartialEq)]
pub struct Count {
    pub passed: usize,
    pub failed: usize,
}

/// None if the report has no count of this folder.
pub fn in_the_report(after: &Aftermath, suite: &[Batch]) -> Option<Count> {
    let line = after.after("\n  Tests: ").next()?.lines().next()?;
    let numbers = line.split(' ').filter_map(|word| word.parse().ok());
    let (passed, total, not_run) = match numbers.collect::<Vec<usize>>()[..] {
        [passed, total] => (passed, total, 0),
        [passed, total, not_run] => (passed, total, not_run),
        _ => return None,
    };
    let failed = total - passed - not_run;
    (total == suite.len()).then_some(Count { passed, failed })
}

pub fn is_what_ran(call: &Call, suite: &[Batch], after: &Aftermath) -> bool {
    if call.replay.is_none() || after.report.is_empty() {
        return !after.report.contains("Tests:");
    }
    let Some(claimed) = in_the_report(after, suite) else {
        return false;
    };
    let is_whole = claimed.passed + claimed.failed == suite.len();
    has_run(&claimed, suite, after) && (is_whole || call.mishap.is_some())
}

fn has_run(claimed: &Count, suite: &[Batch], after: &Aftermath) -> bool {
    let mut ran = Count::default();
    let decisive = decisive_runs(after, suite);
    // A mishap may leave runs past the last test that was judged.
    let judged = claimed.passed + claimed.failed;
    for number in 1..=judged {
        let Some(entry) = decisive.get(&number) else {
            return false;
        };
        if entry.verdict.is_none() {
            ran.passed += 1;
        } else {
            ran.failed += 1;
        }
    }
    ran == *claimed
}

/// A test's last run decides. Only the test that is shown runs on after it has been judged, and
/// for that one a failure stands.
fn decisive_runs<'a>(after: &'a Aftermath, suite: &[Batch]) -> HashMap<usize, &'a Entry> {
    let mut runs = HashMap::new();
    for entry in after.read_on(after.graded_channel(), Build::Judge) {
        let number = entry.trial.number;
        if entry.is_for_a_clue() || entry.trial.test.batch != suite[number - 1] {
            continue;
        }
        // A test that passed in the search may run again, only to tell the channels apart.
        let is_before_the_failure = after.failing_run().is_some_and(|failing| number < failing);
        let is_as_shown = after.graded_channel() == after.channel();
        if is_before_the_failure && is_as_shown && !entry.trial.has_margin {
            continue;
        }
        let is_shown = after.shown().is_some_and(|shown| {
            shown.trial.number == number && shown.trial.channel == entry.trial.channel
        });
        let has_the_right_outcome = entry.is_a_failure() == after.failing_run().is_some();
        if !is_shown || has_the_right_outcome {
            runs.insert(number, entry);
        }
    }
    runs
}
