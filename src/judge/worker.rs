//! One job: it launches the program, and turns what happened into a verdict.

use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::compare::compare_output;
use super::diagnosis::Crash;
use super::exit::Exit;
use super::runner::{Build, Run, Trial};
use super::solution::Solution;
use super::supervisor::Supervisor;
use super::system::stack_within_reach;
use super::usage::Usage;
use super::verdict::Verdict;
use crate::game::{Game, Limits, Size};

/// How much of a wrong output is kept. A report shows less.
const OUTPUT_KEPT: usize = 16 << 10;

pub struct Worker<'a> {
    solution: &'a Solution,
    limits: Limits,
    /// A supervisor for each build, started at that build's first trial.
    supervisors: [Option<Supervisor<'a>>; 2],
}

impl<'a> Worker<'a> {
    pub fn new(solution: &'a Solution, limits: Limits) -> Self {
        Self {
            solution,
            limits,
            supervisors: [None, None],
        }
    }

    pub fn judge<G: Game>(&mut self, trial: Trial, stop: &AtomicBool) -> Result<Run> {
        let program = self.solution.program(trial.build);
        if let Some(channel) = trial.channel.clone() {
            let mut program = program.clone();
            program.channel = channel;
            return self.run::<G>(&mut Supervisor::start(&program)?, trial, stop);
        }
        // The supervisor is put back only if all goes well. Dropping it kills the program.
        let slot = trial.build as usize;
        let kept = self.supervisors[slot].take();
        let mut supervisor = kept.map_or_else(|| Supervisor::start(program), Ok)?;
        let run = self.run::<G>(&mut supervisor, trial, stop)?;
        self.supervisors[slot] = Some(supervisor);
        Ok(run)
    }

    fn run<G: Game>(
        &self,
        supervisor: &mut Supervisor,
        trial: Trial,
        stop: &AtomicBool,
    ) -> Result<Run> {
        let (test, allowance) = (&trial.test, trial.allowance(self.limits));
        let max_output = max_output(&test.output);
        let (ending, usage) = supervisor.launch(&test.input, allowance, max_output, stop)?;
        let streams = &supervisor.streams;

        let output = streams.output(max_output)?;
        let comparison = compare_output::<G>(test, output.as_deref().unwrap_or_default())?;
        // The supervisor lets a run go a little past the limits, so they outrank how it ended.
        let excess = usage.excess(trial.limits(self.limits));
        let flaw = excess.or(ending).or(comparison.verdict());
        let (output, errors) = if flaw.is_some() {
            streams.ensure_writes_had_room()?;
            let start = |output: Vec<u8>| output[..output.len().min(OUTPUT_KEPT)].to_vec();
            (output.map(start), streams.errors()?)
        } else {
            (None, Vec::new())
        };

        let said = String::from_utf8_lossy(&errors);
        let out_of_heap = self.solution.log.as_ref().and_then(|it| it.out_of_heap);
        let crash = match (trial.build, ending) {
            _ if out_of_heap.is_some_and(|words| said.contains(words)) => Some(Crash::OutOfRoom),
            (Build::Checked, Some(Verdict::RuntimeError(exit))) => {
                self.read_crash(&said, exit, usage)
            }
            _ => None,
        };
        let (verdict, diagnosis) = match (crash, ending) {
            (Some(Crash::OutOfRoom), _) => (Some(Verdict::MemoryLimit), None),
            (Some(Crash::Reported(it)), _) => match it.kind {
                Some(_) => (Some(Verdict::UndefinedBehaviour), Some(it)),
                None => (flaw, Some(it)),
            },
            (None, Some(Verdict::OutputLimit(..))) => (ending, None),
            (None, _) => (flaw, None),
        };
        Ok(Run {
            trial,
            verdict,
            usage,
            comparison,
            diagnosis: diagnosis.unwrap_or_default(),
            output,
            errors,
        })
    }

    /// The checked build's report is lost if the program redirects standard error. Only then is a
    /// lack of stack guessed from the way it ended and the memory that it took.
    fn read_crash(&self, said: &str, exit: Exit, usage: Usage) -> Option<Crash> {
        let source = &self.solution.builder.as_ref()?.source;
        let stack = stack_within_reach(self.solution.program(Build::Checked).stack);
        let has_used_its_stack = exit.may_be_stack_overflow() && usage.memory >= stack;
        Crash::read(said, &source.absolute).or(has_used_its_stack.then_some(Crash::OutOfRoom))
    }
}

/// Leaves room for CRLF and trailing spaces, however long the right output is.
fn max_output(right: &[u8]) -> Size {
    Size::mebibytes(4 + ((3 * right.len() as u64) >> 20))
}
