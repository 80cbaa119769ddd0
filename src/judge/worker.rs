//! One job: it launches the program, and turns what happened into a verdict.

use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::compare::compare_output;
use super::finding::Finding;
use super::runner::{Build, Run, Trial};
use super::solution::Solution;
use super::supervisor::Supervisor;
use super::system::stack_within_reach;
use super::verdict::Verdict;
use crate::game::{Game, Limits, Size};

/// More than a report shows.
const OUTPUT_KEPT: usize = 16 << 10;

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

    pub fn judge<G: Game>(&mut self, trial: &Trial, stop: &AtomicBool) -> Result<Run> {
        let program = self.solution.program(trial.build).expect("it was built");
        // It is put back only if all goes well. Dropping it kills the program.
        let slot = &mut self.supervisors[trial.build as usize];
        let mut supervisor = slot.take().map_or_else(|| Supervisor::start(program), Ok)?;
        let (test, allowance) = (&trial.test, trial.allowance(self.limits));
        let max_output = max_output(&test.output);
        let (ending, usage) = supervisor.launch(&test.input, allowance, max_output, stop)?;
        let streams = &slot.insert(supervisor).streams;

        let (mut run, output) = (Run::default(), streams.output(max_output)?);
        run.usage = usage;
        run.comparison = compare_output::<G>(test, output.as_deref().unwrap_or_default())?;
        // The supervisor lets a run go a little past the limits, which then outrank how it ended.
        let flood = ending.filter(|verdict| matches!(verdict, Verdict::OutputLimit(..)));
        let excess = usage.excess(trial.limits(self.limits));
        run.verdict = flood.or(excess).or(ending).or(run.comparison.verdict());
        if run.verdict.is_some() {
            streams.ensure_writes_had_room()?;
            run.output = output.map(|output| output[..output.len().min(OUTPUT_KEPT)].to_vec());
            run.errors = streams.errors()?;
            self.read_errors(&mut run, trial.build, program.stack);
        }
        Ok(run)
    }

    /// In a build of our own, standard error may show that a failure stands for another.
    fn read_errors(&self, run: &mut Run, build: Build, stack: Size) {
        let errors = String::from_utf8_lossy(&run.errors);
        let out_of_heap = self.solution.out_of_heap();
        if out_of_heap.is_some_and(|words| errors.contains(words)) {
            run.verdict = Some(Verdict::MemoryLimit);
        } else if let (Build::Checked, Some(Verdict::RuntimeError(_))) = (build, run.verdict)
            && let Some(builds) = self.solution.builds()
        {
            // With no report to tell, a stack that has run out still shows in the memory.
            let has_used_its_stack = run.usage.memory >= stack_within_reach(stack);
            match Finding::read(&errors, &builds.builder.source.absolute) {
                Some(finding) if finding.kind.is_some() => {
                    (run.verdict, run.finding) = (Some(Verdict::UndefinedBehaviour), finding);
                }
                Some(finding) if !has_used_its_stack => run.finding = finding,
                _ => run.verdict = Some(Verdict::MemoryLimit),
            }
        }
    }
}

/// Leaves room for CRLF and trailing spaces, however long the right output is.
fn max_output(right: &[u8]) -> Size {
    Size::mebibytes(4 + ((3 * right.len() as u64) >> 20))
}
