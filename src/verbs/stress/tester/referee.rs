//! Decides which failures count. It runs one trial at a time, with nothing else running.

use std::time::Duration;

use anyhow::Result;

use super::Setup;
use super::failure::{Evidence, Failure};
use super::record::Record;
use crate::judge::Verdict::{RuntimeError, UndefinedBehaviour};
use crate::judge::{Build, Finding, Run, Runner, Trial, Usage};

/// How often a failure is run again at most, to see whether it repeats.
const MOST_REPEATS: u32 = 5;
/// A slow run is repeated only as often as fits in this time, but at least once.
const TIME_FOR_REPEATS: Duration = Duration::from_secs(3);
/// Where the judge's build met a limit, the checked one may never end.
const TO_FIND_A_CAUSE: Duration = Duration::from_secs(1);

pub fn repeats_for(failure: &Failure) -> u32 {
    if failure.verdict().is_time_out() {
        return 1;
    }
    let fitting = TIME_FOR_REPEATS.div_duration_f64(failure.run.usage.own_time());
    (fitting as u32).clamp(1, MOST_REPEATS)
}

pub struct Referee<'a> {
    pub(super) runner: &'a mut dyn Runner,
    pub setup: &'a Setup,
    record: Record,
}

impl<'a> Referee<'a> {
    pub fn new(runner: &'a mut dyn Runner, setup: &'a Setup) -> Self {
        Self {
            runner,
            setup,
            record: Record::default(),
        }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn elapsed(&self) -> Duration {
        self.runner.elapsed()
    }

    pub fn try_tools(&mut self) -> Result<()> {
        self.runner.try_tools()
    }

    /// Adds a run to the record. Returns its failure, which is not yet confirmed.
    pub(super) fn note(&mut self, run: Run) -> Option<Failure> {
        self.record.add(&run);
        Failure::of(run)
    }

    /// Returns the failure that counts, if any. What was seen counts at once, unless the machine,
    /// the other runs or the sanitizers could be its cause.
    pub(super) fn confirm(&mut self, seen: Failure, in_parallel: bool) -> Result<Option<Failure>> {
        if seen.verdict() == UndefinedBehaviour {
            Ok(Some(seen))
        } else if seen.run.trial.build == Build::Checked {
            self.confirm_disagreement(seen)
        } else if seen.verdict().is_time_out() {
            self.confirm_time_out(seen, in_parallel)
        } else if in_parallel && !self.setup.is_source() {
            self.confirm_alone(seen)
        } else {
            Ok(Some(seen))
        }
    }

    /// A busy machine may explain the first time-out, and our own jobs may explain the second. The
    /// jobs then stop, so nothing explains a third.
    fn confirm_time_out(&mut self, seen: Failure, in_parallel: bool) -> Result<Option<Failure>> {
        if !self.record.stray_time_outs.is_empty() && !in_parallel {
            return Ok(Some(seen));
        }
        let again = self.try_out(seen.again())?.0;
        if again.is_none() {
            self.record.stray_time_outs.push(seen.run.usage.wall);
        }
        Ok(again.map(|again| again.with(Evidence::Repeated)))
    }

    /// The runs of a command may share files, and so spoil each other.
    fn confirm_alone(&mut self, seen: Failure) -> Result<Option<Failure>> {
        for _ in 0..repeats_for(&seen) {
            if let Some(again) = self.try_out(seen.again())?.0 {
                return self.confirm(again, false);
            }
        }
        self.record.only_in_parallel = Some(seen);
        Ok(None)
    }

    /// Without a sanitizer's report, the builds must disagree again and again.
    fn confirm_disagreement(&mut self, seen: Failure) -> Result<Option<Failure>> {
        let mut latest = None;
        for _ in 0..repeats_for(&seen) {
            latest = match self.try_out(seen.run.trial.in_build(Build::Checked))?.0 {
                Some(again) if again.evidence == Evidence::BuildsDisagree => Some(again),
                Some(other) => return self.confirm(other, false),
                // A stray crash may be the sanitizer's own.
                None if matches!(seen.verdict(), RuntimeError(_)) => return Ok(None),
                // A stray wrong answer is the program's, and could come from either build.
                None => return Ok(Some(seen)),
            };
        }
        Ok(latest)
    }

    /// If the checked build goes wrong with no report, the judge's build runs the input too. The
    /// result is then the failure of the judge's build, or else the disagreement of the two.
    pub fn try_out(&mut self, trial: Trial) -> Result<(Option<Failure>, Usage)> {
        let run = self.run(trial)?;
        let (usage, build) = (run.usage, run.trial.build);
        let failure = match self.note(run) {
            Some(checked) if build == Build::Checked && checked.verdict() != UndefinedBehaviour => {
                let judges = self.try_out(checked.run.trial.in_build(Build::Judge))?.0;
                if judges
                    .as_ref()
                    .is_some_and(|it| !it.verdict().is_time_out())
                {
                    self.record.failure_beside_a_check = judges.clone();
                }
                judges.or(Some(checked.with(Evidence::BuildsDisagree)))
            }
            failure => failure,
        };
        Ok((failure, usage))
    }

    /// Asks the checked build why the judge's build fails.
    pub fn find_cause(&mut self, failure: &Failure, may_hang: bool) -> Result<Option<Finding>> {
        if !self.setup.has_checked_build() || !failure.is_the_judges() {
            return Ok(None);
        }
        let mut trial = failure.run.trial.in_build(Build::Checked);
        trial.short_limit = (may_hang || failure.verdict().is_a_limit()).then_some(TO_FIND_A_CAUSE);
        let run = self.run(trial)?;
        Ok(match (failure.verdict(), run.verdict) {
            // Both builds may have met an `assert` of the program's own.
            (RuntimeError(_), Some(RuntimeError(_))) => None,
            (_, Some(UndefinedBehaviour | RuntimeError(_))) => Some(run.finding),
            _ => None,
        })
    }

    fn run(&mut self, trial: Trial) -> Result<Run> {
        assert_eq!(self.runner.unfinished(), 0, "nothing else may be running");
        self.runner.start(trial);
        self.runner.finish()
    }
}
