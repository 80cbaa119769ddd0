//! A runner that launches nothing and waits for nothing: a function says what each run would do.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::plumbing::{NO_INPUT, Plumbing, STREAMS};
use crate::cases::{Random, Solved};
use crate::game::{Game, Limits, Size};
use crate::judge::interrupt::Interrupted;
use crate::judge::{
    Allowance, Build, Comparison, Diagnosis, Exit, Run, Runner, Stack, Stream, Trial, Usage,
    Verdict, compare_output,
};

/// A test that needs more launches than this would never end.
const MOST_LAUNCHES: usize = 10_000;

pub struct Launch {
    /// The numbers of each case. Those past a word read as the largest word.
    pub cases: Vec<Vec<u64>>,
    /// In digits.
    pub longest_number: usize,
    pub build: Build,
    /// Counts from 1.
    pub ordinal: usize,
    /// How often this input has run before, in either build.
    pub repeats: usize,
    pub in_parallel: bool,
    /// Whether an earlier run was taken back while it was under way, and killed.
    pub follows_a_kill: bool,
    pub reads_a_file: bool,
    pub stack: Stack,
}

/// What a program would do if nobody stopped it. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Compute(f64),
    Sleep(f64),
    Touch {
        mebibytes: u64,
    },
    /// It takes this many MiB of stack, and then of heap.
    Recurse {
        stack: u64,
        heap: u64,
    },
    ErrIn {
        case: usize,
    },
    /// This, whatever the input.
    Print(&'static str),
    /// Another one in each launch.
    PrintAnAddress,
    /// Other letters in each launch, as from a string that was never set.
    PrintGarbage,
    Flood,
    Crash,
    /// It has not read its input yet.
    CrashAtOnce,
    /// It prints this first.
    CrashAfter(&'static str),
    Overflow,
}

impl Act {
    pub fn ends_properly(self) -> bool {
        match self {
            Self::Compute(seconds) | Self::Sleep(seconds) => seconds.is_finite(),
            Self::Touch { .. } | Self::Recurse { .. } | Self::ErrIn { .. } => true,
            Self::Print(_) | Self::PrintAnAddress | Self::PrintGarbage => true,
            _ => false,
        }
    }
}

/// A crash on Unix, where it is SIGSEGV with a core dump, and on Windows.
const CRASH: Exit = Exit(if cfg!(windows) { 0xC000_0005 } else { 139 });

pub const PASS: Act = Act::Compute(0.0);
pub const ERR: Act = Act::ErrIn { case: 0 };
pub const HANG: Act = Act::Compute(f64::INFINITY);
pub const ENDLESS: Act = Act::Recurse {
    stack: u64::MAX,
    heap: 0,
};

/// What may befall a call, through no fault of the program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mishap {
    CtrlC,
    /// One step fails, and the machine then works again.
    Glitch,
    /// From this step on, nothing can be launched.
    FullDisk,
}

/// What really happened in one launch.
pub struct Entry {
    pub trial: Trial,
    pub act: Act,
    pub verdict: Option<Verdict>,
    /// Whether it was stopped within the real limits, and so neither passed nor failed.
    pub was_cut_off: bool,
    pub step: usize,
    /// When it was queued, and how long it ran.
    pub since: Duration,
    pub time: Duration,
    pub follows_a_kill: bool,
    /// False if the trial was taken back, and its result never read.
    pub was_read: bool,
}

impl Entry {
    pub fn input(&self) -> &str {
        str::from_utf8(&self.trial.test.input).unwrap()
    }
}

struct Queued {
    trial: Trial,
    since: Duration,
    in_parallel: bool,
    /// Whether it came after a mishap that lasts.
    is_doomed: bool,
}

pub struct Fake<'a> {
    program: &'a dyn Fn(&Launch) -> Act,
    limits: Limits,
    compare: fn(&Solved, &[u8]) -> Result<Comparison>,
    pub plumbing: Plumbing,
    /// What every run takes before it does anything.
    pub start_up: Duration,
    /// The memory that it fills meanwhile.
    pub table: Size,
    /// It comes at this step, from 1. A step is a wait for a run or for the self-test.
    pub mishap: Option<(usize, Mishap)>,
    pub is_short_of_room: bool,
    pub steps: usize,
    pub longest_queue: usize,
    has_killed: bool,
    clock: Duration,
    /// When each job is next free.
    jobs: Vec<Duration>,
    queue: VecDeque<Queued>,
    /// Every launch so far. A run that fails prints its place here, from 1, on standard error.
    pub ledger: Vec<Entry>,
}

