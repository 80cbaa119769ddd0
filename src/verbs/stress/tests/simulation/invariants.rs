//! What must be true of every call. These read only the report, the saved files and the ledger.

use std::collections::HashSet;
use std::fs;
use std::time::Duration;

use num_bigint::BigUint;

use super::{clues, count};
use crate::cases::{Batch, Subtask};
use crate::judge::{Build, Channel, Verdict};
use crate::verbs::stress::tests::call::{Aftermath, Call};
use crate::verbs::stress::tests::channels::ON_THE_FILES;
use crate::verbs::stress::tests::fake::Entry;

/// A subtask that a call can score, and the inputs that must pass for that.
pub type Syllabus = Vec<(&'static Subtask, Vec<Batch>)>;

const QUICK: Duration = Duration::from_millis(100);

pub fn hold(call: &Call, suite: &[Batch], syllabus: &Syllabus, after: &Aftermath) {
    #[rustfmt::skip]
    let invariants = [
        ("what is shown and saved happened", shown_run_happened(call, after)),
        ("the shown input failed in the build that is named", verdict_is_true(after)),
        ("a failure once seen is kept", nothing_is_lost(call, after)),
        ("the files excuse no failure by chance", no_chance_is_excused(call, after)),
        ("a sure failure of the judge's build leads", judges_build_leads(call, after)),
        ("a killed command is not blamed", no_kill_is_blamed(call, after)),
        ("the status fits the report", status_fits(call, after)),
        ("no count is more than passed", counts_are_true(after)),
        ("ok covers all that it claims", ok_is_true(call, after)),
        ("the search keeps its limits", search_is_bounded(call, after)),
        ("shrinking keeps its limits", shrinking_is_bounded(after)),
        ("the checked build keeps its budget", checks_are_bounded(call, after)),
        ("each subtask gets its checked runs", checks_are_shared(call, after)),
        ("the score is not too high", score_is_earned(call, syllabus, after)),
        ("the score is not too low", score_is_full(syllabus, after)),
        ("without subtasks, a folder gives all or nothing", score_is_all_or_nothing(call, after)),
        ("each clue has a pass with the change, and a failure without", clues::are_proven(after)),
        ("a folder's count is what ran", count::is_what_ran(call, suite, after)),
        ("nothing is left running", after.left_running == 0),
    ];
    for (claim, holds) in invariants {
        let mishap = call.mishap;
        let report = &after.report;
        assert!(holds, "false: {claim}\nmishap: {mishap:?}\n{report}");
    }
}

/// For calls of a deterministic program that differ only in their jobs.
pub fn agree(call: &Call, one: &Aftermath, other: &Aftermath) {
    // More jobs take the default search further, and spend the checked budget in another way.
    let is_timed = |entry: &Entry| match entry.trial.build {
        Build::Judge => entry.trial.number > one.first_round && call.replay.is_none(),
        Build::Checked => entry.time > QUICK,
    };
    if call.runs.is_some() || !one.ledger.iter().chain(&other.ledger).any(is_timed) {
        assert_eq!(essence(one), essence(other));
        assert_eq!(one.saved, other.saved);
    }
}

/// The verdict, the score, and where the failure was found.
fn essence(after: &Aftermath) -> Vec<&str> {
    let mut parts: Vec<_> = after.report.split([':', '\n']).take(1).collect();
    for words in ["Score:", "Tests:", "on run", "Failed on"] {
        parts.extend(after.report.lines().filter(|line| line.contains(words)));
    }
    parts
}

fn shown_run_happened(call: &Call, after: &Aftermath) -> bool {
    let replayed = |rest: &str| fs::read_to_string(&rest[..rest.find(".in")? + 3]).ok();
    let named = if call.saves() {
        after.saved.clone()
    } else {
        after.after("Failed on ").filter_map(replayed).collect()
    };
    named == after.shown().map(Entry::input).as_slice()
}

fn verdict_is_true(after: &Aftermath) -> bool {
    let Some(shown) = after.shown() else {
        return true;
    };
    let verdict = match shown.trial.build {
        Build::Judge => shown.verdict,
        Build::Checked => Some(Verdict::UndefinedBehaviour),
    };
    let channel = &shown.trial.channel;
    let is_misnamed = *channel == Channel::Streams && after.report.contains(ON_THE_FILES);
    after.channels.contains(channel)
        && !is_misnamed
        && shown.is_a_failure()
        && after.report.starts_with(&verdict.unwrap().to_string())
}

/// An error of the machine leaves no report, so any channel may have been the better one then.
/// Ctrl-C may come before a program has got the one channel that it reads.
fn has_no_channel(call: &Call, after: &Aftermath) -> bool {
    let is_blind = !call.plumbing.reads_stdin(&Channel::Streams) || call.plumbing.maps_its_input;
    let is_interrupted = after.report.starts_with("interrupted: 0 ");
    after.channels.len() > 1 && (after.report.is_empty() || is_blind && is_interrupted)
}

fn nothing_is_lost(call: &Call, after: &Aftermath) -> bool {
    if has_no_channel(call, after) {
        let mut channels = after.channels.iter();
        return channels.any(|channel| is_all_excused(after, channel));
    }
    after.shown().is_some() || is_all_excused(after, after.channel())
}

/// If the files stand for a program that can use either channel, a failure on the streams has come
/// twice.
fn no_chance_is_excused(call: &Call, after: &Aftermath) -> bool {
    let has_gone_first = after.ledger.first().is_some_and(|first| !first.was_cut_off);
    let is_used = |channel| call.plumbing.uses(channel);
    let has_a_choice = !call.asks_for_files && after.channels.iter().all(is_used);
    if *after.channel() == Channel::Streams || !has_gone_first || !has_a_choice {
        return true;
    }
    let is_on_the_streams = |entry: &&Entry| entry.trial.channel == Channel::Streams;
    let on_the_streams = after.ledger.iter().filter(is_on_the_streams);
    let mut failures = on_the_streams.filter(|entry| entry.is_a_failure());
    let mut failed = HashSet::new();
    failures.any(|entry| !failed.insert(entry.input()))
}

/// Only a later run of the same input can excuse a failure, and no third time-out is excused.
fn is_all_excused(after: &Aftermath, channel: &Channel) -> bool {
    let is_on_it = |entry: &&Entry| entry.trial.channel == *channel;
    let entries: Vec<_> = after.ledger.iter().filter(is_on_it).collect();
    let mut time_outs = 0;
    for (index, entry) in entries.iter().enumerate() {
        if !entry.is_a_failure() {
            continue;
        }
        let excuses = |later: &&Entry| {
            let is_the_same =
                later.input() == entry.input() && later.trial.build == entry.trial.build;
            is_the_same && later.was_read && !later.is_a_failure()
        };
        let is_excused = entries[index + 1..].iter().any(excuses);
        if !is_excused || entry.verdict == Some(Verdict::UndefinedBehaviour) {
            return false;
        }
        if entry.has_timed_out() {
            time_outs += 1;
        }
    }
    time_outs <= 2
}

fn judges_build_leads(call: &Call, after: &Aftermath) -> bool {
    if has_no_channel(call, after) || after.shown().is_some_and(Entry::is_the_judges) {
        return true;
    }
    let is_a_sure_failure = |entry: &Entry| {
        // A command's runs may disturb each other, so only a failure that came alone is sure.
        let is_alone = call.is_source || call.jobs == 1 || entry.step == 1;
        is_alone && entry.verdict.is_some() && !entry.has_timed_out()
    };
    if after.read(Build::Judge).any(is_a_sure_failure) {
        return false;
    }
    let has_passed = |shown: &Entry| after.passed(Build::Judge).contains(shown.input());
    call.mishap.is_some() || after.shown().is_none_or(has_passed)
}

fn no_kill_is_blamed(call: &Call, after: &Aftermath) -> bool {
    call.is_source || after.shown().is_none_or(|shown| !shown.follows_a_kill)
}

fn status_fits(call: &Call, after: &Aftermath) -> bool {
    match after.result {
        Ok(has_passed) => has_passed == after.shown().is_none() && !call.is_output_full,
        Err(_) => call.is_output_full || call.mishap.is_some() && after.report.is_empty(),
    }
}

fn counts_are_true(after: &Aftermath) -> bool {
    let at_most = |words, build| {
        let passed = after.passed(build).len();
        after.figures(words).iter().all(|&count| count <= passed)
    };
    at_most("interrupted: ", Build::Judge)
        && at_most("passed all ", Build::Judge)
        && at_most("no undefined behaviour in ", Build::Checked)
}

fn ok_is_true(call: &Call, after: &Aftermath) -> bool {
    if !after.is_ok() {
        return true;
    }
    let passed = after.passed(Build::Judge);
    let mut claimed = after.figures("no failure in ");
    claimed.extend(after.figures("right on the "));
    // A long report repeats its verdict at the end.
    claimed.dedup();
    let has_passed = |entry: &Entry| passed.contains(entry.input());
    if claimed != [passed.len()] || !after.read(Build::Judge).all(has_passed) {
        return false;
    }
    if after.report.contains("complete") {
        // In `fib` the inputs are 2 to the bound. In the others only a bound of 1 allows so few.
        let all_inputs = [call.max.unwrap_or(1) as usize - 1, 100, 1000];
        return all_inputs.contains(&passed.len());
    }
    let is_short = call.replay.is_none() && passed.len() < call.runs.unwrap_or(1000);
    let runs: Vec<_> = after.read(Build::Judge).collect();
    let has_had_its_time = after.seconds - runs[0].since.as_secs_f64() > 5.0;
    let is_late = call.runs.is_none() && has_had_its_time && passed.len() >= after.first_round;
    !is_short || is_late && after.report.contains("For a longer one")
}

/// Each channel has a clock of its own. The second search goes at least as far as the first.
fn search_is_bounded(call: &Call, after: &Aftermath) -> bool {
    if call.replay.is_some() {
        return true;
    }
    let is_judged = |entry: &&Entry| entry.was_read && entry.is_the_judges();
    let judged: Vec<_> = after.ledger.iter().filter(is_judged).collect();
    let in_time = |channel| last_in_time(&judged, channel);
    let last = after.channels.iter().map(in_time).max().unwrap();
    // An input may be made just before the time is up, and then wait behind a full queue.
    let by_the_clock = (last + 8 * call.jobs + 1).clamp(after.first_round, 1000);
    let most = call.runs.unwrap_or(by_the_clock);
    judged.iter().all(|entry| entry.trial.number <= most)
}

/// The number of the last input that the search on this channel began within its 5 s.
fn last_in_time(judged: &[&Entry], channel: &Channel) -> usize {
    let mut entries = judged.to_vec();
    entries.retain(|entry| entry.trial.channel == *channel);
    let first_input = entries.iter().rfind(|entry| entry.trial.number == 1);
    let start = first_input.map_or(Duration::ZERO, |entry| entry.since);
    let strays = entries.iter().filter(|entry| entry.has_timed_out());
    let deadline = start + Duration::from_secs(5) + strays.map(|entry| entry.time).sum();
    let in_time = entries.iter().filter(|entry| entry.since <= deadline);
    in_time.map(|entry| entry.trial.number).max().unwrap_or(0)
}

/// The shrinking runs are those with the number of the failing input, and another text. Past its
/// 20 s and 3000 runs, shrinking may only end a step and repeat its results.
fn shrinking_is_bounded(after: &Aftermath) -> bool {
    let Some(shown) = after.shown() else {
        return true;
    };
    let mut inputs = HashSet::new();
    let mut times = Vec::new();
    for entry in after.ledger.iter().filter(|entry| !entry.is_for_a_clue()) {
        if entry.trial.number == shown.trial.number && inputs.insert(entry.input()) {
            times.push(entry.time);
        }
    }
    let [_origin, within_budget @ .., _last] = &times[..] else {
        return true;
    };
    within_budget.len() < 3000 && within_budget.iter().sum::<Duration>() < Duration::from_secs(20)
}

/// Past the 8 s, only the runs that were under way may end, and the ends of the subtasks.
fn checks_are_bounded(call: &Call, after: &Aftermath) -> bool {
    if call.runs.is_some() || after.shown().is_some() {
        return true;
    }
    let mut inputs = HashSet::new();
    let mut spent = Duration::ZERO;
    let mut late = 0;
    for entry in after.read(Build::Checked) {
        let is_new = inputs.insert(entry.input());
        if is_new && entry.time > QUICK && !entry.has_timed_out() {
            if spent >= Duration::from_secs(8) {
                late += 1;
            }
            spent += entry.time;
        }
    }
    late < call.jobs + 8
}

/// A time-out excuses the larger inputs.
fn checks_are_shared(call: &Call, after: &Aftermath) -> bool {
    let has_hung = after.read(Build::Checked).any(Entry::has_timed_out);
    if !call.is_source || !after.is_ok() || has_hung {
        return true;
    }
    let is_in_the_first_round = |entry: &&Entry| entry.trial.number <= after.first_round;
    let judged = numbers(after.read(Build::Judge).filter(is_in_the_first_round));
    let checked = numbers(after.read(Build::Checked));

    // In `fib` and in `nim-range`, the end of `int` is within the budget at any pace drawn here.
    let end_of_int = BigUint::from(i32::MAX as u32);
    let mut ends = vec![&end_of_int];
    let exponents: &[u32] = if after.has_subtasks {
        &[1, 3, 15, 1000]
    } else {
        &[1000]
    };
    for &exponent in exponents {
        let bound = BigUint::from(10u8).pow(exponent);
        ends.extend(judged.iter().filter(|&&n| *n <= bound).max());
    }
    ends.retain(|end| judged.contains(end));
    ends.iter().all(|end| checked.contains(end))
}

fn numbers<'a>(entries: impl Iterator<Item = &'a Entry>) -> HashSet<&'a BigUint> {
    let numbers = entries.flat_map(|entry| entry.trial.test.batch.numbers());
    numbers.collect()
}

