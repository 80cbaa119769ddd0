//! Words the result of a stress test, in about a screen.

mod advice;
mod clip;
mod coverage;

use std::marker::PhantomData;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::hunt::Coverage;
use super::options::Options;
use super::shrink::{Caveat, Shrunk};
use super::tester::{Failure, Record};
use crate::cases::Catalogue;
use crate::game::{Limits, explain};
use crate::judge::{Allowance, Checks, CompileError, Solution, Verdict};
use crate::text::count;

pub struct Report<'a, G> {
    options: &'a Options,
    solution: &'a Solution,
    record: &'a Record,
    game: PhantomData<G>,
}

impl<'a, G: Catalogue> Report<'a, G> {
    pub fn new(options: &'a Options, solution: &'a Solution, record: &'a Record) -> Self {
        Self {
            options,
            solution,
            record,
            game: PhantomData,
        }
    }

    pub fn pass(&self, coverage: &Coverage, elapsed: Duration) -> String {
        let (runs, seed) = (count(self.record.runs, "run"), self.options.seed);
        let seconds = elapsed.as_secs_f64();
        let mut notes = coverage::cases_and_sizes::<G>(coverage).to_vec();
        notes.extend(self.notes_on_a_pass());
        notes.extend(coverage::score::<G>(coverage, None));
        summary(
            format!("ok: no failure in {runs} ({seconds:.1} s, seed {seed})"),
            notes,
        )
    }

    pub fn replay_pass(&self, path: &Path) -> String {
        let inputs = if path.is_dir() {
            let inputs = count(self.record.runs, "input");
            format!("the {inputs} in {}", path.display())
        } else {
            "this input".into()
        };
        summary(
            format!("ok: the program is right on {inputs}"),
            self.notes_on_a_pass(),
        )
    }

    pub fn failure(&self, shrunk: &Shrunk, coverage: &Coverage) -> Result<String> {
        let Record { runs, reruns, .. } = self.record;
        let mut notes = vec![format!(
            "Found on run {runs} with seed {}, then shrunk and replayed in {}.",
            self.options.seed,
            count(reruns, "run")
        )];
        let failure = &shrunk.found.failure;
        notes.extend(
            shrunk
                .caveats
                .iter()
                .map(|&caveat| word_caveat(caveat, failure).into()),
        );
        notes.extend(self.notes_on_a_failure(failure));
        notes.extend(coverage::score::<G>(
            coverage,
            Some(shrunk.found.batch.largest()),
        ));
        Ok(summary(self.verdict(failure), notes) + &self.details(failure)?)
    }

    pub fn replay_failure(&self, file: &Path, failure: &Failure) -> Result<String> {
        let mut notes = vec![format!("Failed on {}", file.display())];
        notes.extend(self.notes_on_a_failure(failure));
        Ok(summary(self.verdict(failure), notes) + &self.details(failure)?)
    }

    pub fn saved(&self, input: &Path) -> String {
        let command = self.options.replay_command::<G>(input);
        format!(
            "\nSaved:  {} and .out\nReplay: {command}\n",
            input.display()
        )
    }

    fn verdict(&self, Failure { verdict, .. }: &Failure) -> String {
        let limits @ Limits { time, memory } = self.options.limits;
        let [time, idle] = [time, Allowance::exactly(limits).idle].map(|time| time.as_secs_f64());
        match verdict {
            Verdict::WrongAnswer | Verdict::WrongFormat => verdict.to_string(),
            Verdict::RuntimeError(exit) => format!("{verdict}: {exit}"),
            Verdict::UndefinedBehaviour(finding) => format!("{verdict}: {finding}"),
            Verdict::OutputLimit { stream, limit } => {
                format!("{verdict}: more than {limit} on {stream}")
            }
            Verdict::MemoryLimit => format!("{verdict}: more than {memory}"),
            Verdict::TimeLimit => format!("{verdict}: still running after {time} s of CPU time"),
            Verdict::Idle => format!(
                "{verdict}: idle, still sleeping or waiting after {idle} s (the limit is {time} s)"
            ),
        }
    }

    fn notes_on_a_pass(&self) -> Vec<String> {
        let (peak, Limits { time, memory }) = (self.record.peak, self.options.limits);
        let mut notes = vec![format!(
            "Usage: at most {:.3} s of CPU time (limit {} s) and {} of memory (limit {memory})",
            peak.cpu.as_secs_f64(),
            time.as_secs_f64(),
            peak.memory,
        )];
        notes.extend(self.notes_on_the_runs());
        if self.solution.has_checked_build() {
            let runs = count(self.record.clean_checks, "run");
            notes.push(format!(
                "The checked build found no undefined behaviour in {runs}."
            ));
        }
        if let [.., last] = &self.record.spoilt_checks[..] {
            let runs = count(self.record.spoilt_checks.len(), "more run");
            notes.push(format!(
                "It could not judge {runs} ({last}), which is no fault."
            ));
        }
        notes
    }

