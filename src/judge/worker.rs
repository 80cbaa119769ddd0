//! One job's place: it launches the program, and turns what happened into a verdict.

use anyhow::Result;

use super::compare::{Fault, Mistake, first_mistake};
use super::finding::Finding;
use super::runner::{Build, Run, Trial};
use super::supervisor::{Ending, MAX_ERRORS, Supervisor};
use super::toolchain::Solution;
use super::usage::Excess;
use super::verdict::Verdict;
use crate::game::{Game, Limits, Size};

/// More than a report shows.
const OUTPUT_KEPT: usize = 16 << 10;
const DISK_BLOCK: Size = Size(4096);
/// Java's heap ends at the memory limit, so it runs out before it can be seen to pass the limit.
const OUT_OF_HEAP: &str = "java.lang.OutOfMemoryError: Java heap space";

pub struct Worker<'a> {
    solution: &'a Solution,
    limits: Limits,
    /// One for each build, started at its first trial.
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

    pub fn judge<G: Game>(&mut self, trial: &Trial) -> Result<Run> {
        let mut supervisor = match self.supervisors[trial.build as usize].take() {
            Some(supervisor) => supervisor,
            None => Supervisor::start(self.solution.program(trial.build))?,
        };
        let run = self.judge_through::<G>(&mut supervisor, trial)?;
        self.supervisors[trial.build as usize] = Some(supervisor);
        Ok(run)
    }

    fn judge_through<G: Game>(&self, supervisor: &mut Supervisor, trial: &Trial) -> Result<Run> {
        let test = &trial.test;
        let max_output = max_output(&test.output);
        let allowance = trial.allowance(self.limits);
        let (ending, usage) = supervisor.launch(&test.input, allowance, max_output, || false)?;
        let mut output = supervisor.streams.output(max_output)?;
        let mistake = first_mistake::<G>(test, output.as_deref().unwrap_or_default())?;

        let excess = usage.excess(trial.limits(self.limits));
        let flood = |stream, limit| Verdict::OutputLimit { stream, limit };
        let verdict = match (ending, excess, mistake.as_ref()) {
            (Ending::Stopped(Excess::Output), ..) => {
                flood(supervisor.streams.flooded(), max_output)
            }
            (Ending::Stopped(Excess::Errors), ..) => flood("standard error", MAX_ERRORS),
            (Ending::Stopped(Excess::Memory), ..) | (_, Some(Excess::Memory), _) => {
                Verdict::MemoryLimit
            }
            (Ending::Stopped(Excess::Time), ..) | (_, Some(_), _) => Verdict::TimeLimit,
            (Ending::Stopped(Excess::Idleness), ..) => Verdict::Idle,
            (Ending::Exited(exit), ..) if !exit.is_success() => Verdict::RuntimeError(exit),
            (.., Some(Mistake { fault, .. })) => match fault {
                Fault::WrongAnswer => Verdict::WrongAnswer,
                Fault::WrongFormat => Verdict::WrongFormat,
            },
            (.., None) => {
                return Ok(Run {
                    usage,
                    ..Run::default()
                });
            }
        };

        let errors = supervisor.streams.errors()?;
        supervisor.streams.ensure_room(DISK_BLOCK)?;
        if let Some(output) = &mut output {
            *output = output[..output.len().min(OUTPUT_KEPT)].to_vec();
        }
        Ok(Run {
            verdict: Some(self.read_crash(verdict, trial.build, &errors)),
            usage,
            mistake,
            output,
            errors,
        })
    }

    /// In a build of our own, a crash may stand for another verdict.
    fn read_crash(&self, verdict: Verdict, build: Build, errors: &[u8]) -> Verdict {
        let (Verdict::RuntimeError(exit), Some(source)) = (&verdict, self.solution.source()) else {
            return verdict;
        };
        let errors = String::from_utf8_lossy(errors);
        match build {
            Build::Judge if errors.contains(OUT_OF_HEAP) => Verdict::MemoryLimit,
            Build::Judge => verdict,
            Build::Checked => {
                Finding::read(&errors, *exit, source).map_or(verdict, Verdict::UndefinedBehaviour)
            }
        }
    }
}

/// Leaves room for CRLF and trailing spaces, however long the right output is.
fn max_output(right: &[u8]) -> Size {
    Size::mebibytes(4 + ((3 * right.len() as u64) >> 20))
}
