//! What must be true of every call. These read only the report, the saved files and the ledger.

use std::collections::HashSet;
use std::fs;

use num_bigint::BigUint;

use crate::judge::{Build, Verdict};
use crate::verbs::stress::tests::call::{Aftermath, Call};
use crate::verbs::stress::tests::fake::Entry;

pub fn hold(call: &Call, after: &Aftermath) {
    let invariants = [
        (
            "what is shown and saved happened",
            shown_runs_happened(call, after),
        ),
        ("each verdict is that of its run", verdicts_are_true(after)),
        (
            "no failure that counted is lost",
            nothing_is_lost(call, after),
        ),
        ("the status fits the report", status_fits(call, after)),
        ("no count is more than passed", counts_are_true(after)),
        ("ok covers all that it claims", ok_is_true(call, after)),
        ("the score was earned", score_was_earned(after)),
        ("nothing is left running", after.left_running == 0),
    ];
    for (claim, holds) in invariants {
        assert!(
            holds,
            "false: {claim}\nmishap: {:?}\n{}",
            call.mishap, after.report
        );
    }
}

/// For calls of a deterministic program that differ only in their jobs.
pub fn agree(call: &Call, one: &Aftermath, other: &Aftermath) {
    // More jobs take the default search further into its second round.
    let has_clock = call.runs.is_none() && call.replay.is_none();
    let is_far = |it: &Aftermath| it.ledger.iter().any(|it| it.trial.number > 100);
    let essence = |it: &Aftermath| {
        let words = ["on run", "Failed on", "gave `", "Score:"];
        let lines = it
            .report
            .lines()
            .filter(|line| words.iter().any(|it| line.contains(it)));
        let verdict = it.report.split([':', '\n']).take(1);
        let lines = verdict.chain(lines).map(String::from);
        Vec::from_iter(lines.chain(it.saved.clone()))
    };
    if !(has_clock && (is_far(one) || is_far(other))) {
        assert_eq!(essence(one), essence(other));
    }
}

fn shown_runs_happened(call: &Call, after: &Aftermath) -> bool {
    let replayed = |rest: &str| fs::read_to_string(&rest[..rest.find(".in")? + 3]).ok();
    let named = match call.replay {
        Some(_) => after.after("Failed on ").filter_map(replayed).collect(),
        None => after.saved.clone(),
    };
    named == Vec::from_iter(after.shown().into_iter().map(Entry::input))
}

fn verdicts_are_true(after: &Aftermath) -> bool {
    let headlines = [&*after.report]
        .into_iter()
        .chain(after.after("fails too: "));
    after
        .shown()
        .into_iter()
        .zip(headlines)
        .all(|(entry, said)| {
            let Some(verdict) = entry.verdict.filter(|_| entry.was_read) else {
                return false;
            };
            let is_as_said = said.starts_with(&verdict.to_string());
            match entry.trial.build {
                Build::Judge => {
                    is_as_said && !(verdict.is_time_out() && entry.trial.short_limit.is_some())
                }
                Build::Checked => {
                    let builds_disagree = after.passed(Build::Judge).contains(entry.input());
                    !verdict.is_a_limit()
                        && (is_as_said || said.starts_with("undefined") && builds_disagree)
                }
            }
        })
}

fn nothing_is_lost(call: &Call, after: &Aftermath) -> bool {
    let judges = || {
        after
            .read(Build::Judge)
            .filter(|it| it.trial.short_limit.is_none())
    };
    let time_outs = judges().filter(|it| it.verdict.is_some_and(Verdict::is_time_out));
    // A command's runs may disturb each other, so only a failure that came alone is sure.
    let is_alone = |it: &Entry| call.is_source || call.jobs == 1 || it.step == 1;
    let is_sure = |it: &Entry| is_alone(it) && it.verdict.is_some_and(|it| !it.is_time_out());
    let loses_points = judges().any(is_sure);
    let is_undefined = |it: &Entry| it.verdict == Some(Verdict::UndefinedBehaviour);
    let has_failed =
        loses_points || time_outs.count() > 2 || after.read(Build::Checked).any(is_undefined);

    let shown = after.shown().len();
    let shown_as_undefined = usize::from(after.report.starts_with("undefined"));
    (shown > 0 || !has_failed) && (shown > shown_as_undefined || !loses_points)
}

fn status_fits(call: &Call, after: &Aftermath) -> bool {
    match after.result {
        Ok(has_passed) => has_passed == after.shown().is_empty() && !call.is_output_full,
        Err(_) => call.is_output_full || call.mishap.is_some() && after.report.is_empty(),
    }
}

fn counts_are_true(after: &Aftermath) -> bool {
    let at_most = |words, build| {
        after
            .figures(words)
            .iter()
            .all(|&it| it <= after.passed(build).len())
    };
    let of_the_judges = ["interrupted: ", "passed all ", "build passed "];
    of_the_judges
        .iter()
        .all(|words| at_most(words, Build::Judge))
        && at_most("no undefined behaviour in ", Build::Checked)
}

fn ok_is_true(call: &Call, after: &Aftermath) -> bool {
    let (report, passed) = (&after.report, after.passed(Build::Judge));
    let claimed = [
        after.figures("no failure in "),
        after.figures("right on the "),
    ]
    .concat();
    let is_short = call.replay.is_none() && passed.len() < call.runs.unwrap_or(1000);
    // In `fib` the inputs are 2 to the bound. In the others only a bound of 1 allows so few.
    let all_inputs = [call.max.unwrap() as usize - 1, 100, 1000];
    let is_complete = report.contains("complete");
    !report.starts_with("ok")
        || claimed == [passed.len()]
            && after
                .read(Build::Judge)
                .all(|it| passed.contains(it.input()))
            && (!is_short || is_complete || report.contains("For a longer one"))
            && (!is_complete || all_inputs.contains(&passed.len()))
}

/// The bounds here are so small that a subtask is passed only with every one of its numbers.
fn score_was_earned(after: &Aftermath) -> bool {
    let passed = after.read(Build::Judge).filter(|it| it.verdict.is_none());
    let numbers: HashSet<_> = passed
        .flat_map(|it| it.trial.test.batch.numbers())
        .collect();
    let undefined = usize::from(after.report.starts_with("undefined"));
    after
        .figures("Score: passes n ≤ ")
        .into_iter()
        .all(|bound| {
            let is_beyond = |it: &&Entry| *it.trial.test.batch.largest() > bound.into();
            (1..=bound).all(|n| numbers.contains(&BigUint::from(n)))
                && after.shown().iter().skip(undefined).all(is_beyond)
        })
}

impl Aftermath {
    /// The launches whose standard error the report shows.
    fn shown(&self) -> Vec<&Entry> {
        let ordinals = self.figures("  launch ").into_iter();
        ordinals.map(|ordinal| &self.ledger[ordinal - 1]).collect()
    }

    fn read(&self, build: Build) -> impl Iterator<Item = &Entry> {
        (self.ledger.iter()).filter(move |it| it.was_read && it.trial.build == build)
    }

    fn passed(&self, build: Build) -> HashSet<&str> {
        let passed = self.read(build).filter(|it| it.verdict.is_none());
        passed.map(Entry::input).collect()
    }
}
