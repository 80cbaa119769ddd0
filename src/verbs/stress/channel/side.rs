//! All that is known of a program on one channel.

use std::mem;
use std::time::Duration;

use anyhow::Result;

use super::signs::Signs;
use crate::cases::Catalogue;
use crate::judge::Channel;
use crate::verbs::stress::inputs::Inputs;
use crate::verbs::stress::tester::{Attempt, Record, Tester};

pub struct Side {
    pub attempt: Attempt,
    /// Each channel has its own, so that its runs can't spoil the other's.
    pub record: Record,
    /// None until the program has failed on both channels, and they have been compared.
    pub signs: Option<Signs>,
}

impl Side {
    pub fn on(channel: Channel) -> Self {
        Self {
            attempt: Attempt::on(channel),
            record: Record::default(),
            signs: None,
        }
    }

    /// Lends the record to the referee while the search goes on.
    pub fn search<G: Catalogue>(
        &mut self,
        tester: &mut Tester,
        inputs: &mut Inputs,
        patience: Option<Duration>,
    ) -> Result<()> {
        tester.referee.record = mem::take(&mut self.record);
        let result = tester.search::<G>(inputs, &mut self.attempt, patience);
        self.record = mem::take(&mut tester.referee.record);
        result
    }

    pub fn may_be_used(&self) -> bool {
        self.attempt.is_proven || self.signs.is_none_or(|signs| signs.is_possible)
    }
}
