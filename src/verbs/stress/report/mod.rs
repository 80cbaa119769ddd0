//! Words the result of a stress test: a verdict, notes, and then the details.

mod clip;
mod details;
mod failure;
mod pass;

use std::path::Path;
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
    /// `saved` is the path of the failing input, if that was saved.
    pub fn text<G: Catalogue>(&self, saved: Option<&Path>) -> Result<String> {
        let (findings, log) = (self.findings, self.setup.build_log.as_ref());
        let body = match (findings.failures.last(), &findings.halt) {
            (Some(failure), _) => self.of_a_failure::<G>(failure)?,
            (None, Some(_)) => format!("interrupted: {} passed\n", count(findings.passed, "run")),
            (None, None) => self.of_a_pass::<G>(),
        };
        let closing = saved.map_or(String::new(), |input| {
            let variables = log.map_or(&[][..], |log| log.variables);
            let replay = self.options.replay_command::<G>(input, variables);
            format!("Saved:  {} and .out\nReplay: {replay}\n", input.display())
        });
        Ok(with_the_verdict_in_view(
            body + &self.other_findings(),
            &closing,
        ))
    }

    /// The commands that build a source, and what they leave out.
    fn builds(&self, with_the_checked: bool) -> Vec<String> {
        let Some(log) = &self.setup.build_log else {
            return Vec::new();
        };
        let mut lines = vec![format!("Built: {}", log.judge_command)];
        let checked = log.checked_command.as_ref().filter(|_| with_the_checked);
        lines.extend(checked.map(|command| format!("Checked build: {command}")));
        [lines, log.caveats.clone()].concat()
    }

    fn notes_on_the_runs(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let (record, failures) = (self.record, &self.findings.failures);
        if let strays @ 1.. = record.stray_time_outs.len() {
            let strays = count(strays, "time-out");
            let has_counted = matches!(&failures[..], [it, ..] if it.verdict().is_time_out());
            notes.push(match has_counted {
                true => format!("{strays} before it did not repeat on the same input."),
                false => format!("{strays} did not repeat on the same input, and did not count."),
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
        let judges = (findings.failures.iter()).filter(|it| it.is_the_judges());
        let failed = Vec::from_iter(judges.map(|failure| failure.batch()));
        scoring.lines::<G>(self.options, &failed)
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
        if let Inputs::Replay(replay) = self.inputs {
            text.extend(replay.passed_over.iter().map(|line| format!("\n{line}\n")));
            if !replay.bad_answers.is_empty() {
                text += "\nThese stored answers are wrong. The program was judged by ours.\n";
                text += &indented(&replay.bad_answers);
            }
        }
        text
    }
}

pub fn compile_error<G: Catalogue>(error: &CompileError, options: &Options) -> String {
    let score = indented(Scoring::default().lines::<G>(options, &[]));
    let (command, message) = (&error.command, clip::compiler_message(&error.message));
    let cause = indented(error.cause);
    let body =
        format!("{error}\n{cause}  Built: {command}\n{score}\nThe compiler said:\n{message}");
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

fn indented(lines: impl IntoIterator<Item = impl ToString>) -> String {
    let indent = |line: String| format!("  {line}\n");
    lines.into_iter().map(|it| indent(it.to_string())).collect()
}