fn score_is_earned(call: &Call, syllabus: &Syllabus, after: &Aftermath) -> bool {
    let Some(points) = after.points().filter(|_| after.has_subtasks) else {
        return true;
    };
    // What shrinking makes of a folder's test is no test of that folder.
    let is_a_test = call.replay.is_none() || !call.saves();
    let shown = after
        .shown()
        .filter(|shown| shown.trial.channel == *after.graded_channel());
    let failed = shown.filter(|shown| is_a_test && shown.is_the_judges());
    for (subtask, inputs) in syllabus {
        let has_failed = failed.is_some_and(|failed| failed.is_within(subtask));
        if subtask.points <= points && (has_failed || !after.has_passed(inputs)) {
            return false;
        }
    }
    points == 0 || syllabus.iter().any(|(subtask, _)| subtask.points == points)
}

fn score_is_full(syllabus: &Syllabus, after: &Aftermath) -> bool {
    let points = after.points().unwrap_or(u32::MAX);
    let next = syllabus.iter().find(|(subtask, _)| subtask.points > points);
    let Some((subtask, inputs)) = next else {
        return true;
    };
    let costs_it = |entry: &Entry| entry.is_a_failure() && entry.is_within(subtask);
    let has_failed = after.shown().is_some() && after.read(Build::Judge).any(costs_it);
    has_failed || !after.has_passed(inputs)
}

fn score_is_all_or_nothing(call: &Call, after: &Aftermath) -> bool {
    let has_a_verdict = after.is_ok() || after.shown().is_some();
    if after.has_subtasks || !has_a_verdict {
        return true;
    }
    if call.replay.is_none() {
        return after.points().is_none();
    }
    // The checked build searches only when the judge's build has passed.
    let is_in_the_search = |checked: &Entry| !checked.is_for_a_clue();
    let has_passed = after.is_ok() || after.read(Build::Checked).any(is_in_the_search);
    after.points() == Some(if has_passed { 100 } else { 0 })
}