impl<'a> Fake<'a> {
    pub fn new<G: Game>(program: &'a dyn Fn(&Launch) -> Act, limits: Limits, jobs: usize) -> Self {
        Self {
            program,
            limits,
            compare: compare_output::<G>,
            plumbing: STREAMS,
            start_up: Duration::from_millis(1),
            table: Size::default(),
            mishap: None,
            is_short_of_room: false,
            steps: 0,
            longest_queue: 0,
            has_killed: false,
            clock: Duration::ZERO,
            jobs: vec![Duration::ZERO; jobs],
            queue: VecDeque::new(),
            ledger: Vec::new(),
        }
    }

    fn is_out_of_order(&self) -> bool {
        self.mishap
            .is_some_and(|(step, mishap)| step <= self.steps && mishap != Mishap::Glitch)
    }

    /// Trials that were queued before the mishap keep their results, as other jobs may have ended
    /// them by then.
    fn step(&mut self, is_doomed: bool) -> Result<()> {
        self.steps += 1;
        match self.mishap {
            Some((step, _)) if step != self.steps && !is_doomed => Ok(()),
            Some((_, Mishap::CtrlC)) => bail!(Interrupted),
            Some(_) => bail!("the machine failed"),
            None => Ok(()),
        }
    }

    fn launch(&mut self, queued: Queued, was_read: bool) -> Result<Run> {
        assert!(self.ledger.len() < MOST_LAUNCHES, "it does not end");
        let trial = queued.trial;
        let word = |number| u64::try_from(number).unwrap_or(u64::MAX);
        let cases = trial.test.batch.cases.iter();
        let cases = cases.map(|case| case.0.iter().map(word).collect());
        let is_the_same = |seen: &&Entry| seen.trial.test.input == trial.test.input;
        let launch = Launch {
            cases: cases.collect(),
            longest_number: trial
                .test
                .input
                .split(u8::is_ascii_whitespace)
                .map(<[u8]>::len)
                .max()
                .unwrap(),
            build: trial.build,
            ordinal: self.ledger.len() + 1,
            repeats: self.ledger.iter().filter(is_the_same).count(),
            in_parallel: queued.in_parallel,
            follows_a_kill: self.has_killed,
            reads_a_file: self.plumbing.reads_its_file(&trial.channel),
            stack: trial.stack,
        };
        let (act, complaint) = if self.plumbing.is_starved(&trial.channel) {
            (self.plumbing.starved, self.plumbing.complaint)
        } else {
            ((self.program)(&launch), "")
        };
        let mut run = self.act(act, &trial, launch.ordinal)?;
        let real = Allowance::exactly(trial.limits(self.limits));
        let was_cut_off = run.has_timed_out() && real.excess(&run.usage).is_none();
        run.errors = format!("launch {}\n{complaint}", launch.ordinal).into();
        self.ledger.push(Entry {
            trial,
            act,
            verdict: run.verdict,
            was_cut_off,
            step: self.steps,
            since: queued.since,
            time: run.usage.wall,
            follows_a_kill: self.has_killed,
            was_read,
        });
        let free = self.jobs.iter_mut().min().unwrap();
        *free = queued.since.max(*free) + run.usage.wall;
        self.clock = self.clock.max(*free);
        Ok(run)
    }

    fn act(&self, act: Act, trial: &Trial, ordinal: usize) -> Result<Run> {
        let allowance = trial.allowance(self.limits);
        let limits = allowance.limits;
        let has_started = self.start_up <= limits.time && self.table <= limits.memory;
        let usage = self.usage(if has_started { act } else { PASS }, trial, allowance);
        let act = match act {
            Act::Recurse { stack, .. } if stack > self.stack_of(trial) => Act::Crash,
            _ => act,
        };
        let is_over = allowance.excess(&usage).is_some();
        let output = if !has_started {
            NO_INPUT.deliver(Vec::new(), &trial.channel)
        } else if is_over {
            // Its answers were still in a buffer when it was stopped.
            self.plumbing.deliver(Vec::new(), &trial.channel)
        } else {
            let answers = answers(act, &trial.test, ordinal);
            self.plumbing.deliver(answers, &trial.channel)
        };
        let comparison = (self.compare)(&trial.test, output.bytes())?;
        let ending = match act {
            Act::Flood => Some(Verdict::OutputLimit(Stream::Output, Size::mebibytes(4))),
            Act::Crash | Act::CrashAtOnce | Act::CrashAfter(_) => {
                Some(Verdict::RuntimeError(CRASH))
            }
            Act::Overflow => Some(Verdict::UndefinedBehaviour),
            _ => comparison.verdict(),
        };
        let excess = usage.excess(trial.limits(self.limits));
        let mut diagnosis = Diagnosis::default();
        if let Act::Overflow = act {
            diagnosis.kind = Some("signed integer overflow".into());
        }
        Ok(Run {
            trial: trial.clone(),
            verdict: excess.or(allowance.excess(&usage)).or(ending),
            usage,
            was_stopped: is_over || matches!(act, Act::Flood),
            has_read_stdin: has_started && self.plumbing.moves_stdin(act, &trial.channel),
            comparison,
            diagnosis,
            output,
            errors: Vec::new(),
        })
    }

