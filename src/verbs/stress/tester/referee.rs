//! Decides which failures count. It runs one trial at a time, with nothing else running.

use std::time::Duration;

use anyhow::Result;

use super::failure::Failure;
use super::record::Record;
use crate::game::Limits;
use crate::judge::{Build, BuildLog, Run, Runner, Trial, Verdict};

/// How often a failure is repeated at most.
const MOST_REPEATS: u32 = 5;
/// A slow run is repeated only as often as fits in this time, but at least once.
const TIME_FOR_REPEATS: Duration = Duration::from_secs(3);

pub fn repeats_for(failure: &Failure) -> u32 {
    if failure.verdict().is_time_out() {
        return 1;
    }
    let fitting = TIME_FOR_REPEATS.div_duration_f64(failure.run.usage.own_time());
    (fitting as u32).clamp(1, MOST_REPEATS)
}

pub struct Setup {
    pub limits: Limits,
    pub jobs: usize,
    /// None for a command.
    pub build_log: Option<BuildLog>,
    pub time_to_prepare: Duration,
}

impl Setup {
    /// A source runs in scratch folders, so its runs share nothing. A command's may share files.
    pub fn is_source(&self) -> bool {
        self.build_log.is_some()
    }

    pub fn has_checked_build(&self) -> bool {
        (self.build_log.as_ref()).is_some_and(|log| log.checked_command.is_some())
    }
}

pub struct Referee<'a> {
    pub runner: &'a mut dyn Runner,
    pub setup: &'a Setup,
    pub record: Record,
}

impl<'a> Referee<'a> {
    pub fn new(runner: &'a mut dyn Runner, setup: &'a Setup) -> Self {
        Self {
            runner,
            setup,
            record: Record::default(),
        }
    }

    pub fn run(&mut self, trial: Trial) -> Result<Run> {
        assert_eq!(self.runner.unfinished(), 0, "nothing else may be running");
        self.runner.start(trial);
        self.runner.finish().inspect(|run| self.record.add(run))
    }

    /// Adds a failure to the list, unless a repeat excuses it. It is on the list during the
    /// repeats, so that Ctrl-C can't lose it.
    pub fn confirm(
        &mut self,
        seen: Failure,
        in_parallel: bool,
        list: &mut Vec<Failure>,
    ) -> Result<()> {
        list.push(seen.clone());
        let counted = self.examine(seen, in_parallel)?;
        list.pop();
        list.extend(counted);
        Ok(())
    }

    /// What was seen counts at once, unless the sanitizers, the machine or the other runs could be
    /// its cause.
    fn examine(&mut self, seen: Failure, in_parallel: bool) -> Result<Option<Failure>> {
        match (seen.run.trial.build, seen.run.verdict) {
            (Build::Checked, Some(Verdict::RuntimeError(_))) => self.examine_crash(seen),
            _ if seen.verdict().is_time_out() => self.examine_time_out(seen, in_parallel),
            _ if in_parallel && !self.setup.is_source() => self.examine_alone(seen),
            _ => Ok(Some(seen)),
        }
    }

    /// A crash with no report may be the sanitizer's own, so it has to come every time.
    fn examine_crash(&mut self, seen: Failure) -> Result<Option<Failure>> {
        for _ in 0..repeats_for(&seen) {
            let run = self.run(seen.repeat())?;
            if !matches!(run.verdict, Some(Verdict::RuntimeError(_))) {
                return Ok(Failure::of(run));
            }
        }
        Ok(Some(seen))
    }

    /// A busy machine may explain the first time-out, and our own jobs may explain the second. The
    /// jobs then stop, so nothing explains a third.
    fn examine_time_out(&mut self, seen: Failure, in_parallel: bool) -> Result<Option<Failure>> {
        if !self.record.stray_time_outs.is_empty() && !in_parallel {
            return Ok(Some(seen));
        }
        let repeated = Failure::of(self.run(seen.repeat())?);
        if repeated.is_none() {
            self.record.stray_time_outs.push(seen.run.usage.wall);
        }
        Ok(repeated.map(Failure::repeated))
    }

    /// The runs of a command may share files, and so spoil each other.
    fn examine_alone(&mut self, seen: Failure) -> Result<Option<Failure>> {
        for _ in 0..repeats_for(&seen) {
            if let Some(alone) = Failure::of(self.run(seen.repeat())?) {
                return self.examine(alone, false);
            }
        }
        self.record.only_in_parallel = Some(seen);
        Ok(None)
    }
}
