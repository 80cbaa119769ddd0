//! All that searching and shrinking know of the machine.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::channel::Channel;
use super::compare::Comparison;
use super::diagnosis::Diagnosis;
use super::usage::{Allowance, Usage};
use super::verdict::Verdict;
use crate::cases::{Kind, Solved};
use crate::game::{Limits, Size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    /// The build that a judge would run.
    Judge,
    /// The build with checks for undefined behaviour.
    Checked,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stack {
    /// As large as the memory limit, or as the shell's if that is larger.
    Judges,
    /// Half of the memory limit, so that it overflows before that limit is reached.
    Halved,
    /// What the program would get if the user started it by hand.
    Shells,
}

/// A request for a verdict.
#[derive(Clone)]
pub struct Trial {
    pub test: Arc<Solved>,
    /// The input's place in the search, from 1. A shrunk input has its origin's number and kind.
    pub number: usize,
    pub kind: Kind,
    pub build: Build,
    pub channel: Channel,
    pub stack: Stack,
    /// Takes the place of its build's time limit, if that is longer.
    pub short_limit: Option<Duration>,
    /// Stops the run as a time-out when it has computed or slept this long, whatever its limit.
    pub cut_off: Option<Duration>,
    /// Whether the run may go a little past its limits. Shrinking needs that, to tell a close call
    /// from a clear failure.
    pub has_margin: bool,
}

impl Trial {
    /// For the judge's build.
    pub fn new(test: Arc<Solved>, number: usize, kind: Kind, channel: Channel) -> Self {
        Self {
            test,
            number,
            kind,
            build: Build::Judge,
            channel,
            stack: Stack::Judges,
            short_limit: None,
            cut_off: None,
            has_margin: true,
        }
    }

    /// The same input, under the real limits.
    pub fn in_build(&self, build: Build) -> Self {
        Self {
            build,
            short_limit: None,
            cut_off: None,
            ..self.clone()
        }
    }

    pub fn on(&self, channel: Channel) -> Self {
        Self {
            channel,
            ..self.clone()
        }
    }

    /// The checked build is not held to the statement. Its limits only protect the machine.
    pub fn limits(&self, statement: Limits) -> Limits {
        let mut limits = match self.build {
            Build::Judge => statement,
            Build::Checked => Limits {
                time: (10 * statement.time).max(Duration::from_secs(5)),
                memory: Size(2 * statement.memory.0 + Size::mebibytes(1536).0),
            },
        };
        if let Some(short_limit) = self.short_limit {
            limits.time = limits.time.min(short_limit);
        }
        limits
    }

    pub fn allowance(&self, statement: Limits) -> Allowance {
        let limits = self.limits(statement);
        let mut allowance = if self.has_margin {
            Allowance::with_margin(limits)
        } else {
            Allowance::exactly(limits)
        };
        if let Some(cut_off) = self.cut_off {
            allowance.limits.time = allowance.limits.time.min(cut_off);
            allowance.idle = allowance.idle.min(cut_off);
        }
        allowance
    }
}

/// What came of a trial.
#[derive(Clone)]
pub struct Run {
    pub trial: Trial,
    pub verdict: Option<Verdict>,
    pub usage: Usage,
    /// Whether we ended it at a limit. A run may also pass a limit and end within the margin.
    pub was_stopped: bool,
    /// Reading by `mmap`, or by opening `/dev/stdin`, may go unseen.
    pub has_read_stdin: bool,
    /// The output is compared however the program ended.
    pub comparison: Comparison,
    /// What the checked build said, if it crashed.
    pub diagnosis: Diagnosis,
    /// Only its start is kept.
    pub output: Output,
    /// The two ends of standard error, if the run has a verdict.
    pub errors: Vec<u8>,
}

impl Run {
    pub fn has_timed_out(&self) -> bool {
        self.verdict.is_some_and(Verdict::is_time_out)
    }

    /// Whether it was stopped before the real limit. Such a run has neither passed nor failed.
    pub fn was_cut_off(&self, statement: Limits) -> bool {
        let real = Allowance::exactly(self.trial.limits(statement));
        let limit = match self.verdict {
            Some(Verdict::TimeLimit) => real.limits.time,
            Some(Verdict::Idle) => real.idle,
            _ => return false,
        };
        self.trial.cut_off.is_some_and(|cut_off| cut_off < limit)
    }

    /// Its verdict, unless it came to a proper end and was judged by its output.
    pub fn untimely_end(&self) -> Option<Verdict> {
        match self.verdict? {
            Verdict::WrongAnswer | Verdict::WrongFormat => None,
            verdict => Some(verdict),
        }
    }

    /// Whether it came to a proper end with no answer at all.
    pub fn is_silent(&self) -> bool {
        self.untimely_end().is_none() && self.output.is_blank()
    }

    /// Whether the two runs ended in the same way and printed the same. How far a run gets before
    /// it is stopped is chance, so such a run shows only its verdict.
    pub fn acts_like(&self, other: &Self) -> bool {
        if self.untimely_end() != other.untimely_end() {
            return false;
        }
        if self.was_stopped || other.was_stopped {
            return true;
        }
        self.output.printed() == other.output.printed()
            && differ_only_in_numbers(&self.errors, &other.errors)
    }

    /// Whether the two runs made the output file, and filled it alike.
    pub fn writes_like(&self, other: &Self) -> bool {
        self.output.is_in_a_file()
            && other.output.is_in_a_file()
            && differ_only_in_numbers(self.output.bytes(), other.output.bytes())
    }

    pub fn is_a_runtime_error(&self) -> bool {
        matches!(self.verdict, Some(Verdict::RuntimeError(_)))
    }

    /// Whether a signal or an exception ended it.
    pub fn has_crashed(&self) -> bool {
        matches!(self.verdict, Some(Verdict::RuntimeError(exit)) if exit.is_crash())
    }
}

/// Times, process numbers, addresses and unset variables differ from run to run.
fn differ_only_in_numbers(one: &[u8], other: &[u8]) -> bool {
    let is_text = |byte: &&u8| !byte.is_ascii_hexdigit() && **byte != b'-';
    one.iter().filter(is_text).eq(other.iter().filter(is_text))
}

/// What a program gave as its answers.
#[derive(Clone)]
pub enum Output {
    Printed(Vec<u8>),
    InFile {
        answers: Vec<u8>,
        printed: Vec<u8>,
    },
    /// It had to write the file of this name, and did not. What it printed is no answer.
    NoFile {
        name: String,
        printed: Vec<u8>,
    },
}

impl Output {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Printed(answers) | Self::InFile { answers, .. } => answers,
            Self::NoFile { .. } => &[],
        }
    }

    /// What it wrote, even if that was in the wrong place.
    pub fn written(&self) -> &[u8] {
        match self {
            Self::NoFile { printed, .. } => printed,
            _ => self.bytes(),
        }
    }

    fn printed(&self) -> &[u8] {
        match self {
            Self::InFile { printed, .. } => printed,
            _ => self.written(),
        }
    }

    pub fn is_blank(&self) -> bool {
        self.bytes().trim_ascii().is_empty()
    }

    pub fn is_in_a_file(&self) -> bool {
        matches!(self, Self::InFile { .. })
    }

    pub(super) fn keep_first(&mut self, length: usize) {
        let cut = |bytes: &mut Vec<u8>| {
            bytes.truncate(length);
            bytes.shrink_to_fit();
        };
        match self {
            Self::Printed(printed) | Self::NoFile { printed, .. } => cut(printed),
            Self::InFile { answers, printed } => {
                cut(answers);
                cut(printed);
            }
        }
    }
}

/// A queue of trials, of which several may run at once.
pub trait Runner {
    fn start(&mut self, trial: Trial);

    /// How many trials were started, and neither finished nor taken back.
    fn unfinished(&self) -> usize;

    /// Waits for the oldest unfinished trial.
    fn finish(&mut self) -> Result<Run>;

    /// Takes back every unfinished trial, and waits for those that are under way.
    fn drain(&mut self) -> Vec<Trial>;

    /// Takes back every unfinished trial, and kills those that are under way.
    fn cancel(&mut self) -> Vec<Trial>;

    /// The time since the runner was made.
    fn elapsed(&self) -> Duration;

    /// Fails with `BrokenTools` if a source's tools can't even run a known program rightly.
    fn try_tools(&mut self) -> Result<()>;

    /// Fails if the runs so far may have taken the room on the disk from each other.
    fn ensure_room_for_all_jobs(&self) -> Result<()>;
}
