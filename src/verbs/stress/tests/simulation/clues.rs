//! Reads the clues of a report, each as the changed trial that it claims to pass.

use crate::cases::Batch;
use crate::judge::{Build, Channel, FileNames, Trial, Verdict};
use crate::verbs::stress::tests::call::Aftermath;
use crate::verbs::stress::tests::fake::Entry;

pub const REPORTED: &str = "The checked build reports undefined behaviour";

#[derive(Debug, PartialEq)]
pub enum Change {
    Channel(Channel),
    /// The index of the case.
    CaseAlone(usize),
    CheckedBuild,
}

impl Change {
    fn is_between(&self, failing: &Trial, changed: &Trial) -> bool {
        let mut batch = failing.test.batch.clone();
        let mut channel = &failing.channel;
        let mut build = Build::Judge;
        match self {
            Self::Channel(other) => channel = other,
            Self::CaseAlone(index) => batch = Batch::from(batch.cases.swap_remove(*index)),
            Self::CheckedBuild => build = Build::Checked,
        }
        changed.test.batch == batch && changed.channel == *channel && changed.build == build
    }
}

pub fn in_the_report(after: &Aftermath) -> Vec<Change> {
    after.report.lines().filter_map(change).collect()
}

fn change(line: &str) -> Option<Change> {
    if let Some((_, condition)) = line.split_once(" passes this input if ") {
        return Some(Change::Channel(channel(condition)));
    }
    let words: Vec<_> = line.split_whitespace().collect();
    match words[..] {
        ["Case", number, "passes", ..] => {
            Some(Change::CaseAlone(number.parse::<usize>().unwrap() - 1))
        }
        ["The", "checked", "build", "passes", ..] => Some(Change::CheckedBuild),
        _ => None,
    }
}

fn channel(condition: &str) -> Channel {
    let words: Vec<_> = condition.split_whitespace().collect();
    let name = |word: &str| word.trim_end_matches(['.', ',']).to_owned();
    match words[..] {
        ["it", "can", "read", input, "and", "write", output, ..] => {
            Channel::Files(FileNames::new(name(input), name(output)))
        }
        ["it", "reads", "standard", "input", _, _, output, ..] | [output, "is", "taken", ..] => {
            Channel::OutputFile(name(output))
        }
        ["it", "can", "read", input, ..] | ["it", "reads", input, ..] => {
            Channel::InputFile(name(input))
        }
        ["it", "gets", "the", "standard", ..] => Channel::Streams,
        _ => panic!("an unknown clue: {condition}"),
    }
}

/// A run that was cut off has a verdict and is no failure, so it serves on neither side.
pub fn are_proven(after: &Aftermath) -> bool {
    let changes = in_the_report(after);
    let has_a_report = after.report.contains(REPORTED);
    let Some(shown) = after.shown() else {
        return changes.is_empty() && !has_a_report;
    };
    let is_reported = |entry: &Entry| {
        entry.input() == shown.input() && entry.verdict == Some(Verdict::UndefinedBehaviour)
    };
    if has_a_report && !after.read(Build::Checked).any(is_reported) {
        return false;
    }
    changes.iter().all(|change| is_proven(change, shown, after))
}

fn is_proven(change: &Change, shown: &Entry, after: &Aftermath) -> bool {
    let is_changed = |entry: &&Entry| change.is_between(&shown.trial, &entry.trial);
    let for_clues = after.ledger.iter().filter(|entry| entry.is_for_a_clue());
    let changed: Vec<_> = for_clues.filter(is_changed).collect();
    let Some(pass) = changed.iter().find(|entry| entry.verdict.is_none()) else {
        return false;
    };
    let is_unchanged = |entry: &&Entry| entry.input() == shown.input();
    let unchanged: Vec<_> = after.read(Build::Judge).filter(is_unchanged).collect();
    let fails_again = |entry: &&Entry| entry.step > pass.step && entry.is_a_failure();
    let time_outs = unchanged.iter().filter(|entry| entry.has_timed_out());
    let has_come_twice = unchanged.iter().any(fails_again) || time_outs.count() >= 2;
    has_come_twice && !changed.iter().any(|entry| entry.is_a_failure())
}
