//! Asks a runner for verdicts, and decides which of them to believe.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::progress::Progress;
use crate::cases::Solved;
use crate::game::Limits;
use crate::judge::{Build, Finding, Run, Runner, Trial, Usage, Verdict};

/// How often a failure that is quick to run is run again, to see whether it repeats.
pub const REPLAYS: usize = 5;
/// Enough trials wait for each job that one long run leaves no other job idle.
const QUEUED_PER_JOB: usize = 8;
/// How many of the tasks after a time-out are handed over with it.
const LATER_KEPT: usize = 4;

/// A test to run, and what the caller knows it by.
pub struct Task<T> {
    pub label: T,
    pub test: Solved,
    /// Whether the checked build runs it too, if there is one.
    pub is_checked: bool,
}

pub struct Failure {
    pub trial: Trial,
    pub verdict: Verdict,
    pub run: Run,
    /// What the checked build found on the input that the plain build failed.
    pub finding: Option<Finding>,
}

impl Failure {
    fn of(trial: &Trial, run: &Run) -> Option<Self> {
        Some(Self {
            verdict: trial.fault(run)?.clone(),
            trial: trial.clone(),
            run: run.clone(),
            finding: None,
        })
    }
}

pub struct Caught<T> {
    pub label: T,
    pub failure: Failure,
    /// After a time-out, the next few tasks.
    pub later: Vec<T>,
}

/// What the runs have shown, apart from a failure.
#[derive(Default)]
pub struct Record {
    /// The tasks that were tried.
    pub runs: usize,
    /// The launches made to confirm, shrink and replay.
    pub reruns: usize,
    /// The most that any run used and passed.
    pub peak: Usage,
    /// The quickest run that passed: about what the program takes to start.
    pub start_up: Option<Duration>,
    pub unrepeated_time_outs: usize,
    /// The verdict that came only beside other runs, and so ended them.
    pub in_company: Option<Verdict>,
    pub clean_checks: usize,
    /// How each of the other checked runs ended. They show nothing either way.
    pub spoilt_checks: Vec<Verdict>,
}

pub struct Tester<'a> {
    runner: &'a mut dyn Runner,
    pub limits: Limits,
    jobs: usize,
    /// Whether there is a checked build that is worth running.
    pub is_checking: bool,
    pub progress: Progress,
    pub record: Record,
}

impl<'a> Tester<'a> {
    pub fn new(runner: &'a mut dyn Runner, limits: Limits, jobs: usize) -> Self {
        Self {
            runner,
            limits,
            jobs,
            is_checking: false,
            progress: Progress::default(),
            record: Record::default(),
        }
    }

    /// Runs the tasks side by side, but takes their verdicts in order, so that the result is the
    /// same for any number of jobs.
    pub fn first_failure<T: Clone>(
        &mut self,
        tasks: impl Iterator<Item = Result<Task<T>>>,
        total: usize,
        mut passed: impl FnMut(&T),
    ) -> Result<Option<Caught<T>>> {
        let mut tasks = tasks.fuse();
        let mut waiting = VecDeque::<(Rc<T>, Trial)>::new();
        let mut running = VecDeque::new();
        loop {
            // A task is made ahead of its turn, while the ones before it run.
            if waiting.is_empty()
                && let Some(task) = tasks.next()
            {
                waiting.extend(trials(task?));
            }
            let room = self.room();
            if running.len() < room
                && let Some((label, trial)) = waiting.pop_front()
            {
                if trial.build == Build::Judge || self.is_checking {
                    self.runner.start(trial.clone());
                    running.push_back((label, trial));
                }
                continue;
            }
            let Some((label, trial)) = running.pop_front() else {
                return Ok(None);
            };
            self.progress.show("testing", self.record.runs, total);
            let run = self.runner.finish()?;
            let is_plain = trial.build == Build::Judge;
            self.record.runs += usize::from(is_plain);

            if let Some(suspect) = self.note(&trial, &run) {
                self.runner.drain();
                running.append(&mut waiting);
                waiting = std::mem::take(&mut running);
                if let Some(failure) = self.confirm(suspect, room > 1)? {
                    waiting.retain(|(_, trial)| trial.build == Build::Judge);
                    let waiting = waiting.iter().map(|(label, _)| T::clone(label));
                    let later = waiting.chain(tasks.flatten().map(|task| task.label));
                    let wanted = if failure.verdict.is_time_out() {
                        LATER_KEPT
                    } else {
                        0
                    };
                    return Ok(Some(Caught {
                        label: T::clone(&label),
                        later: later.take(wanted).collect(),
                        failure,
                    }));
                }
            }
            if is_plain {
                passed(&label);
            }
        }
    }

