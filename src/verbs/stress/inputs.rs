//! Where the inputs of a call come from.

use std::time::Duration;

use anyhow::Result;

use super::options::Options;
use super::replay::Replay;
use super::score::Scoring;
use super::search::Search;
use crate::cases::{Catalogue, Kind, Solved};

pub enum Inputs {
    Search(Box<Search>),
    Replay(Replay),
}

impl Inputs {
    pub fn new<G: Catalogue>(options: &Options) -> Result<Self> {
        Ok(match &options.replay {
            Some(path) => Self::Replay(Replay::load::<G>(path)?),
            None => Self::Search(Search::new::<G>(options).into()),
        })
    }

    /// `spent` is how long the testing has taken. Once it gives None, it always does.
    pub fn next<G: Catalogue>(&mut self, spent: Duration) -> Result<Option<(Kind, Solved)>> {
        match self {
            Self::Search(search) => {
                let Some(test) = search.next(spent) else {
                    return Ok(None);
                };
                Ok(Some((test.kind, Solved::new::<G>(test.batch)?)))
            }
            Self::Replay(replay) => Ok(replay.tests.next().map(|test| (Kind::Given, test))),
        }
    }

    /// How many inputs there will be in all, as far as can be told.
    pub fn foreseen(&self, passed: usize, spent: Duration) -> usize {
        match self {
            Self::Search(search) => search.foreseen(passed, spent),
            Self::Replay(replay) => replay.files.len(),
        }
    }

    pub fn scoring(&self) -> &Scoring {
        match self {
            Self::Search(search) => &search.scoring,
            Self::Replay(replay) => &replay.scoring,
        }
    }
}
