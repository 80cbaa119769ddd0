//! Shrinks a failure within a budget, and makes sure that the result fails again.
//!
//! Time-outs are the hard part. A program that hangs above some size should be led exactly to that
//! size, and without paying the time limit at each step. But the same steps would lead a program
//! that is only slow to the very edge of the limit, where it fails only now and then. So:
//!
//! 1. Candidates get a short limit, and the smallest that outlasts it is tried under the real one.
//! 2. If it passes, coarse steps are taken under the real limit, with a margin.
//! 3. So are fine steps. But a near miss shows that there is an edge, and takes them all back.

mod lower;
mod passes;
mod shrinker;

use anyhow::Result;

use self::shrinker::{Found, Shrinker};
use super::tester::{Caught, Tester};
use crate::cases::{Catalogue, Random, Test};
use crate::judge::interrupt::Interrupted;

pub struct Shrunk {
    pub found: Found,
    pub caveats: Vec<Caveat>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caveat {
    OutOfBudget,
    Interrupted,
    /// A smaller input failed too, but not again.
    FellBack,
    /// This input passed at least one replay.
    Erratic,
}

pub fn shrink<G: Catalogue>(
    tester: &mut Tester,
    caught: Caught<Test>,
    seed: u64,
) -> Result<Shrunk> {
    let mut shrinker = Shrinker::<G>::new(tester, caught.label.batch, caught.failure);
    let mut caveats = Vec::new();
    match descend(&mut shrinker, caught.later, seed)
        .and_then(|()| settle(&mut shrinker, &mut caveats))
    {
        Err(error) if error.is::<Interrupted>() => caveats.push(Caveat::Interrupted),
        result => result?,
    }
    let found = shrinker.into_best();
    Ok(Shrunk { found, caveats })
}

fn descend<G: Catalogue>(shrinker: &mut Shrinker<G>, later: Vec<Test>, seed: u64) -> Result<()> {
    // Not the search's own, which has run ahead by as much as the number of jobs allowed.
    let mut random = Random::new(seed);
    let mut finely = |shrinker: &mut Shrinker<G>| passes::finely(shrinker, &mut random);

    shrinker.seek_margin(later.into_iter().map(|test| test.batch))?;
    if !(shrinker.hastily(passes::coarsely)? && shrinker.hastily(&mut finely)?) {
        passes::coarsely(shrinker)?;
        shrinker.warily(finely)?;
    }
    Ok(())
}

fn settle<G: Catalogue>(shrinker: &mut Shrinker<G>, caveats: &mut Vec<Caveat>) -> Result<()> {
    caveats.extend(shrinker.is_out_of_budget().then_some(Caveat::OutOfBudget));
    let mut replays = shrinker.replay()?;
    while !replays.contains(&true) && shrinker.step_back() {
        if !caveats.contains(&Caveat::FellBack) {
            caveats.push(Caveat::FellBack);
        }
        replays = shrinker.replay()?;
    }
    caveats.extend(replays.contains(&false).then_some(Caveat::Erratic));
    shrinker.diagnose()
}
