//! How far the testing has got on one channel.

use super::failure::Failure;
use super::shortlist::Shortlist;
use crate::judge::Channel;

/// The first inputs are tiny, so a program may pass this many without reading them.
pub const LUCKY_PASSES: usize = 3;

#[derive(Default)]
pub struct Attempt {
    pub channel: Channel,
    /// How many inputs the judge's build passed before any failure.
    pub passed: usize,
    /// The failure that was found, and then each better one that shrinking made of it.
    pub failures: Vec<Failure>,
    /// The inputs that the checked build should get.
    pub(super) shortlist: Shortlist,
}

impl Attempt {
    pub fn on(channel: Channel) -> Self {
        Self {
            channel,
            ..Self::default()
        }
    }

    /// False as long as no input has passed or failed.
    pub fn has_begun(&self) -> bool {
        self.passed > 0 || !self.failures.is_empty()
    }
}
