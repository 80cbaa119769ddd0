//! Learns which channels a program uses, when it has failed on both.
//!
//! A failure may be the program's own, or may only come from a lack of input. A read of standard
//! input does not tell which, as many programs just wait for a key. So the program gets its input
//! in both places at once, where any failure is its own.

use std::cmp;

use anyhow::Result;

use super::side::Side;
use super::signs::Signs;
use crate::cases::Catalogue;
use crate::judge::{Run, Trial};
use crate::verbs::stress::tester::{Attempt, Referee};
use crate::verbs::stress::witnesses;

pub fn probe<G: Catalogue>(
    referee: &mut Referee,
    streams: &mut Side,
    files: &mut Side,
) -> Result<()> {
    let Some(one) = streams.attempt.judges_first() else {
        return Ok(());
    };
    let Some(other) = files.attempt.judges_first() else {
        return Ok(());
    };
    let earlier = cmp::min_by_key(one, other, |failure| failure.run.trial.number);
    let mut trial = earlier.repeat();
    trial.has_margin = false;

    let on_streams = run_in(referee, &streams.attempt, &trial)?;
    let on_files = run_in(referee, &files.attempt, &trial)?;
    let both = files.attempt.channel.clone().with_stdin();
    // It has the failure's margin, or a program just over a limit would not get as far in it.
    let on_both = referee.run_aside(earlier.repeat().on(both))?;
    let (of_streams, of_files) = Signs::of_both(&on_streams, &on_files, &on_both);
    streams.signs = Some(of_streams);
    files.signs = Some(of_files);

    if streams.may_be_used() && files.may_be_used() {
        seek_proof::<G>(referee, &mut streams.attempt, &trial)?;
        seek_proof::<G>(referee, &mut files.attempt, &trial)?;
    }
    Ok(())
}

/// The run of this input on the attempt's channel. Only a failed run was kept.
fn run_in(referee: &mut Referee, attempt: &Attempt, trial: &Trial) -> Result<Run> {
    match attempt.judges_first() {
        Some(failure) if failure.run.trial.number == trial.number => Ok(failure.run.clone()),
        _ => referee.run_aside(trial.on(attempt.channel.clone())),
    }
}

/// A pass is the surest sign, and the program may only have a bug on its first inputs.
fn seek_proof<G: Catalogue>(
    referee: &mut Referee,
    attempt: &mut Attempt,
    trial: &Trial,
) -> Result<()> {
    for witness in witnesses::for_a_channel::<G>()? {
        if attempt.is_proven {
            break;
        }
        let mut trial = trial.on(attempt.channel.clone());
        trial.test = witness.into();
        attempt.is_proven = referee.run_aside(trial)?.verdict.is_none();
    }
    Ok(())
}
