//! Shrinks a failure within a budget, and makes sure that the result fails in a repeat.
//!
//! The `passes` propose smaller inputs, and the [`Shrinker`] tries them. It keeps those that fail,
//! asks its `Timing` what a time-out is worth, and stops when its `Budget` says so.

mod budget;
mod lower;
mod passes;
mod shrinker;
mod timing;

use anyhow::Result;

use self::shrinker::{Repeats, Shrinker};
use super::findings::{Caveat, Findings};
use super::options::Options;
use super::progress::Progress;
use super::tester::{Company, Failure, Referee};
use crate::cases::{Catalogue, Random};
use crate::judge::Build;

/// How many of the inputs after a close call are tried, in search of a clear failure.
const LATER_INPUTS: usize = 4;

/// Requires one failure in the `findings`. However it ends, their last is the best that was seen.
pub fn shrink<G: Catalogue>(
    referee: &mut Referee,
    findings: &mut Findings,
    options: &Options,
    progress: &mut Progress,
) -> Result<()> {
    let mut shrinker = Shrinker::new::<G>(referee, &mut findings.attempt.failures, progress);
    let result = take_all_steps::<G>(&mut shrinker, options, &mut findings.caveats);
    findings.shrinking_runs = shrinker.finish();
    result?;
    ask_the_judges_build(referee, &mut findings.attempt.failures)
}

fn take_all_steps<G: Catalogue>(
    shrinker: &mut Shrinker,
    options: &Options,
    caveats: &mut Vec<Caveat>,
) -> Result<()> {
    let may_be_stray = shrinker.may_be_a_stray_time_out();
    if shrinker.is_a_close_call() && options.replay.is_none() {
        let later = options.plan().tests::<G>().skip(shrinker.origin());
        shrinker.seek_margin(later.take(LATER_INPUTS).map(|test| test.batch))?;
    }
    // A time-out that comes by chance would make each step a costly guess.
    if may_be_stray && shrinker.repeat()? == Repeats::AllPassed {
        caveats.push(Caveat::Erratic);
        return Ok(());
    }
    descend::<G>(shrinker, options.seed)?;
    settle(shrinker, caveats)
}

/// `timing.rs` tells why this may go twice, and why the fine steps may be undone.
fn descend<G: Catalogue>(shrinker: &mut Shrinker, seed: u64) -> Result<()> {
    let mut random = Random::new(seed);
    let mut descend = |shrinker: &mut Shrinker| {
        passes::coarsely(shrinker)?;
        shrinker.undo_on_a_near_miss(|shrinker| passes::finely::<G>(shrinker, &mut random))
    };
    if !shrinker.under_a_short_limit(&mut descend)? {
        descend(shrinker)?;
    }
    Ok(())
}

/// Goes back to the smallest input that fails in a repeat.
fn settle(shrinker: &mut Shrinker, caveats: &mut Vec<Caveat>) -> Result<()> {
    if shrinker.is_done() {
        caveats.push(Caveat::OutOfBudget);
    }
    let mut repeats = shrinker.repeat()?;
    while repeats == Repeats::AllPassed && shrinker.step_back() {
        if !caveats.contains(&Caveat::FellBack) {
            caveats.push(Caveat::FellBack);
        }
        repeats = shrinker.repeat()?;
    }
    if repeats != Repeats::AllFailed {
        caveats.push(Caveat::Erratic);
    }
    Ok(())
}

/// Shrinking a failure of the checked build leads to an input that the judge's build has not run.
/// If that build fails it too, a judge would see the failure, so it becomes the best.
fn ask_the_judges_build(referee: &mut Referee, failures: &mut Vec<Failure>) -> Result<()> {
    let [_first, .., shrunk] = &failures[..] else {
        return Ok(());
    };
    if shrunk.is_the_judges() {
        return Ok(());
    }
    let run = referee.run(shrunk.run.trial.in_build(Build::Judge))?;
    if let Some(failure) = Failure::of(run) {
        referee.confirm(failure, Company::Alone, failures)?;
    }
    Ok(())
}
