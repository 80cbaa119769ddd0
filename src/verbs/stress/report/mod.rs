//! Words the result of a stress test: a verdict, notes, and then the details.

mod advice;
mod clip;
mod details;
mod failure;
mod pass;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::findings::Findings;
use super::inputs::Inputs;
use super::options::Options;
use super::score::Scoring;
use super::tester::{Record, Setup};
use crate::cases::Catalogue;
use crate::judge::CompileError;
use crate::text::count;

/// A classic terminal has 24 rows, and the prompt takes one or two.
const SCREEN: (usize, usize) = (80, 22);

pub struct Report<'a> {
    pub options: &'a Options,
    pub setup: &'a Setup,
    pub inputs: &'a Inputs,
    pub record: &'a Record,
    pub findings: &'a Findings,
    pub elapsed: Duration,
}

impl Report<'_> {
    /// `saved` has the path of each failure's input, as far as they were saved.
    pub fn text<G: Catalogue>(&self, saved: &[PathBuf]) -> Result<String> {
        let body = match (&self.findings.failures[..], &self.findings.halt) {
            ([], Some(_)) => format!(
                "interrupted: {} passed\n",
                count(self.findings.outcome.passed, "run")
            ),
            ([], None) => self.of_a_pass::<G>(),
            ([first, ..], _) => self.of_a_failure::<G>(first)?,
        };
        Ok(with_the_verdict_in_view(
            body + &self.other_findings(),
            &self.files::<G>(saved),
        ))
    }

    fn notes_on_the_runs(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let (record, failures) = (self.record, &self.findings.failures);
        if let strays @ 1.. = record.stray_time_outs.len() {
            let strays = count(strays, "time-out");
            let has_counted = failures.iter().any(|it| it.first.verdict().is_time_out());
            notes.push(match has_counted {
                true => format!("{strays} before it did not repeat on the same input."),
                false => {
                    format!("{strays} did not repeat on the same input, and so did not count.")
                }
            });
        }
        if !record.allows_parallel() && self.setup.jobs > 1 {
            let reason = match record.only_in_parallel {
                Some(_) => "A run failed in parallel but passed alone, so the rest had one job.",
                None => "To rule out a busy machine, the rest of the search had one job.",
            };
            notes.push(reason.into());
        }
        notes
    }

    /// The score is that of the judge's build.
    fn score<G: Catalogue>(&self) -> Vec<String> {
        let (findings, scoring) = (self.findings, self.inputs.scoring());
        let failures = (findings.failures.iter()).flat_map(|it| [&it.first, &it.best]);
        let judges = failures.filter(|failure| failure.is_the_judges());
        let failed = Vec::from_iter(judges.map(|failure| failure.batch()));
        let score = scoring.lines::<G>(findings.outcome.passed, &failed);
        if_scored(self.options, score)
    }

    /// What the user should know, although it is no part of the verdict.
    fn other_findings(&self) -> String {
        let mut text = String::new();
        if let Some(failure) = &self.record.only_in_parallel {
            let verdict = failure.verdict();
            text += "\nThe program either shares something between runs or is not deterministic.\n";
            text += &format!("In parallel, and never alone, this input gave `{verdict}`:\n");
            text += &clip::numbers(&failure.run.trial.test.input);
        }
        if let Inputs::Replay(replay) = self.inputs
            && !replay.bad_answers.is_empty()
        {
            text += "\nThese stored answers are wrong. The program was judged by the right ones.\n";
            text += &indented(&replay.bad_answers);
        }
        text
    }

    fn files<G: Catalogue>(&self, saved: &[PathBuf]) -> String {
        let Some((first, others)) = saved.split_first() else {
            return String::new();
        };
        let mut text = format!("Saved:  {} and .out\n", first.display());
        for other in others {
            text += &format!(
                "        {} and .out, for the judge's build\n",
                other.display()
            );
        }
        text + &format!("Replay: {}\n", self.options.replay_command::<G>(first))
    }
}

pub fn compile_error<G: Catalogue>(error: &CompileError, options: &Options) -> String {
    let score = indented(if_scored(options, Scoring::default().lines::<G>(0, &[])));
    let (command, message) = (&error.command, clip::compiler_message(&error.message));
    let body = format!("{error}\n  Built: {command}\n{score}\nThe compiler said:\n{message}");
    with_the_verdict_in_view(body, "")
}

/// Scripts need the verdict on the first line. If that would scroll away, it is given again.
fn with_the_verdict_in_view(body: String, closing: &str) -> String {
    let (columns, rows) = SCREEN;
    // No character takes more columns than bytes.
    let height = |line: &str| line.len().div_ceil(columns).max(1);
    let lines = body.lines().chain([""]).chain(closing.lines());
    if lines.map(height).sum::<usize>() > rows {
        let verdict = body.lines().next().unwrap_or_default();
        format!("{body}\nVerdict: {verdict}\n{closing}")
    } else if closing.is_empty() {
        body
    } else {
        format!("{body}\n{closing}")
    }
}

/// The replay of a single file has no score.
fn if_scored(options: &Options, score: Vec<String>) -> Vec<String> {
    if options.replays_one_file() {
        Vec::new()
    } else {
        score
    }
}

fn indented(lines: impl IntoIterator<Item = impl ToString>) -> String {
    let indent = |line: String| format!("  {line}\n");
    lines.into_iter().map(|it| indent(it.to_string())).collect()
}
