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
    /// The tests of a folder that were counted after that failure.
    pub rest: Tally,
    /// Whether a run that passed has read standard input.
    pub(super) has_read_stdin: bool,
    /// The inputs that the checked build should get.
    pub(super) shortlist: Shortlist,
}

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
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

    /// The failure that ended the search with the judge's build.
    pub fn judges_first(&self) -> Option<&Failure> {
        let first = self.failures.first();
        first.filter(|failure| failure.is_the_judges())
    }

    /// The failure of a program that has given no sign of reading its standard input. Not every
    /// system shows every way to read, so more passes than luck explains are a sign too.
    pub fn blind_failure(&self) -> Option<&Failure> {
        let failure = self.failures.first()?;
        let has_read = self.has_read_stdin || failure.run.has_read_stdin;
        (!has_read && self.passed <= LUCKY_PASSES).then_some(failure)
    }

    /// Whether this attempt has shown nothing but a failure that came on another channel too.
    pub fn only_repeats(&self, elsewhere: &Failure) -> bool {
        let has_passed_any = self.passed + self.rest.passed > 0;
        let is_alike = |failure: &Failure| failure.run.acts_like(&elsewhere.run);
        !has_passed_any && self.failures.iter().all(is_alike)
    }
}
