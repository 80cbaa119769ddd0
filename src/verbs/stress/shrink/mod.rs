//! Shrinks a failure within a budget, and makes sure that the result fails again.
//!
//! The `passes` propose smaller inputs, and the [`Shrinker`] tries them. It keeps those that fail
//! on a `Trail`, asks its `Timing` what a time-out is worth, and stops when its `Budget` says so.

mod budget;
mod lower;
mod passes;
mod shrinker;
mod timing;
mod trail;

use anyhow::Result;
use derive_more::Display;

use self::shrinker::Shrinker;
use super::plan::Plan;
use super::progress::Progress;
use super::tester::{Failure, Referee};
use crate::cases::{Catalogue, Random};
use crate::judge::interrupt::Interrupted;

/// How many of the inputs after a close call are tried, in search of a clear failure.
const LATER_INPUTS: usize = 4;

pub struct Shrunk {
    pub failure: Failure,
    /// The runs that it took, or None if no smaller input failed.
    pub runs: Option<usize>,
    pub caveats: Vec<Caveat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Display)]
pub enum Caveat {
    #[display("Shrinking stopped early to save time, so a smaller input may fail too.")]
    OutOfBudget,
    #[display("Shrinking was interrupted, so a smaller input may fail too.")]
    Interrupted,
    #[display("A smaller input failed too, but did not fail again.")]
    FellBack,
    #[display("This input passed on replay: the program is not deterministic, or near a limit.")]
    Erratic,
}

/// `first` failed on input `number` of the plan.
pub fn shrink<G: Catalogue>(
    referee: &mut Referee,
    (number, first): &(usize, Failure),
    plan: &Plan,
    progress: Progress,
) -> Result<Shrunk> {
    let (mut shrinker, mut caveats) = (Shrinker::new::<G>(referee, first, progress), Vec::new());
    match descend::<G>(&mut shrinker, *number, plan)
        .and_then(|()| settle(&mut shrinker, &mut caveats))
    {
        Err(error) if error.is::<Interrupted>() => caveats.push(Caveat::Interrupted),
        result => result?,
    }
    let (failure, runs) = shrinker.finish();
    let runs = (failure.batch().size() < first.batch().size()).then_some(runs);
    Ok(Shrunk {
        failure,
        runs,
        caveats,
    })
}

/// `timing.rs` tells why this may go twice, and why the fine steps may be taken back.
fn descend<G: Catalogue>(shrinker: &mut Shrinker, number: usize, plan: &Plan) -> Result<()> {
    if shrinker.is_a_close_call() {
        let later = plan.tests::<G>().0.skip(number).take(LATER_INPUTS);
        shrinker.seek_margin(later.map(|test| test.batch))?;
    }
    let mut random = Random::new(plan.seed);
    let mut descend = |shrinker: &mut Shrinker| {
        passes::coarsely(shrinker)?;
        shrinker.unless_at_the_edge(|shrinker| passes::finely::<G>(shrinker, &mut random))
    };
    if !shrinker.under_a_short_limit(&mut descend)? {
        descend(shrinker)?;
    }
    Ok(())
}

fn settle(shrinker: &mut Shrinker, caveats: &mut Vec<Caveat>) -> Result<()> {
    caveats.extend(shrinker.is_done().then_some(Caveat::OutOfBudget));
    let mut replays = shrinker.replay()?;
    while !replays.contains(&true) && shrinker.step_back() {
        caveats.push(Caveat::FellBack);
        replays = shrinker.replay()?;
    }
    caveats.extend(replays.contains(&false).then_some(Caveat::Erratic));
    caveats.dedup();
    shrinker.diagnose()
}
