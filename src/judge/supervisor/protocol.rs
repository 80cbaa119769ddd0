//! The lines that pass between us and a supervisor. Both sides are the same binary.

use std::time::Duration;

use crate::game::{Limits, Size};
use crate::judge::system::Exit;
use crate::judge::usage::{Allowance, Excess, Usage};

/// Opens a supervisor's arguments. The stack size, the streams' paths and the command follow.
pub const FLAG: &str = "--internal-supervisor";

const EXCESSES: [Excess; 5] = [
    Excess::Time,
    Excess::Idleness,
    Excess::Memory,
    Excess::Output,
    Excess::Errors,
];

/// Asks for one launch.
pub struct Request {
    pub allowance: Allowance,
    pub max_output: Size,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(Exit),
    Stopped(Excess),
}

pub enum Reply {
    /// Comes every few milliseconds. So we can look for Ctrl-C while we wait, and the supervisor
    /// learns when nobody listens any more.
    Running,
    Ended(Ending, Usage),
    CannotStart(String),
    Failed(String),
}

impl Request {
    pub fn encode(&self) -> String {
        let Allowance { limits, idle } = self.allowance;
        let [time, idle] = [limits.time, idle].map(|time| time.as_nanos());
        format!("{time} {idle} {} {}\n", limits.memory.0, self.max_output.0)
    }

    pub fn decode(line: &str) -> Option<Self> {
        let [time, idle, memory, output] = numbers(line)?;
        let [time, idle] = [time, idle].map(Duration::from_nanos);
        let [memory, max_output] = [memory, output].map(Size);
        let limits = Limits { time, memory };
        Some(Self {
            allowance: Allowance { limits, idle },
            max_output,
        })
    }
}

impl Reply {
    pub fn encode(&self) -> String {
        match self {
            Self::Running => "\n".into(),
            Self::Ended(ending, usage) => {
                let (word, code) = match *ending {
                    Ending::Exited(exit) => ("exited", exit.0),
                    Ending::Stopped(excess) => ("stopped", excess as u32),
                };
                let [cpu, wall] = [usage.cpu, usage.wall].map(|time| time.as_nanos());
                format!("{word} {code} {cpu} {wall} {}\n", usage.memory.0)
            }
            Self::CannotStart(cause) => format!("unstarted {cause}\n"),
            Self::Failed(cause) => format!("failed {cause}\n"),
        }
    }

    pub fn decode(line: &str) -> Option<Self> {
        let (word, rest) = match line.split_once(' ') {
            None => return Some(Self::Running),
            Some(("unstarted", cause)) => return Some(Self::CannotStart(cause.into())),
            Some(("failed", cause)) => return Some(Self::Failed(cause.into())),
            Some(ended) => ended,
        };
        let [code, cpu, wall, memory] = numbers(rest)?;
        let ending = match word {
            "exited" => Ending::Exited(Exit(code.try_into().ok()?)),
            _ => Ending::Stopped(*EXCESSES.iter().find(|&&excess| excess as u64 == code)?),
        };
        let [cpu, wall] = [cpu, wall].map(Duration::from_nanos);
        let memory = Size(memory);
        Some(Self::Ended(ending, Usage { cpu, wall, memory }))
    }
}

fn numbers<const N: usize>(line: &str) -> Option<[u64; N]> {
    let numbers: Option<Vec<_>> = line.split(' ').map(|word| word.parse().ok()).collect();
    numbers?.try_into().ok()
}
