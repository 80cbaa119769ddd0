//! Words the result of a stress test. What the user needs most comes first.
//!
//! Scripts take the first line that opens with `  Score:`. So that line stands before any text that
//! comes from the program.

mod clip;
mod clues;
mod commands;
mod details;
mod failure;
mod pass;

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use self::commands::labelled;
use super::count::Count;
use super::findings::Findings;
use super::inputs::Inputs;
use super::marks;
use super::options::Options;
use super::tester::{Attempt, Record, Setup};
use crate::cases::Catalogue;
use crate::judge::{Channel, CompileError, FileNames, Warning};
use crate::text::count;

/// A classic terminal has 24 rows, and the prompt takes one or two.
const SCREEN_ROWS: usize = 22;
const SCREEN_COLUMNS: usize = 80;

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
        let findings = self.findings;
        let body = match findings.best() {
            Some(failure) => self.of_a_failure::<G>(failure)?,
            None if findings.halt.is_some() => self.of_an_interruption(),
            None => self.of_a_pass::<G>(),
        };
        let mut closing = String::new();
        if let Some(input) = saved {
            closing += &format!("Saved:  {} and .out\n", input.display());
            closing += &format!("Replay: {}\n", self.replay_command::<G>(input));
        }
        Ok(with_the_verdict_in_view(body, &closing))
    }

    fn of_an_interruption(&self) -> String {
        let runs = count(self.findings.attempt.passed, "run");
        let mut text = format!("interrupted: {runs} passed\n");
        text += &indented(self.count());
        text += &indented(self.notes_on_the_channel());
        text + &self.other_findings()
    }

    fn notes_on_the_channel(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(FileNames { input, output }) = self.findings.files_that_matter() {
            notes.push(format!(
                "It ran with the files {input} and {output}, in place of the standard streams."
            ));
        }
        if let Some(failure) = self.findings.on_the_streams()
            && let number @ 2.. = failure.run.trial.number
        {
            let verdict = failure.verdict();
            notes.push(format!("With the streams, run {number} gave `{verdict}`."));
        }
        if let Some(rival) = marks::better_rival(self.findings, self.inputs) {
            let channel = match rival.channel {
                Channel::Streams => "the standard streams",
                _ => "the files",
            };
            notes.push(format!(
                "It does better with {channel}, so the score and the count come from there."
            ));
        }
        notes
    }

    fn notes_on_the_runs(&self) -> Vec<String> {
        let record = self.record;
        let mut notes = self.notes_on_the_channel();
        if !record.stray_time_outs.is_empty() {
            let first = self.findings.attempt.failures.first();
            let has_timed_out = first.is_some_and(|first| first.run.has_timed_out());
            let noun = if has_timed_out {
                "other time-out"
            } else {
                "time-out"
            };
            let strays = count(record.stray_time_outs.len(), noun);
            notes.push(format!(
                "{strays} did not repeat on the same input, and did not count."
            ));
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

    fn score(&self) -> Vec<String> {
        let failed = marks::failed_inputs(self.findings, self.inputs);
        let scoring = self.inputs.scoring();
        let lines = [scoring.line(&failed), self.count(), scoring.gap()];
        lines.into_iter().flatten().collect()
    }

    fn count(&self) -> Option<String> {
        let folder = self.inputs.folder()?;
        let graded = marks::graded(self.findings, self.inputs);
        Some(Count::of(graded, folder).to_string())
    }

    fn warnings(&self, is_shown: fn(&Warning) -> bool) -> String {
        let mut warnings = Vec::new();
        if let Some(log) = &self.setup.build_log {
            warnings.extend(log.warnings.iter().filter(|warning| is_shown(warning)));
        }
        if warnings.is_empty() {
            return String::new();
        }
        format!("\nThe compiler warned:\n{}", clip::warnings(&warnings))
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
            if let Some(line) = &replay.passed_over {
                text += &format!("\n{line}\n");
            }
            if !replay.bad_answers.is_empty() {
                text += "\nThese stored answers are wrong. The program was judged by ours.\n";
                text += &indented(&replay.bad_answers);
            }
        }
        text
    }
}

pub fn compile_error(error: &CompileError, inputs: &Inputs) -> String {
    let mut text = format!("{error}\n");
    text += &indented(&error.misfit);
    text += &indented(inputs.scoring().zero());
    if let Some(folder) = inputs.folder() {
        text += &indented([Count::of(&Attempt::default(), folder)]);
    }
    let misfit = error.misfit.as_ref();
    if !misfit.is_some_and(|misfit| misfit.garbles_the_text()) {
        text += "\nThe compiler said:\n";
        text += &clip::refusal(&error.message);
    }
    text += &paragraph(&labelled("Built:", &error.command));
    with_the_verdict_in_view(text, "")
}

/// Scripts need the verdict on the first line. If that would scroll away, it is given again.
fn with_the_verdict_in_view(body: String, closing: &str) -> String {
    // No character takes more columns than bytes.
    let rows = |line: &str| line.len().div_ceil(SCREEN_COLUMNS).max(1);
    let height: usize = body.lines().chain(closing.lines()).map(rows).sum();
    if height <= SCREEN_ROWS {
        return body + closing;
    }
    let verdict = body.lines().next().unwrap_or_default();
    format!("{body}\nVerdict: {verdict}\n{closing}")
}

fn indented(lines: impl IntoIterator<Item = impl Display>) -> String {
    let lines = lines.into_iter();
    lines.map(|line| format!("  {line}\n")).collect()
}

/// The lines, with a blank one before them.
fn paragraph(lines: &[String]) -> String {
    format!("\n{}\n", lines.join("\n"))
}
