//! What must be true of every call. These read only the report, the saved files and the ledger.

use std::collections::HashSet;
use std::fs;
use std::time::Duration;

use num_bigint::BigUint;

use crate::cases::{Batch, Subtask};
use crate::judge::{Build, Verdict};
use crate::verbs::stress::tests::call::{Aftermath, Call};
use crate::verbs::stress::tests::fake::Entry;

/// A subtask that a call can score, and the inputs that must pass for that.
pub type Syllabus = Vec<(&'static Subtask, Vec<Batch>)>;

const QUICK: Duration = Duration::from_millis(100);

pub fn hold(call: &Call, syllabus: &Syllabus, after: &Aftermath) {
    #[rustfmt::skip]
    let invariants = [
        ("what is shown and saved happened", shown_run_happened(call, after)),
        ("the shown input failed in the build that is named", verdict_is_true(after)),
        ("a failure once seen is kept", nothing_is_lost(after)),
        ("a sure failure of the judge's build leads", judges_build_leads(call, after)),
        ("a killed command is not blamed", call.is_source || after.shown().is_none_or(|it| !it.follows_a_kill)),
        ("the status fits the report", status_fits(call, after)),
        ("no count is more than passed", counts_are_true(after)),
        ("ok covers all that it claims", ok_is_true(call, after)),
        ("the search keeps its limits", search_is_bounded(call, after)),
        ("shrinking keeps its limits", shrinking_is_bounded(after)),
        ("the checked build keeps its budget", checks_are_bounded(call, after)),
        ("each subtask gets its checked runs", checks_are_shared(call, after)),
        ("the score is not too high", score_is_earned(syllabus, after)),
        ("the score is not too low", score_is_full(syllabus, after)),
        ("nothing is left running", after.left_running == 0),
    ];
    for (claim, holds) in invariants {
        let (mishap, report) = (call.mishap, &after.report);
        assert!(holds, "false: {claim}\nmishap: {mishap:?}\n{report}");
    }
}

/// For calls of a deterministic program that differ only in their jobs.
pub fn agree(call: &Call, one: &Aftermath, other: &Aftermath) {
    // More jobs take the default search further, and spend the checked budget in another way.
    let is_timed = |it: &Entry| match it.trial.build {
        Build::Judge => it.trial.number > one.first_round && call.replay.is_none(),
        Build::Checked => it.time > QUICK,
    };
    let essence = |it: &Aftermath| {
        let words = ["on run", "Failed on", "gave `", "Score:"];
        let lines = (it.report.lines()).filter(|line| words.iter().any(|it| line.contains(it)));
        let verdict = it.report.split([':', '\n']).take(1);
        Vec::from_iter(
            verdict
                .chain(lines)
                .map(String::from)
                .chain(it.saved.clone()),
        )
    };
    if call.runs.is_some() || !one.ledger.iter().chain(&other.ledger).any(is_timed) {
        assert_eq!(essence(one), essence(other));
    }
}

fn shown_run_happened(call: &Call, after: &Aftermath) -> bool {
    let replayed = |rest: &str| fs::read_to_string(&rest[..rest.find(".in")? + 3]).ok();
    let named = match call.replay {
        Some(_) => after.after("Failed on ").filter_map(replayed).collect(),
        None => after.saved.clone(),
    };
    named == Vec::from_iter(after.shown().map(Entry::input))
}

fn verdict_is_true(after: &Aftermath) -> bool {
    after.shown().is_none_or(|entry| {
        let verdict = match entry.trial.build {
            Build::Judge => entry.verdict,
            Build::Checked => Some(Verdict::UndefinedBehaviour),
        };
        entry.is_a_failure() && after.report.starts_with(&verdict.unwrap().to_string())
    })
}

/// Only a later run of the same input can excuse a failure, and no third time-out is excused.
fn nothing_is_lost(after: &Aftermath) -> bool {
    let is_excused = |(index, failed): &(usize, &Entry)| {
        let is_the_same =
            |it: &Entry| it.input() == failed.input() && it.trial.build == failed.trial.build;
        let mut later = after.ledger[index + 1..].iter();
        later.any(|it| it.was_read && is_the_same(it) && !it.is_a_failure())
    };
    let failures =
        Vec::from_iter((after.ledger.iter().enumerate()).filter(|(_, it)| it.is_a_failure()));
    let with = |is_it: fn(Verdict) -> bool| {
        failures
            .iter()
            .filter(|it| it.1.verdict.is_some_and(is_it))
            .count()
    };
    after.shown().is_some()
        || failures.iter().all(is_excused)
            && with(Verdict::is_time_out) <= 2
            && with(|it| it == Verdict::UndefinedBehaviour) == 0
}

fn judges_build_leads(call: &Call, after: &Aftermath) -> bool {
    // A command's runs may disturb each other, so only a failure that came alone is sure.
    let is_alone = |it: &Entry| call.is_source || call.jobs == 1 || it.step == 1;
    let is_sure = |it: &Entry| is_alone(it) && it.verdict.is_some_and(|it| !it.is_time_out());
    let is_known_right =
        |it: &Entry| after.passed(Build::Judge).contains(it.input()) || call.mishap.is_some();
    match after.shown() {
        Some(shown) if shown.trial.build == Build::Judge => true,
        shown => !after.read(Build::Judge).any(is_sure) && shown.is_none_or(is_known_right),
    }
}

fn status_fits(call: &Call, after: &Aftermath) -> bool {
    match after.result {
        Ok(has_passed) => has_passed == after.shown().is_none() && !call.is_output_full,
        Err(_) => call.is_output_full || call.mishap.is_some() && after.report.is_empty(),
    }
}

fn counts_are_true(after: &Aftermath) -> bool {
    let at_most =
        |words, build| (after.figures(words).iter()).all(|&it| it <= after.passed(build).len());
    at_most("interrupted: ", Build::Judge)
        && at_most("passed all ", Build::Judge)
        && at_most("no undefined behaviour in ", Build::Checked)
}

fn ok_is_true(call: &Call, after: &Aftermath) -> bool {
    let (report, passed) = (&after.report, after.passed(Build::Judge));
    let claimed = ["no failure in ", "right on the "]
        .map(|it| after.figures(it))
        .concat();
    let is_short = call.replay.is_none() && passed.len() < call.runs.unwrap_or(1000);
    let is_late = report.contains("For a longer one")
        && after.seconds > 5.0
        && passed.len() >= after.first_round;
    // In `fib` the inputs are 2 to the bound. In the others only a bound of 1 allows so few.
    let all_inputs = [call.max.unwrap_or(1) as usize - 1, 100, 1000];
    let is_complete = report.contains("complete");
    !report.starts_with("ok")
        || claimed == [passed.len()]
            && (after.read(Build::Judge)).all(|it| passed.contains(it.input()))
            && (!is_short || is_complete || is_late && call.runs.is_none())
            && (!is_complete || all_inputs.contains(&passed.len()))
}

/// An input may be made just before the time is up, and then wait behind a full queue.
fn search_is_bounded(call: &Call, after: &Aftermath) -> bool {
    let mut judges = after.read(Build::Judge);
    let strays = judges
        .clone()
        .filter(|it| it.verdict.is_some_and(Verdict::is_time_out));
    let deadline = Duration::from_secs(5) + strays.map(|it| it.time).sum();
    let last_in_time = judges
        .clone()
        .filter(|it| it.since <= deadline)
        .map(|it| it.trial.number)
        .max();
    let by_the_clock =
        (last_in_time.unwrap_or(0) + 8 * call.jobs + 1).clamp(after.first_round, 1000);
    call.replay.is_some() || judges.all(|it| it.trial.number <= call.runs.unwrap_or(by_the_clock))
}

/// The shrinking runs are those with the number of the failing input, and another text. Past its
/// 20 s and 3000 runs, shrinking may only end a step and repeat its results.
fn shrinking_is_bounded(after: &Aftermath) -> bool {
    let Some(shown) = after.shown() else {
        return true;
    };
    let mut inputs = HashSet::new();
    let is_new =
        |it: &&Entry| it.trial.number == shown.trial.number && inputs.insert(it.input().to_owned());
    let mut times = Vec::from_iter(after.ledger.iter().filter(is_new).skip(1).map(|it| it.time));
    times.pop();
    times.len() < 3000 && times.iter().sum::<Duration>() < Duration::from_secs(20)
}

/// Past the 8 s, only the runs that were under way may end, and the ends of the subtasks.
fn checks_are_bounded(call: &Call, after: &Aftermath) -> bool {
    let has_ended = |it: &&Entry| it.time > QUICK && !it.verdict.is_some_and(Verdict::is_time_out);
    let (mut spent, mut inputs) = (Duration::ZERO, HashSet::new());
    let is_late = |it: &&Entry| {
        spent += it.time;
        spent - it.time >= Duration::from_secs(8)
    };
    let firsts = after
        .read(Build::Checked)
        .filter(|it| inputs.insert(it.input()));
    let late = firsts.filter(has_ended).filter(is_late).count();
    call.runs.is_some() || after.shown().is_some() || late < call.jobs + 8
}

/// A time-out excuses the larger inputs.
fn checks_are_shared(call: &Call, after: &Aftermath) -> bool {
    let numbers = |build| {
        let first_round = after
            .read(build)
            .filter(|it| it.trial.number <= after.first_round || build == Build::Checked);
        HashSet::<&BigUint>::from_iter(first_round.flat_map(|it| it.trial.test.batch.numbers()))
    };
    let (judged, checked) = (numbers(Build::Judge), numbers(Build::Checked));
    let largest_under = |zeros| {
        judged
            .iter()
            .filter(|&&n| *n <= BigUint::from(10u8).pow(zeros))
            .max()
    };
    let subtasks: &[u32] = if after.report.contains("Score:") {
        &[1, 3, 15, 1000]
    } else {
        &[1000]
    };
    let mut ends = Vec::from_iter(
        subtasks
            .iter()
            .filter_map(|&it| largest_under(it))
            .map(|&n| n.clone()),
    );
    // In `fib` and in `nim-range`, the end of `int` is within the budget at any pace drawn here.
    ends.push(BigUint::from(i32::MAX as u32));
    let has_hung =
        (after.read(Build::Checked)).any(|it| it.verdict.is_some_and(Verdict::is_time_out));
    let is_due = call.is_source && after.report.starts_with("ok") && !has_hung;
    !is_due
        || ends
            .iter()
            .all(|end| checked.contains(end) || !judged.contains(end))
}

fn score_is_earned(syllabus: &Syllabus, after: &Aftermath) -> bool {
    let failed = after.shown().filter(|it| it.trial.build == Build::Judge);
    after.points().is_none_or(|points| {
        let mut earned = syllabus.iter().filter(|(it, _)| it.points <= points);
        (points == 0 || syllabus.iter().any(|(it, _)| it.points == points))
            && earned.all(|(subtask, inputs)| {
                after.has_passed(inputs) && failed.is_none_or(|it| !it.is_within(subtask))
            })
    })
}

fn score_is_full(syllabus: &Syllabus, after: &Aftermath) -> bool {
    let points = after.points().unwrap_or(u32::MAX);
    let next = syllabus.iter().find(|(it, _)| it.points > points);
    next.is_none_or(|(subtask, inputs)| {
        let costs_it = |it: &Entry| it.is_a_failure() && it.is_within(subtask);
        !after.has_passed(inputs)
            || after.shown().is_some() && after.read(Build::Judge).any(costs_it)
    })
}

impl Entry {
    /// The checked build is held to no limit, and no build to a short one.
    fn is_a_failure(&self) -> bool {
        let counts = |verdict: Verdict| match self.trial.build {
            Build::Judge => !verdict.is_time_out() || self.trial.short_limit.is_none(),
            Build::Checked => !verdict.is_a_limit(),
        };
        self.was_read && self.verdict.is_some_and(counts)
    }

    fn is_within(&self, subtask: &Subtask) -> bool {
        *self.trial.test.batch.largest() <= subtask.max.value()
    }
}

impl Aftermath {
    /// The launch whose standard error the report shows.
    fn shown(&self) -> Option<&Entry> {
        Some(&self.ledger[self.figures("  launch ").first()? - 1])
    }

    fn points(&self) -> Option<u32> {
        let score = self.after("Score: ").next()?;
        score.split_once('(')?.1.split(' ').next()?.parse().ok()
    }

    fn read(&self, build: Build) -> impl Iterator<Item = &Entry> + Clone {
        (self.ledger.iter()).filter(move |it| it.was_read && it.trial.build == build)
    }

    fn passed(&self, build: Build) -> HashSet<&str> {
        let passed = self.read(build).filter(|it| it.verdict.is_none());
        passed.map(Entry::input).collect()
    }

    fn has_passed(&self, inputs: &[Batch]) -> bool {
        let passed = self.read(Build::Judge).filter(|it| it.verdict.is_none());
        (inputs.iter()).all(|input| passed.clone().any(|it| it.trial.test.batch == *input))
    }
}
