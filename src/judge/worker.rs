//! One job: it launches the program, and turns what happened into a verdict.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use anyhow::Result;

use super::channel::Channel;
use super::compare::{Comparison, compare_output};
use super::diagnosis::{Crash, Diagnosis};
use super::exit::Exit;
use super::runner::{Build, Run, Stack, Trial};
use super::solution::Solution;
use super::supervisor::{Supervisor, Termination};
use super::system::stack_within_reach;
use super::verdict::Verdict;
use crate::game::{Game, Limits, Size};

/// How much of an output is kept. A report shows less.
const OUTPUT_KEPT: usize = 16 << 10;

/// What the workers of a pool have in common.
#[derive(Default)]
pub struct Shared {
    /// While it is set, they kill what they run.
    pub stop: AtomicBool,
    /// The most bytes that the files of one launch have taken.
    pub most_on_disk: AtomicU64,
}

/// What is fixed when a supervisor starts.
#[derive(PartialEq)]
struct Setting {
    build: Build,
    channel: Channel,
    stack: Stack,
}

pub struct Worker<'a> {
    solution: &'a Solution,
    limits: Limits,
    shared: &'a Shared,
    /// The last trial's supervisor, which serves the next too if that has the same setting.
    last: Option<(Setting, Supervisor<'a>)>,
}

impl<'a> Worker<'a> {
    pub fn new(solution: &'a Solution, limits: Limits, shared: &'a Shared) -> Self {
        Self {
            solution,
            limits,
            shared,
            last: None,
        }
    }

    pub fn judge<G: Game>(&mut self, trial: Trial) -> Result<Run> {
        let setting = Setting {
            build: trial.build,
            channel: trial.channel.clone(),
            stack: trial.stack,
        };
        // The supervisor is put back only if all goes well. Dropping it kills the program.
        let mut supervisor = self.supervisor_for(&setting)?;
        let run = self.run::<G>(&mut supervisor, trial)?;
        self.last = Some((setting, supervisor));
        Ok(run)
    }

    fn supervisor_for(&mut self, setting: &Setting) -> Result<Supervisor<'a>> {
        if let Some((last_setting, supervisor)) = self.last.take()
            && last_setting == *setting
        {
            return Ok(supervisor);
        }
        let program = self.solution.program(setting.build, &setting.channel);
        Supervisor::start(program, setting.channel.clone(), setting.stack)
    }

    fn run<G: Game>(&self, supervisor: &mut Supervisor, trial: Trial) -> Result<Run> {
        let test = &trial.test;
        let allowance = trial.allowance(self.limits);
        let max_output = max_output(&test.output);
        let termination = supervisor.launch(&test.input, allowance, max_output, &self.shared.stop);
        let streams = &supervisor.streams;
        // A launch that was cancelled has taken its room too.
        let most_on_disk = &self.shared.most_on_disk;
        most_on_disk.fetch_max(streams.size_on_disk().0, Ordering::Relaxed);
        let termination = termination?;

        let mut output = streams.output(max_output)?;
        let comparison = compare_output::<G>(test, output.bytes())?;
        output.keep_first(OUTPUT_KEPT);
        let mut run = Run {
            verdict: self.verdict(&trial, &termination, &comparison),
            trial,
            usage: termination.usage,
            was_stopped: termination.verdict.is_some_and(Verdict::is_a_limit),
            has_read_stdin: termination.has_read_stdin,
            comparison,
            diagnosis: Diagnosis::default(),
            output,
            errors: Vec::new(),
        };
        if run.verdict.is_some() {
            streams.ensure_writes_had_room()?;
            run.errors = streams.errors()?;
            self.heed_last_words(&mut run, &termination);
        }
        Ok(run)
    }

    fn verdict(
        &self,
        trial: &Trial,
        termination: &Termination,
        comparison: &Comparison,
    ) -> Option<Verdict> {
        if let Some(Verdict::OutputLimit(..)) = termination.verdict {
            return termination.verdict;
        }
        // The supervisor lets a run go a little past the limits, so they outrank how it ended.
        let excess = termination.usage.excess(trial.limits(self.limits));
        let untimely_end = excess.or(termination.verdict);
        // The checked build may be slow or large, but that is no excuse for too many answers.
        let has_met_a_limit = untimely_end.is_some_and(Verdict::is_a_limit);
        if trial.build == Build::Checked && has_met_a_limit && comparison.has_extra {
            return comparison.verdict();
        }
        untimely_end.or(comparison.verdict())
    }

    /// What a runtime or a sanitizer has put on standard error may change the verdict.
    fn heed_last_words(&self, run: &mut Run, termination: &Termination) {
        let said = String::from_utf8_lossy(&run.errors);
        if let Some(machine) = self.solution.virtual_machine()
            && said.contains(machine.out_of_heap)
        {
            run.verdict = Some(Verdict::MemoryLimit);
            return;
        }
        let (Build::Checked, Some(Verdict::RuntimeError(exit))) =
            (run.trial.build, termination.verdict)
        else {
            return;
        };
        match self.read_crash(&said, exit, termination.usage.memory) {
            Some(Crash::OutOfRoom) => run.verdict = Some(Verdict::MemoryLimit),
            Some(Crash::Reported(diagnosis)) => {
                if diagnosis.kind.is_some() {
                    run.verdict = Some(Verdict::UndefinedBehaviour);
                }
                run.diagnosis = diagnosis;
            }
            None => {}
        }
    }

    /// The checked build's report is lost if the program redirects standard error. Only then is a
    /// lack of stack guessed from the way it ended and the memory that it took.
    fn read_crash(&self, said: &str, exit: Exit, memory: Size) -> Option<Crash> {
        let source = &self.solution.builder.as_ref()?.source;
        if let Some(crash) = Crash::read(said, &source.absolute) {
            return Some(crash);
        }
        let checked = self.solution.program(Build::Checked, &Channel::Streams);
        let stack = stack_within_reach(checked.stack);
        let has_used_its_stack = exit.may_be_stack_overflow() && memory >= stack;
        has_used_its_stack.then_some(Crash::OutOfRoom)
    }
}

/// Leaves room for CRLF and trailing spaces, however long the right output is.
fn max_output(right: &[u8]) -> Size {
    Size::mebibytes(4 + ((3 * right.len() as u64) >> 20))
}
