//! A source must be right on the standard streams alone, or on the statement's files alone.
//!
//! The streams go first. If they fail, the files get a search of their own. One of the two then
//! stands for the program, and the other is its rival.

mod probe;
mod side;
mod signs;
mod standing;

use std::time::Duration;

use anyhow::Result;

use self::probe::probe;
use self::side::Side;
use self::standing::do_the_files_stand;
use super::findings::{Findings, Rival};
use super::inputs::Inputs;
use super::tester::{Attempt, Failure, Referee, Setup, Tester, repeats_for};
use crate::cases::Catalogue;
use crate::judge::{Channel, FileNames};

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

    let (standing, rival) = if do_the_files_stand(&streams, &files, inputs.scoring()) {
        (files, streams)
    } else {
        (streams, files)
    };
    if rival.attempt.judges_first().is_some() {
        findings.rival = Some(Rival {
            may_be_used: rival.may_be_used(),
            attempt: rival.attempt,
        });
    }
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
    let (first, second) = if streams.attempt.has_begun() {
        (&*streams, &mut *files)
    } else {
        files.search::<G>(tester, inputs, None)?;
        (&*files, &mut *streams)
    };
    let other = &second.attempt.channel;
    if may_be_outdone(tester.referee, inputs, &first.attempt, other)? {
        second.search::<G>(tester, inputs, None)?;
    }
    probe::<G>(tester.referee, streams, files)
}

/// A program may hang without its files, and that must cost it less than one time limit. So if the
/// first run on the streams takes this long, it is cut off, and the files go first.
fn patience(setup: &Setup) -> Duration {
    setup.limits.time * 9 / 10
}

/// Whether the `other` channel deserves a search after this attempt.
fn may_be_outdone(
    referee: &mut Referee,
    inputs: &Inputs,
    attempt: &Attempt,
    other: &Channel,
) -> Result<bool> {
    let Some(failure) = attempt.judges_first() else {
        return Ok(false);
    };
    if attempt.has_failed_blindly() {
        return Ok(true);
    }
    // A channel that fails this input too can't give more points. In a folder, it may still pass
    // more tests.
    if attempt.is_proven && inputs.folder().is_none() {
        let there = referee.run_aside(failure.repeat().on(other.clone()))?;
        if there.verdict.is_some() {
            return Ok(false);
        }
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
