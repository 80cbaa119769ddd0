//! The way back to a trial, for when it must run again.

use anyhow::Result;

use crate::cases::{Kind, StoredTest};
use crate::game::Game;
use crate::judge::{Channel, Trial};

pub enum Bookmark {
    Held(Trial),
    /// A folder may be of any size, so its tests are read again.
    Stored {
        test: StoredTest,
        number: usize,
        channel: Channel,
    },
}

impl Bookmark {
    pub fn open<G: Game>(&self) -> Result<Trial> {
        match self {
            Self::Held(trial) => Ok(trial.clone()),
            Self::Stored {
                test,
                number,
                channel,
            } => {
                let test = test.read::<G>()?.into();
                Ok(Trial::new(test, *number, Kind::Given, channel.clone()))
            }
        }
    }
}
