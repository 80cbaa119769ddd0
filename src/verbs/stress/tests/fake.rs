//! A runner that launches nothing and waits for nothing: a function says what each run would do.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::game::{Limits, Size};
use crate::judge::interrupt::Interrupted;
use crate::judge::{Build, Exit, Finding, Run, Runner, Trial, Usage, Verdict};

pub struct Launch {
    /// The input's numbers, counts included. Those past a word read as the largest word.
    pub numbers: Vec<u64>,
    pub build: Build,
    /// Counts from 1.
    pub ordinal: usize,
    /// How often this input has been run before.
    pub repeats: usize,
    pub has_company: bool,
}

/// What a program would do if nobody stopped it. Times are in seconds.
pub enum Act {
    Pass,
    Compute(f64),
    Sleep(f64),
    Touch {
        mebibytes: f64,
    },
    Err,
    Crash,
    Overflow,
    /// The user presses Ctrl-C.
    Interrupt,
}

pub const HANG: Act = Act::Compute(f64::INFINITY);

pub struct Fake<P> {
    program: P,
    limits: Limits,
    queue: VecDeque<(Trial, bool)>,
    /// Every input so far.
    pub inputs: Vec<Vec<u8>>,
    /// The time that all the runs would have taken.
    pub clock: Duration,
}

impl<P> Fake<P> {
    pub fn new(program: P, limits: Limits) -> Self {
        Self {
            program,
            limits,
            queue: VecDeque::new(),
            inputs: Vec::new(),
            clock: Duration::ZERO,
        }
    }
}

impl<P: FnMut(&Launch) -> Act> Runner for Fake<P> {
    fn start(&mut self, trial: Trial) {
        self.queue.push_back((trial, !self.queue.is_empty()));
    }

    fn finish(&mut self) -> Result<Run> {
        let (trial, has_company) = self.queue.pop_front().unwrap();
        let input = &trial.test.input;
        let words = str::from_utf8(input)?.split_whitespace();
        let act = (self.program)(&Launch {
            numbers: words.map(|word| word.parse().unwrap_or(u64::MAX)).collect(),
            build: trial.build,
            ordinal: self.inputs.len() + 1,
            repeats: self.inputs.iter().filter(|seen| *seen == input).count(),
            has_company,
        });
        self.inputs.push(input.clone());

        let (limits, allowance) = (trial.limits(self.limits), trial.allowance(self.limits));
        let tick = Duration::from_millis(1);
        let until = |seconds: f64, stop: Duration| {
            Duration::from_secs_f64(seconds.min(1e6)).min(stop + tick)
        };
        let mut usage = Usage {
            cpu: tick,
            wall: tick,
            memory: Size::mebibytes(1),
        };
        let verdict = match act {
            Act::Pass => None,
            Act::Compute(seconds) => {
                usage.cpu = until(seconds, allowance.limits.time);
                usage.wall = usage.cpu;
                (usage.cpu > limits.time).then_some(Verdict::TimeLimit)
            }
            Act::Sleep(seconds) => {
                usage.wall = until(seconds, allowance.idle);
                (usage.wall > allowance.idle).then_some(Verdict::Idle)
            }
            Act::Touch { mebibytes } => {
                usage.memory = Size((mebibytes * 1_048_576.0) as u64);
                (usage.memory > limits.memory).then_some(Verdict::MemoryLimit)
            }
            Act::Err => Some(Verdict::WrongAnswer),
            Act::Crash => Some(Verdict::RuntimeError(Exit(1))),
            Act::Overflow => {
                let errors = "a.c:1:1: runtime error: signed integer overflow";
                Finding::read(errors, Exit(1), "/a.c".as_ref()).map(Verdict::UndefinedBehaviour)
            }
            Act::Interrupt => bail!(Interrupted),
        };
        self.clock += usage.wall;
        Ok(Run {
            verdict,
            usage,
            ..Run::default()
        })
    }

    fn drain(&mut self) {
        self.queue.clear();
    }
}
