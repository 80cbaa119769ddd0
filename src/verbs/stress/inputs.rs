//! Where the inputs of a call come from.

use std::time::Duration;

use anyhow::Result;

use super::bookmark::Bookmark;
use super::options::Options;
use super::replay::Replay;
use super::score::Scoring;
use super::search::Search;
use crate::cases::Catalogue;
use crate::judge::{Channel, Trial};

pub enum Inputs {
    Search(Box<Search>),
    Replay(Replay),
}

impl Inputs {
    pub fn new<G: Catalogue>(options: &Options) -> Result<Self> {
        Ok(match &options.replay {
            Some(path) => Self::Replay(Replay::load::<G>(path)?),
            None => Self::Search(Search::new::<G>(options.plan(), options.runs).into()),
        })
    }

    /// Goes back to the first input.
    pub fn rewind<G: Catalogue>(&mut self) {
        match self {
            Self::Search(search) => search.rewind::<G>(),
            Self::Replay(replay) => replay.given = 0,
        }
    }

    /// `spent` is how long the testing has taken. Once it gives None, it does so until a rewind.
    pub fn next<G: Catalogue>(
        &mut self,
        channel: &Channel,
        spent: Duration,
    ) -> Result<Option<Trial>> {
        match self {
            Self::Search(search) => search.next::<G>(channel, spent),
            Self::Replay(replay) => {
                replay.given += 1;
                replay.trial::<G>(replay.given, channel)
            }
        }
    }

    pub fn bookmark(&self, trial: &Trial) -> Bookmark {
        match self {
            Self::Search(_) => Bookmark::Held(trial.clone()),
            Self::Replay(replay) => replay.bookmark(trial.number, &trial.channel),
        }
    }

    /// How many inputs there will be in all, as far as can be told.
    pub fn foreseen(&self, passed: usize, spent: Duration) -> usize {
        match self {
            Self::Search(search) => search.foreseen(passed, spent),
            Self::Replay(replay) => replay.tests.len(),
        }
    }

    pub fn folder(&self) -> Option<&Replay> {
        match self {
            Self::Replay(replay) if replay.is_a_folder => Some(replay),
            _ => None,
        }
    }

    pub fn scoring(&self) -> &Scoring {
        match self {
            Self::Search(search) => &search.scoring,
            Self::Replay(replay) => &replay.scoring,
        }
    }
}
