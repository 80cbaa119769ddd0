//! Where the inputs of a call come from.

use anyhow::Result;

use super::options::Options;
use super::replay::Replay;
use super::score::Scoring;
use super::search::Search;
use super::tester::Tasks;
use crate::cases::{Catalogue, pairs};

pub enum Inputs {
    Search(Box<Search>),
    Replay(Replay),
}

impl Inputs {
    /// It comes before the build, so that a bad file or folder is refused at once.
    pub fn new<G: Catalogue>(options: &Options) -> Result<Self> {
        if let Some(path) = &options.replay {
            return Replay::load::<G>(path).map(Self::Replay);
        }
        options
            .save
            .as_deref()
            .map_or(Ok(()), pairs::ensure_writable)?;
        Ok(Self::Search(Search::new::<G>(options).into()))
    }

    pub fn tasks(&mut self) -> &mut dyn Tasks {
        match self {
            Self::Search(search) => &mut **search,
            Self::Replay(replay) => replay,
        }
    }

    pub fn scoring(&self) -> &Scoring {
        match self {
            Self::Search(search) => &search.scoring,
            Self::Replay(replay) => &replay.scoring,
        }
    }

    /// Tells an input by its number.
    pub fn name(&self, number: usize) -> String {
        match self {
            Self::Search(_) => format!("run {number}"),
            Self::Replay(replay) => replay.files[number - 1].display().to_string(),
        }
    }
}
