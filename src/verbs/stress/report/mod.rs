//! Words the result of a stress test, in about a screen: a verdict, notes, and then the details.

mod advice;
mod clip;
mod failure;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use derive_more::Constructor;

use super::options::Options;
use super::plan::MOST_RUNS;
use super::score::Scoring;
use super::search::Search;
use super::shrink::Shrunk;
use super::tester::{Failure, Outcome, Record};
use crate::cases::{Batch, Catalogue};
use crate::judge::{Build, CompileError, Solution, Verdict};
use crate::text::count;

#[derive(Constructor)]
pub struct Report<'a> {
    options: &'a Options,
    solution: &'a Solution,
    record: &'a Record,
    outcome: &'a Outcome,
    scoring: &'a Scoring,
}

impl Report<'_> {
    pub fn of_a_pass<G: Catalogue>(&self, search: &Search, elapsed: Duration) -> String {
        let (runs, seed) = (count(self.outcome.passed, "run"), self.options.plan.seed);
        let seconds = elapsed.as_secs_f64();
        let mut text = format!("ok: no failure in {runs} ({seconds:.1} s, seed {seed})\n");
        if search.was_cut_short {
            text +=
                &format!("  The search was cut short; for all of it, use --runs {MOST_RUNS}.\n");
        }
        self.pass::<G>(text + &indented(search.coverage.lines::<G>()))
    }

    pub fn of_a_failure<G: Catalogue>(&self, shrunk: &Shrunk) -> Result<String> {
        let (number, seed) = (self.outcome.failures[0].0, self.options.plan.seed);
        let mut found = format!("Found on run {number} with seed {seed}");
        if let Some(runs) = shrunk.runs {
            found += &format!(", then shrunk in {}", count(runs, "run"));
        }
        let notes = indented([found + "."]) + &indented(&shrunk.caveats);
        self.failure::<G>(&shrunk.failure, &notes, |number| format!("run {number}"))
    }

    /// `files` are those of `path`, in the order in which they ran.
    pub fn of_a_replay<G: Catalogue>(&self, path: &Path, files: &[PathBuf]) -> Result<String> {
        let name = |number: usize| files[number - 1].display().to_string();
        if let Some((number, failure)) = self.outcome.failures.first() {
            return self.failure::<G>(failure, &format!("  Failed on {}\n", name(*number)), name);
        }
        let inputs = match path.is_dir() {
            true => format!("the {} in {}", count(files.len(), "input"), path.display()),
            false => "this input".into(),
        };
        Ok(self.pass::<G>(format!("ok: the program is right on {inputs}\n")))
    }

    fn pass<G: Catalogue>(&self, mut text: String) -> String {
        let (record, limits) = (self.record, self.options.limits);
        if self.outcome.was_interrupted {
            let runs = count(self.outcome.passed, "run");
            return format!("interrupted: {runs} passed\n");
        }
        let [cpu, limit] = [record.peak.cpu, limits.time].map(|time| time.as_secs_f64());
        let time = format!("{cpu:.3} s of CPU time (limit {limit} s)");
        let (peak, limit) = (record.peak.memory, limits.memory);
        let scope = self.solution.out_of_heap().map_or("", |_| " of heap");
        text += &format!("  Usage: at most {time} and {peak} of memory (limit {limit}{scope})\n");
        text += &self.notes_on_the_runs();
        if record.clean_checks > 0 {
            let runs = count(record.clean_checks, "run");
            text += &format!("  The checked build found no undefined behaviour in {runs}.\n");
        }
        if let [.., last] = record.other_checks[..] {
            let runs = count(record.other_checks.len(), "run");
            text += &format!("  The checked build could not judge {runs} ({last}): no fault.\n");
        }
        if record.shares_lines {
            text += "  Answers share a line, so judges that compare lines would reject them.\n";
        }
        text + &self.closing::<G>(&[])
    }

    /// `name` tells an input by its number.
    fn failure<G: Catalogue>(
        &self,
        failure: &Failure,
        notes: &str,
        name: impl Fn(usize) -> String,
    ) -> Result<String> {
        let (outcome, limits) = (self.outcome, self.options.limits);
        let mut text = format!("{}\n{notes}", failure::verdict(failure, limits));
        if failure.verdict == Verdict::UndefinedBehaviour {
            let runs = count(outcome.passed, "run");
            let result = match outcome.failures.get(1) {
                Some((number, later)) => format!("failed on {}: {}", name(*number), later.verdict),
                None if outcome.was_interrupted => format!("passed {runs}, and was interrupted"),
                None => format!("passed all {runs}"),
            };
            text += &format!("  The judge's build {result}.\n");
        }
        text += &indented(advice::likely_causes(failure, limits));
        if outcome.passed == 0 && self.options.files.is_none() {
            text += &indented(advice::on_silence::<G>(&failure.run, self.solution));
        }
        text += &self.notes_on_the_runs();
        // The score is that of the judge's build.
        let all = outcome.failures.iter().map(|(_, it)| it).chain([failure]);
        let judges = all.filter(|failure| failure.trial.build == Build::Judge);
        text += &self.closing::<G>(&Vec::from_iter(judges.map(Failure::batch)));
        if let Some(builds) = self.solution.builds()
            && let warnings @ [_, ..] = &builds.judge.recipe.warnings[..]
        {
            text += &format!("\nThe compiler warned:\n{}", clip::warnings(warnings));
        }
        Ok(text + &failure::details::<G>(failure, self.options)?)
    }

    fn notes_on_the_runs(&self) -> String {
        let mut text = String::new();
        if let Some(builds) = self.solution.builds() {
            text += &format!("  Built: {}\n", builds.judge.recipe.how);
            if let Some(checks) = builds.left_out {
                text += &format!("  Sanitizers do not all work here, so {checks} were left out.\n");
            }
        }
        if let times @ 1.. = self.record.unrepeated_time_outs {
            let times = count(times, "time-out");
            text += &format!("  {times} did not repeat on the same input, and so did not count.\n");
        }
        if !self.record.allows_parallel() && self.options.jobs > 1 {
            text += "  Runs failed in parallel but passed alone, so the rest had one job.\n";
        }
        text
    }

    /// The score, and an input that failed only in parallel.
    fn closing<G: Catalogue>(&self, failed: &[&Batch]) -> String {
        let score = self.scoring.lines::<G>(self.outcome.passed, failed);
        let mut text = if_scored(self.options, score);
        if let Some(Failure { verdict, trial, .. }) = &self.record.only_in_parallel {
            text += "\nThe program either shares something between runs or is not deterministic.\n";
            text += &format!("In parallel, and never alone, this input gave `{verdict}`:\n");
            text += &clip::numbers(&trial.test.input);
        }
        text
    }
}

pub fn compile_error<G: Catalogue>(error: &CompileError, options: &Options) -> String {
    let score = if_scored(options, Scoring::default().lines::<G>(0, &[]));
    let (how, message) = (&error.how, clip::compiler_message(&error.message));
    format!("{error}\n  Built: {how}\n{score}\nThe compiler said:\n{message}")
}

/// The replay of a single file has no score.
fn if_scored(options: &Options, score: Vec<String>) -> String {
    let is_scored = options.replay.as_deref().is_none_or(Path::is_dir);
    indented(score.iter().filter(|_| is_scored))
}

fn indented(lines: impl IntoIterator<Item = impl ToString>) -> String {
    let indent = |line: String| format!("  {line}\n");
    lines.into_iter().map(|it| indent(it.to_string())).collect()
}