    /// How many trials may be under way. The first is alone, to warm the caches for the rest.
    fn room(&self) -> usize {
        if self.jobs == 1 || self.record.runs == 0 || self.record.in_company.is_some() {
            1
        } else {
            QUEUED_PER_JOB * self.jobs
        }
    }

    /// A time-out counts only if it repeats, and any failure only if it comes with nothing else
    /// running.
    fn confirm(&mut self, suspect: Failure, had_company: bool) -> Result<Option<Failure>> {
        let is_time_out = suspect.verdict.is_time_out();
        if !is_time_out && !had_company {
            return Ok(Some(suspect));
        }
        for _ in 0..if is_time_out { 1 } else { REPLAYS } {
            match self.rerun(&suspect.trial)?.0 {
                Some(again) if is_time_out => return Ok(Some(again)),
                Some(again) => return self.confirm(again, false),
                None => {}
            }
        }
        self.record.unrepeated_time_outs += usize::from(is_time_out);
        // One stray time-out says little about the company.
        if had_company && (!is_time_out || self.record.unrepeated_time_outs > 1) {
            self.record.in_company = Some(suspect.verdict);
        }
        Ok(None)
    }

    /// Runs one trial, with nothing else running.
    pub fn rerun(&mut self, trial: &Trial) -> Result<(Option<Failure>, Usage)> {
        let run = self.runner.run(trial)?;
        self.record.reruns += 1;
        let failure = match trial.build {
            Build::Judge => self.note(trial, &run),
            Build::Checked => Failure::of(trial, &run),
        };
        Ok((failure, run.usage))
    }

    /// Asks the checked build for the cause of a crash or a wrong output.
    pub fn diagnose(&mut self, failure: &mut Failure) -> Result<()> {
        use Verdict::{RuntimeError, UndefinedBehaviour, WrongAnswer, WrongFormat};
        if self.is_checking
            && matches!(failure.verdict, WrongAnswer | WrongFormat | RuntimeError(_))
        {
            let trial = Trial::new(Arc::clone(&failure.trial.test), Build::Checked);
            if let Some(UndefinedBehaviour(finding)) = self.runner.run(&trial)?.verdict {
                failure.finding = Some(finding);
            }
        }
        Ok(())
    }

    fn note(&mut self, trial: &Trial, run: &Run) -> Option<Failure> {
        let (record, failure) = (&mut self.record, Failure::of(trial, run));
        match (trial.build, &run.verdict) {
            _ if failure.is_some() => {}
            (Build::Judge, _) => {
                record.peak = record.peak.max(run.usage);
                record.start_up =
                    Some(run.usage.wall.min(record.start_up.unwrap_or(Duration::MAX)));
            }
            (Build::Checked, None) => record.clean_checks += 1,
            (Build::Checked, Some(verdict)) => {
                // Each would cost as long again, and show as little.
                self.is_checking &= !verdict.is_time_out();
                record.spoilt_checks.push(verdict.clone());
            }
        }
        failure
    }
}

fn trials<T>(task: Task<T>) -> impl Iterator<Item = (Rc<T>, Trial)> {
    let (label, test) = (Rc::new(task.label), Arc::new(task.test));
    let builds = [
        Some(Build::Judge),
        task.is_checked.then_some(Build::Checked),
    ];
    let trial = move |build| (Rc::clone(&label), Trial::new(Arc::clone(&test), build));
    builds.into_iter().flatten().map(trial)
}
