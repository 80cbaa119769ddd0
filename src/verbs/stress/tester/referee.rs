//! Runs trials, and decides which failures count. While it repeats one, nothing else runs.

use std::time::Duration;

use anyhow::Result;

use super::failure::Failure;
use super::record::Record;
use super::schedule::Schedule;
use super::setup::Setup;
use crate::judge::{Run, Runner, Trial};

/// How often a failure is repeated at most.
const MOST_REPEATS: u32 = 5;
/// A slow run is repeated only as often as fits in this time, but at least once.
const TIME_FOR_REPEATS: Duration = Duration::from_secs(3);

pub fn repeats_for(failure: &Failure) -> u32 {
    if failure.run.has_timed_out() {
        return 1;
    }
    let fitting = TIME_FOR_REPEATS.div_duration_f64(failure.run.usage.own_time());
    (fitting as u32).clamp(1, MOST_REPEATS)
}

/// Whether other runs were under way beside one that failed, and so may be the cause.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    Alone,
    InParallel,
}

impl Company {
    fn among(jobs: usize) -> Self {
        if jobs > 1 {
            Self::InParallel
        } else {
            Self::Alone
        }
    }
}

pub struct Referee<'a> {
    pub runner: &'a mut dyn Runner,
    pub setup: &'a Setup,
    pub record: Record,
    schedule: Schedule,
}

impl<'a> Referee<'a> {
    pub fn new(runner: &'a mut dyn Runner, setup: &'a Setup) -> Self {
        Self {
            runner,
            setup,
            record: Record::default(),
            schedule: Schedule::default(),
        }
    }

    /// A time-out that is expected gets no repeat, so no other job may be its cause.
    pub fn allowed_jobs(&self) -> usize {
        if self.record.allows_parallel() && !self.record.expects_time_outs {
            self.setup.jobs
        } else {
            1
        }
    }

    /// Has [`Self::next`] run this trial before it asks for more.
    pub fn queue(&mut self, trial: Trial) {
        self.schedule.push(trial);
    }

    /// Keeps the jobs busy with the trials of `more`, and returns their runs in order. If a run's
    /// failure counts, it is added to the list.
    pub fn next(
        &mut self,
        jobs: usize,
        more: impl FnMut() -> Result<Option<Trial>>,
        list: &mut Vec<Failure>,
    ) -> Result<Option<Run>> {
        let Some(run) = self.schedule.next(self.runner, jobs, more)? else {
            return Ok(None);
        };
        self.record.add(&run);
        if !run.was_cut_off(self.setup.limits)
            && let Some(seen) = Failure::of(run.clone())
        {
            self.confirm(seen, Company::among(jobs), list)?;
        }
        Ok(Some(run))
    }

    /// Forgets the trials whose runs [`Self::next`] has not returned.
    pub fn drop_the_rest(&mut self) {
        self.pause();
        self.schedule = Schedule::default();
    }

    fn pause(&mut self) {
        // A command that is killed might leave a lock behind, and so fail its next run.
        let may_kill = self.setup.is_source();
        self.schedule.pause(self.runner, may_kill);
    }

    pub fn run(&mut self, trial: Trial) -> Result<Run> {
        let run = self.run_aside(trial)?;
        self.record.add(&run);
        Ok(run)
    }

    /// For a run that is no part of the judging, and so stays out of the record.
    pub fn run_aside(&mut self, trial: Trial) -> Result<Run> {
        self.pause();
        self.runner.start(trial);
        self.runner.finish()
    }

    /// Adds a failure to the list, unless a repeat excuses it. It is on the list during the
    /// repeats, so that Ctrl-C can't lose it.
    pub fn confirm(
        &mut self,
        seen: Failure,
        company: Company,
        list: &mut Vec<Failure>,
    ) -> Result<()> {
        // Another job may have filled the disk, and have freed it again since.
        if company == Company::InParallel
            && let Err(no_room) = self.runner.ensure_room_for_all_jobs()
        {
            let alone = Failure::of(self.run(seen.repeat())?).ok_or(no_room)?;
            return self.confirm(alone, Company::Alone, list);
        }
        list.push(seen.clone());
        let counted = self.examine(seen, company)?;
        list.pop();
        if let Some(failure) = counted {
            self.record.expects_time_outs |= failure.run.has_timed_out();
            list.push(failure);
        }
        Ok(())
    }

    /// What was seen counts at once, unless the sanitizers, the machine or the other runs could be
    /// its cause.
    fn examine(&mut self, seen: Failure, company: Company) -> Result<Option<Failure>> {
        if !seen.is_the_judges() && seen.run.is_a_runtime_error() {
            self.examine_crash(seen)
        } else if seen.run.has_timed_out() {
            self.examine_time_out(seen, company)
        } else if company == Company::InParallel && !self.setup.is_source() {
            self.examine_alone(seen)
        } else {
            Ok(Some(seen))
        }
    }

    /// A crash with no report may be the sanitizer's own, so it has to come every time.
    fn examine_crash(&mut self, seen: Failure) -> Result<Option<Failure>> {
        for _ in 0..repeats_for(&seen) {
            let run = self.run(seen.repeat())?;
            if !run.is_a_runtime_error() {
                return Ok(Failure::of(run));
            }
        }
        Ok(Some(seen))
    }

    /// A busy machine may explain the first time-out, and our own jobs may explain the second. The
    /// jobs then stop, so nothing explains a third.
    fn examine_time_out(&mut self, seen: Failure, company: Company) -> Result<Option<Failure>> {
        let is_the_first = self.record.stray_time_outs.is_empty() && !self.record.expects_time_outs;
        if !is_the_first && company == Company::Alone {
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
                return self.examine(alone, Company::Alone);
            }
        }
        self.record.only_in_parallel = Some(seen);
        Ok(None)
    }
}
