//! A runner that launches nothing and waits for nothing: a function says what each run would do.

use std::cell::Cell;
use std::collections::VecDeque;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::cases::Solved;
use crate::game::{Limits, Size};
use crate::judge::interrupt::Interrupted;
use crate::judge::{Build, Comparison, Exit, Run, Runner, Trial, Verdict};

pub struct Launch {
    /// The numbers of each case. Those past a word read as the largest word.
    pub cases: Vec<Vec<u64>>,
    pub build: Build,
    /// Counts from 1.
    pub ordinal: usize,
    /// How often this input has been run before.
    pub repeats: usize,
    pub in_parallel: bool,
}

/// What a program would do if nobody stopped it. Times are in seconds.
#[derive(Clone, Copy)]
pub enum Act {
    Compute(f64),
    Sleep(f64),
    Touch { mebibytes: u64 },
    ErrIn { case: usize },
    Crash,
    Overflow,
    PressCtrlC,
}

pub const PASS: Act = Act::Compute(0.0);
pub const ERR: Act = Act::ErrIn { case: 0 };
pub const HANG: Act = Act::Compute(f64::INFINITY);

pub struct Fake<'a> {
    pub program: &'a dyn Fn(&Launch) -> Act,
    pub limits: Limits,
    /// What every run takes before it does anything.
    pub start_up: Duration,
    pub clock: &'a Cell<Duration>,
    /// When each job is next free.
    pub jobs: Vec<Duration>,
    /// Each trial, when it was queued, and whether another was there.
    pub queue: VecDeque<(Trial, Duration, bool)>,
    /// Every input so far.
    pub inputs: Vec<Vec<u8>>,
    pub compare: fn(&Solved, &[u8]) -> Result<Comparison>,
}

impl Fake<'_> {
    fn act(&self, act: Act, trial: &Trial) -> Result<Run> {
        let (allowance, mut run) = (trial.allowance(self.limits), Run::default());
        let until = |seconds: f64, stop| Duration::from_secs_f64(seconds.min(1e6)).min(stop);
        match act {
            Act::Compute(seconds) => run.usage.cpu = until(seconds, allowance.limits.time),
            Act::Sleep(seconds) => run.usage.asleep = until(seconds, allowance.idle),
            Act::Touch { mebibytes } => run.usage.memory = Size::mebibytes(mebibytes),
            Act::ErrIn { case } => {
                let mut answers: Vec<_> = trial.test.output.split(|&byte| byte == b'\n').collect();
                answers[case] = b"-1";
                run.comparison = (self.compare)(&trial.test, &answers.join(&b'\n'))?;
                run.verdict = Some(Verdict::WrongAnswer);
            }
            Act::Crash => run.verdict = Some(Verdict::RuntimeError(Exit(1))),
            Act::Overflow => {
                run.finding.kind = Some("signed integer overflow".into());
                run.verdict = Some(Verdict::UndefinedBehaviour);
            }
            Act::PressCtrlC => bail!(Interrupted),
        }
        run.usage.cpu += self.start_up;
        run.usage.wall = run.usage.cpu + run.usage.asleep;
        let idleness = (run.usage.asleep >= allowance.idle).then_some(Verdict::Idle);
        run.verdict = run
            .usage
            .excess(trial.limits(self.limits))
            .or(idleness)
            .or(run.verdict);
        Ok(run)
    }
}

impl Runner for Fake<'_> {
    fn start(&mut self, trial: Trial) {
        let in_parallel = !self.queue.is_empty();
        self.queue.push_back((trial, self.clock.get(), in_parallel));
    }

    fn finish(&mut self) -> Result<Run> {
        let (trial, queued, in_parallel) = self.queue.pop_front().unwrap();
        let (input, cases) = (&trial.test.input, trial.test.batch.cases.iter());
        let word = |number| u64::try_from(number).unwrap_or(u64::MAX);
        let act = (self.program)(&Launch {
            cases: cases
                .map(|case| case.0.iter().map(word).collect())
                .collect(),
            build: trial.build,
            ordinal: self.inputs.len() + 1,
            repeats: self.inputs.iter().filter(|seen| *seen == input).count(),
            in_parallel,
        });
        self.inputs.push(input.clone());
        let run = self.act(act, &trial)?;
        let free = self.jobs.iter_mut().min().unwrap();
        *free = queued.max(*free) + run.usage.wall;
        self.clock.set(self.clock.get().max(*free));
        Ok(run)
    }

    fn drain(&mut self) {
        let now = self.clock.get();
        while !self.queue.is_empty() && self.jobs.iter().any(|&free| free <= now) {
            self.finish().unwrap();
        }
        self.cancel();
    }

    fn cancel(&mut self) {
        self.queue.clear();
        self.jobs.fill(self.clock.get());
    }
}
