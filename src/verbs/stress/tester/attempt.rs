//! How far the testing has got on one channel.

use super::failure::Failure;
use super::shortlist::Shortlist;
use crate::judge::{Channel, Run, Verdict};
use crate::verbs::stress::score::Scoring;

#[derive(Default)]
pub struct Attempt {
    pub channel: Channel,
    /// How many inputs the judge's build passed before any failure.
    pub passed: usize,
    /// The failure that was found, and then each better one that shrinking made of it.
    pub failures: Vec<Failure>,
    /// The tests of a folder that were counted after that failure.
    pub rest: Tally,
    /// Whether it has passed an input that luck does not explain, and so surely uses this channel.
    pub is_proven: bool,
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

    /// Whether it has failed with no sign that the program got its input.
    pub fn has_failed_blindly(&self) -> bool {
        let is_blind = |failure: &Failure| !failure.run.has_read_stdin;
        self.passed == 0 && self.failures.first().is_some_and(is_blind)
    }

    /// Whether any answer has reached the judge. Even a stray number may pass some other input.
    pub fn has_answered(&self) -> bool {
        let is_an_answer = |failure: &Failure| {
            failure.verdict() == Verdict::WrongAnswer && !failure.run.is_silent()
        };
        self.is_proven || self.all_passed() > 0 || self.judges_first().is_some_and(is_an_answer)
    }

    /// The points that it has earned up to its first failure.
    pub fn points(&self, scoring: &Scoring) -> u32 {
        let failed = self.judges_first().map(Failure::batch);
        scoring.points(failed.as_slice())
    }

    /// How many tests have passed, before the failure and after it.
    pub fn all_passed(&self) -> usize {
        self.passed + self.rest.passed
    }

    /// Whether it has passed nothing, made no file, and only failed as on another channel.
    pub fn only_repeats(&self, elsewhere: &Failure) -> bool {
        let has_passed_any = self.is_proven || self.all_passed() > 0;
        let is_alike = |run: &Run| !run.output.is_in_a_file() && run.acts_like(&elsewhere.run);
        !has_passed_any && self.failures.iter().all(|failure| is_alike(&failure.run))
    }
}
