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

use self::shrinker::Shrinker;
use super::findings::{Caveat, Findings};
use super::progress::Progress;
use super::tester::{Failure, Referee};
use crate::cases::{Catalogue, Plan, Random};
use crate::judge::Build;

/// How many of the inputs after a close call are tried, in search of a clear failure.
const LATER_INPUTS: usize = 4;

/// Requires one failure in the `findings`. However it ends, their last is the best that was seen.
pub fn shrink<G: Catalogue>(
    referee: &mut Referee,
    findings: &mut Findings,
    plan: &Plan,
    progress: &mut Progress,
) -> Result<()> {
    let (failures, caveats) = (&mut findings.failures, &mut findings.caveats);
    let (number, verdict) = (failures[0].run.trial.number, failures[0].verdict());
    let may_be_stray = verdict.is_time_out() && !referee.record.stray_time_outs.is_empty();
    let mut shrinker = Shrinker::new::<G>(referee, failures, progress);
    let mut work = || {
        if shrinker.is_a_close_call() {
            let later = plan.tests::<G>().skip(number);
            shrinker.seek_margin(later.take(LATER_INPUTS).map(|test| test.batch))?;
        }
        // A time-out that comes by chance would make each step a costly guess.
        if may_be_stray && shrinker.repeat()? == [false] {
            caveats.push(Caveat::Erratic);
            return Ok(());
        }
        descend::<G>(&mut shrinker, plan.seed)?;
        settle(&mut shrinker, caveats)
    };
    let result = work();
    findings.shrinking_runs = shrinker.finish();
    result?;

    // The judge's build has not seen a shrunk input of the checked build. Its verdict would lead.
    if let [_, .., best] = &failures[..]
        && !best.is_the_judges()
        && let Some(judges) = Failure::of(referee.run(best.run.trial.in_build(Build::Judge))?)
    {
        referee.confirm(judges, false, failures)?;
    }
    Ok(())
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
    caveats.extend(shrinker.is_done().then_some(Caveat::OutOfBudget));
    let mut repeats = shrinker.repeat()?;
    while !repeats.contains(&true) && shrinker.step_back() {
        if !caveats.contains(&Caveat::FellBack) {
            caveats.push(Caveat::FellBack);
        }
        repeats = shrinker.repeat()?;
    }
    caveats.extend(repeats.contains(&false).then_some(Caveat::Erratic));
    Ok(())
}