    fn notes_on_a_failure(&self, failure: &Failure) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(finding) = &failure.finding {
            notes.push(format!(
                "The likely cause is undefined behaviour: {finding}"
            ));
        }
        if self.record.start_up.is_none() && self.options.files.is_none() {
            notes.extend(advice::on_silence::<G>(failure, self.solution));
        }
        notes.extend(self.notes_on_the_runs());
        notes
    }

    fn notes_on_the_runs(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.solution.how().map(|how| format!("Built: {how}")));
        let left_out = match self.solution.checks() {
            None | Some(Checks::Sanitizers) => None,
            Some(Checks::Traps) => Some("AddressSanitizer and the lines of faults"),
            Some(Checks::Assertions) => Some("AddressSanitizer and UndefinedBehaviorSanitizer"),
            Some(Checks::Nothing) => Some("all checks for undefined behaviour"),
        };
        notes.extend(left_out.map(|checks| {
            format!("A build with sanitizers did not compile, so {checks} were left out.")
        }));
        if let times @ 1.. = self.record.unrepeated_time_outs {
            let times = count(times, "time-out");
            notes.push(format!(
                "{times} did not repeat on the same input, and so did not count."
            ));
        }
        notes.extend(self.record.in_company.as_ref().map(|verdict| {
            format!(
                "A run failed beside others ({verdict}) but passed alone, so the search went on \
                 with one job."
            )
        }));
        notes
    }

    /// The input, what was expected and what came, and the explanation of a case that was missed.
    fn details(&self, failure: &Failure) -> Result<String> {
        let (test, run) = (&failure.trial.test, &failure.run);
        let mut text = format!("\nInput:\n{}", clip::numbers(&test.input));
        let output = run.output.as_deref().unwrap_or_default();
        let mut mistake = run.mistake.as_ref();
        match (&failure.verdict, mistake) {
            // The checked build was cut short, so its output means nothing.
            (Verdict::UndefinedBehaviour(_), _) => mistake = None,
            (Verdict::WrongAnswer | Verdict::WrongFormat, Some(mistake)) => {
                let found = match (&run.output, &self.options.files, &mistake.note) {
                    (None, Some(names), _) => format!("no file {}", names.output),
                    (_, _, Some(note)) => format!("{} ({note})", mistake.found),
                    _ => mistake.found.clone(),
                };
                text += &format!("Expected: {}\nFound:    {found}\n", mistake.expected);
            }
            _ => {
                text += &format!("Expected:\n{}", clip::numbers(&test.output));
                text += &match output.trim_ascii() {
                    [] => "Printed nothing.\n".into(),
                    _ => format!("Printed:\n{}", clip::numbers(output)),
                };
            }
        }
        if !run.errors.trim_ascii().is_empty() {
            text += &format!("Standard error:\n{}", clip::errors(&run.errors));
        }
        if let Some(mistake) = mistake.filter(|mistake| mistake.is_in_an_answer) {
            text += &format!("\n{}", explain::case_of::<G>(&test.input, mistake.case)?);
        }
        Ok(text)
    }
}

pub fn compile_error<G: Catalogue>(error: &CompileError, options: &Options) -> String {
    let mut notes = vec![format!("Built: {}", error.how)];
    if options.replay.is_none() {
        notes.extend(coverage::score::<G>(&Coverage::default(), None));
    }
    let message = clip::compiler_message(&error.message);
    format!(
        "{}\nThe compiler said:\n{message}",
        summary(error.to_string(), notes)
    )
}

fn summary(verdict: String, notes: Vec<String>) -> String {
    notes
        .iter()
        .fold(verdict, |text, note| text + "\n  " + note)
        + "\n"
}

fn word_caveat(caveat: Caveat, failure: &Failure) -> &'static str {
    match caveat {
        Caveat::OutOfBudget => "Shrinking used up its budget, so a smaller input may fail too.",
        Caveat::Interrupted => "Shrinking was interrupted, so a smaller input may fail too.",
        Caveat::FellBack => "A smaller input failed too, but did not fail again.",
        Caveat::Erratic if failure.verdict.is_time_out() => {
            "This input passed on replay: the program is not deterministic, or is close to the limit."
        }
        Caveat::Erratic => "This input passed on replay: the program is not deterministic.",
    }
}