    /// In MiB.
    fn stack_of(&self, trial: &Trial) -> u64 {
        let memory = trial.limits(self.limits).memory.in_mebibytes();
        match trial.stack {
            Stack::Judges => memory,
            Stack::Halved => memory / 2,
            Stack::Shells => 8,
        }
    }

    /// A run is stopped just past its allowance.
    fn usage(&self, act: Act, trial: &Trial, allowance: Allowance) -> Usage {
        let time = |seconds: f64| Duration::from_secs_f64(seconds.min(1e6));
        let mut usage = Usage::default();
        match act {
            Act::Compute(seconds) => usage.cpu = time(seconds),
            Act::Sleep(seconds) => usage.asleep = time(seconds),
            Act::Touch { mebibytes } => usage.memory = Size::mebibytes(mebibytes),
            Act::Recurse { stack, heap } => {
                let room = self.stack_of(trial);
                // The program's code takes some memory too.
                let taken = 1 + if stack > room { room } else { stack + heap };
                usage.memory = Size::mebibytes(taken);
            }
            _ => {}
        }
        let moment = Duration::from_micros(1);
        usage.cpu = (usage.cpu + self.start_up).min(allowance.limits.time + moment);
        usage.asleep = usage.asleep.min(allowance.idle + moment);
        usage.memory = usage.memory.max(self.table);
        usage.wall = usage.cpu + usage.asleep;
        usage
    }
}

fn answers(act: Act, test: &Solved, ordinal: usize) -> Vec<u8> {
    match act {
        Act::ErrIn { case } => {
            let mut lines: Vec<_> = test.output.split(|&byte| byte == b'\n').collect();
            lines[case] = match lines[case] {
                b"First" => b"Second",
                b"Second" => b"First",
                _ => b"-1",
            };
            lines.join(&b'\n')
        }
        Act::Print(text) | Act::CrashAfter(text) => text.into(),
        Act::PrintAnAddress => {
            format!("{:#x}\n", Random::new(ordinal as u64).below(1 << 30)).into()
        }
        Act::PrintGarbage => "z".repeat(ordinal).into(),
        Act::Flood => b"7\n".repeat(1000),
        Act::Crash | Act::CrashAtOnce | Act::Overflow => Vec::new(),
        _ => test.output.clone(),
    }
}

impl Runner for Fake<'_> {
    fn start(&mut self, trial: Trial) {
        self.queue.push_back(Queued {
            trial,
            since: self.elapsed(),
            in_parallel: !self.queue.is_empty(),
            is_doomed: self.is_out_of_order(),
        });
        self.longest_queue = self.longest_queue.max(self.queue.len());
    }

    fn unfinished(&self) -> usize {
        self.queue.len()
    }

    fn finish(&mut self) -> Result<Run> {
        let queued = self.queue.pop_front().unwrap();
        self.step(queued.is_doomed)?;
        self.launch(queued, true)
    }

    fn drain(&mut self) -> Vec<Trial> {
        let now = self.clock;
        let mut trials = Vec::new();
        while self.jobs.iter().any(|&free| free <= now)
            && let Some(queued) = self.queue.pop_front()
        {
            trials.push(self.launch(queued, false).unwrap().trial);
        }
        trials.extend(self.queue.drain(..).map(|queued| queued.trial));
        self.jobs.fill(self.clock);
        trials
    }

    fn cancel(&mut self) -> Vec<Trial> {
        self.has_killed |= !self.queue.is_empty();
        self.jobs.fill(self.clock);
        self.queue.drain(..).map(|queued| queued.trial).collect()
    }

    fn elapsed(&self) -> Duration {
        self.clock
    }

    fn try_tools(&mut self) -> Result<()> {
        self.step(self.is_out_of_order())
    }

    fn ensure_room_for_all_jobs(&self) -> Result<()> {
        ensure!(!self.is_short_of_room, "the disk is nearly full");
        Ok(())
    }
}
