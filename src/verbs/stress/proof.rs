//! The one rule for a clue: the program passes with one thing changed, and fails as it stands.
//!
//! The runs of one [`Prover`] share a small budget. A run that it cuts off shows nothing.

use std::time::Duration;

use anyhow::Result;

use super::tester::{Failure, Referee};
use crate::judge::{Run, Trial};

const TIME_FOR_CAUSES: Duration = Duration::from_secs(2);
/// How often a program must fail as it stands. One that fails by chance, with the change or
/// without, gets that far about once in a thousand tries at most.
const FAILURES_IN_A_ROW: usize = 5;
/// A program that works on garbage may pass by luck. It takes this many failures to outweigh that.
const FAILURES_AFTER_A_PASS: usize = 12;
const MOST_ROUNDS: usize = 40;

pub struct Prover {
    time_left: Duration,
}

enum Outcome {
    Passed,
    Failed,
    CutOff,
}

impl Prover {
    pub fn new() -> Self {
        Self {
            time_left: TIME_FOR_CAUSES,
        }
    }

    /// Whether the `changed` trial always passes while the `failure` keeps coming, in turns.
    pub fn proves(
        &mut self,
        referee: &mut Referee,
        failure: &Failure,
        changed: &Trial,
    ) -> Result<bool> {
        let mut failures = 0;
        let mut has_passed_as_it_stands = false;
        for _ in 0..MOST_ROUNDS {
            let as_it_stands =
                match self.outcome(referee, changed.clone(), self.time_for_a_guess())? {
                    Outcome::Passed => self.repeat(referee, failure)?,
                    Outcome::Failed => return Ok(false),
                    Outcome::CutOff => Outcome::CutOff,
                };
            match as_it_stands {
                Outcome::Failed => failures += 1,
                Outcome::Passed => has_passed_as_it_stands = true,
                // A slow program has time for few rounds. One is enough, if none speaks against it.
                Outcome::CutOff => return Ok(failures > 0 && !has_passed_as_it_stands),
            }
            let needed = if has_passed_as_it_stands {
                FAILURES_AFTER_A_PASS
            } else {
                FAILURES_IN_A_ROW
            };
            if failures == needed {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// There is no time for a time-out, so one that has come twice is taken as it is.
    fn repeat(&mut self, referee: &mut Referee, failure: &Failure) -> Result<Outcome> {
        if failure.is_a_repeated_time_out() {
            return Ok(Outcome::Failed);
        }
        self.outcome(referee, failure.repeat(), self.time_left)
    }

    /// Whether a `changed` trial passes once.
    pub fn passes(&mut self, referee: &mut Referee, changed: Trial) -> Result<bool> {
        let outcome = self.outcome(referee, changed, self.time_for_a_guess())?;
        Ok(matches!(outcome, Outcome::Passed))
    }

    /// A wrong guess may hang, and must leave time for the next.
    fn time_for_a_guess(&self) -> Duration {
        self.time_left / 2
    }

    /// Runs a trial in the time that is left. None if that is too little.
    pub fn run(&mut self, referee: &mut Referee, trial: Trial) -> Result<Option<Run>> {
        self.run_within(referee, trial, self.time_left)
    }

    fn outcome(&mut self, referee: &mut Referee, trial: Trial, time: Duration) -> Result<Outcome> {
        let Some(run) = self.run_within(referee, trial, time)? else {
            return Ok(Outcome::CutOff);
        };
        Ok(match run.verdict {
            None => Outcome::Passed,
            Some(_) => Outcome::Failed,
        })
    }

    fn run_within(
        &mut self,
        referee: &mut Referee,
        mut trial: Trial,
        time: Duration,
    ) -> Result<Option<Run>> {
        if time.is_zero() {
            return Ok(None);
        }
        trial.cut_off = Some(time);
        let run = referee.run_aside(trial)?;
        self.time_left = self.time_left.saturating_sub(run.usage.wall);
        if run.was_cut_off(referee.setup.limits) {
            return Ok(None);
        }
        Ok(Some(run))
    }
}
