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
use super::progress::Progress;
use super::tester::{Failure, Referee};
use crate::cases::{Catalogue, Plan, Random};
use crate::judge::Finding;

/// How many of the inputs after a close call are tried, in search of a clear failure.
const LATER_INPUTS: usize = 4;

/// A failure, and what shrinking has made of it so far.
pub struct Shrunk {
    pub first: Failure,
    pub best: Failure,
    /// How many runs the shrinking took.
    pub runs: usize,
    pub caveats: Vec<Caveat>,
    /// What the checked build found on the best input, if the judge's build failed on that.
    pub cause: Option<Finding>,
}

impl Shrunk {
    pub fn new(first: Failure) -> Self {
        Self {
            best: first.clone(),
            first,
            runs: 0,
            caveats: Vec::new(),
            cause: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Display)]
pub enum Caveat {
    #[display("Shrinking stopped early to save time, so a smaller input may fail too.")]
    OutOfBudget,
    #[display("A smaller input failed too, but did not fail again.")]
    FellBack,
    #[display("This input passed on replay: the program is not deterministic, or near a limit.")]
    Erratic,
}

/// However it ends, `shrunk` has the best failure that was seen.
pub fn shrink<G: Catalogue>(
    referee: &mut Referee,
    shrunk: &mut Shrunk,
    plan: &Plan,
    progress: &mut Progress,
) -> Result<()> {
    let follows_strays = !referee.record().stray_time_outs.is_empty();
    let may_be_stray = follows_strays && shrunk.first.verdict().is_time_out();
    let mut shrinker = Shrinker::new::<G>(referee, &shrunk.first, progress);
    let mut work = || {
        if shrinker.is_a_close_call() {
            let later = plan.tests::<G>().skip(shrunk.first.run.trial.number);
            shrinker.seek_margin(later.take(LATER_INPUTS).map(|test| test.batch))?;
        }
        // A time-out that comes by chance would make each step a costly guess.
        if may_be_stray && shrinker.replay()? == [false] {
            shrunk.caveats.push(Caveat::Erratic);
            return Ok(());
        }
        descend::<G>(&mut shrinker, plan.seed)?;
        settle(&mut shrinker, &mut shrunk.caveats)
    };
    let result = work();
    (shrunk.best, shrunk.runs) = shrinker.finish();
    result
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

/// Goes back along the trail to the smallest input that fails again.
fn settle(shrinker: &mut Shrinker, caveats: &mut Vec<Caveat>) -> Result<()> {
    caveats.extend(shrinker.is_done().then_some(Caveat::OutOfBudget));
    let mut replays = shrinker.replay()?;
    while !replays.contains(&true) && shrinker.step_back() {
        if !caveats.contains(&Caveat::FellBack) {
            caveats.push(Caveat::FellBack);
        }
        replays = shrinker.replay()?;
    }
    caveats.extend(replays.contains(&false).then_some(Caveat::Erratic));
    Ok(())
}
