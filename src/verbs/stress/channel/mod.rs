//! A source must be right on the standard streams alone, or on the statement's files alone.
//!
//! The streams go first. If they fail, the files get a search of their own, and one of the two
//! then stands for the program.

mod standing;

use std::mem;
use std::time::Duration;

use anyhow::Result;

use self::standing::{do_the_files_stand, ends_as_if_it_had_no_files};
use super::count::count_the_rest;
use super::findings::Findings;
use super::inputs::Inputs;
use super::tester::{Attempt, Failure, Record, Referee, Setup, Tester, repeats_for};
use crate::cases::Catalogue;
use crate::judge::{Channel, FileNames};

/// One channel's runs. They have a record of their own, so that they can't spoil the other's.
struct Side {
    attempt: Attempt,
    record: Record,
}

impl Side {
    fn on(channel: Channel) -> Self {
        Self {
            attempt: Attempt::on(channel),
            record: Record::default(),
        }
    }

    /// Lends the record to the referee while the `work` goes on.
    fn take_a_turn(
        &mut self,
        tester: &mut Tester,
        work: impl FnOnce(&mut Tester, &mut Attempt) -> Result<()>,
    ) -> Result<()> {
        tester.referee.record = mem::take(&mut self.record);
        let result = work(tester, &mut self.attempt);
        self.record = mem::take(&mut tester.referee.record);
        result
    }

    fn search<G: Catalogue>(
        &mut self,
        tester: &mut Tester,
        inputs: &mut Inputs,
        patience: Option<Duration>,
    ) -> Result<()> {
        self.take_a_turn(tester, |tester, attempt| {
            tester.search::<G>(inputs, attempt, patience)
        })
    }
}

/// Leaves the attempt that stands in the `findings`, and its record with the referee. It does so
/// after an error too.
pub fn search_both<G: Catalogue>(
    tester: &mut Tester,
    inputs: &mut Inputs,
    names: &FileNames,
    findings: &mut Findings,
) -> Result<()> {
    let mut streams = Side::on(Channel::Streams);
    let mut files = Side::on(Channel::Files(names.clone()));
    let result = take_turns::<G>(tester, inputs, &mut streams, &mut files);

    let standing = if do_the_files_stand(&streams.attempt, &files.attempt, inputs.scoring()) {
        findings.on_the_streams = streams.attempt.failures.pop();
        files
    } else {
        streams
    };
    findings.attempt = standing.attempt;
    tester.referee.record = standing.record;
    result
}

fn take_turns<G: Catalogue>(
    tester: &mut Tester,
    inputs: &mut Inputs,
    streams: &mut Side,
    files: &mut Side,
) -> Result<()> {
    streams.search::<G>(tester, inputs, Some(patience(tester.referee.setup)))?;
    if streams.attempt.has_begun() {
        let is_blind = streams.attempt.blind_failure().is_some();
        if is_blind || may_be_outdone(tester.referee, &streams.attempt, &files.attempt.channel)? {
            files.search::<G>(tester, inputs, None)?;
        }
    } else {
        files.search::<G>(tester, inputs, None)?;
        let is_unproven = files.attempt.passed == 0;
        if is_unproven || may_be_outdone(tester.referee, &files.attempt, &Channel::Streams)? {
            streams.search::<G>(tester, inputs, None)?;
        }
    }

    // It may have left this one test early, and write its file for others.
    if let Some(folder) = inputs.folder()
        && ends_as_if_it_had_no_files(&streams.attempt, &files.attempt)
    {
        files.take_a_turn(tester, |tester, attempt| {
            count_the_rest::<G>(tester.referee, folder, attempt, tester.progress)
        })?;
    }
    Ok(())
}

/// A program may hang without its files, and that must cost it less than one time limit. So if the
/// first run on the streams takes this long, it is cut off, and the files go first.
fn patience(setup: &Setup) -> Duration {
    setup.limits.time * 9 / 10
}

/// Whether the `other` channel deserves a search, after an attempt on one that the program uses.
fn may_be_outdone(referee: &mut Referee, attempt: &Attempt, other: &Channel) -> Result<bool> {
    let Some(failure) = attempt.failures.first() else {
        return Ok(false);
    };
    // One run spares a second search to a program that has the same bug on both channels.
    let there = referee.run_aside(failure.repeat().on(other.clone()))?;
    let would_win_a_tie = there.has_read_stdin;
    if there.verdict.is_some() && !would_win_a_tie {
        return Ok(false);
    }
    // A failure by chance is not the channel's fault, so no other channel excuses it.
    comes_again(referee, failure)
}

fn comes_again(referee: &mut Referee, failure: &Failure) -> Result<bool> {
    if failure.is_a_repeated_time_out() {
        return Ok(true);
    }
    for _ in 0..repeats_for(failure) {
        if referee.run_aside(failure.repeat())?.verdict.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}
