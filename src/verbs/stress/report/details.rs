//! Shows the input of a failure, and what came of it.

use std::ffi::OsStr;

use anyhow::Result;

use super::clip;
use crate::cases::{Batch, Solved};
use crate::game::{Game, explain};
use crate::judge::{Build, Mismatch, Output, Run, Verdict};
use crate::verbs::stress::options::Subject;

pub fn details<G: Game>(run: &Run, subject: &Subject) -> Result<String> {
    let mut text = String::from("\n");
    if let Some(mismatch) = mismatch(run)
        && is_out_of_view(run)
    {
        text += &last_cases::<G>(&run.trial.test, mismatch.case as usize)?;
        text += &answer_in_its_case(run, mismatch);
    } else {
        text += &format!("Input:\n{}", clip::numbers(&run.trial.test.input));
        text += &answers(run);
    }
    text += miscount(run);
    text += &errors(run, subject);
    Ok(text)
}

/// The game is explained only for an answer that was given, and is wrong in more than letter case.
pub fn reason_in_the_game<G: Game>(run: &Run) -> Result<String> {
    if let Some(mismatch) = mismatch(run)
        && run.verdict == Some(Verdict::WrongAnswer)
        && run.trial.build == Build::Judge
        && run.comparison.has_one_answer_a_case()
        && !mismatch.found.eq_ignore_ascii_case(&mismatch.expected)
    {
        let reason = explain::case_of::<G>(&run.trial.test.input, mismatch.case)?;
        return Ok(format!("\n{reason}"));
    }
    Ok(String::new())
}

/// After a crash or a limit, the output was cut short, so its first mismatch means nothing.
fn mismatch(run: &Run) -> Option<&Mismatch> {
    match run.untimely_end() {
        None => run.comparison.first.as_ref(),
        Some(_) => None,
    }
}

/// Whether one case has failed, and the start of the input might not show it. An odd encoding is
/// the fault of no one case.
fn is_out_of_view(run: &Run) -> bool {
    let test = &run.trial.test;
    let has_many_cases = test.batch.cases.len() > 1 && !clip::is_short(&test.input);
    has_many_cases && run.comparison.oddity.is_none()
}

/// The failing case, and the one before it, which may have left something behind.
fn last_cases<G: Game>(test: &Solved, failing: usize) -> Result<String> {
    let cases = &test.batch.cases;
    let first = (failing - 1).max(1);
    let in_view: Batch = cases[first - 1..failing].iter().cloned().collect();
    let input = Solved::new::<G>(in_view)?.input;
    let count_of_cases = b"2\n".len();
    let lines = clip::numbers(&input[count_of_cases..]);
    let which = if first == failing {
        format!("case {failing}")
    } else {
        format!("cases {first} and {failing}")
    };
    Ok(format!("Input, {which} of {}:\n{lines}", cases.len()))
}

/// For an input that is shown from its start.
fn answers(run: &Run) -> String {
    if let Some(mismatch) = mismatch(run) {
        let is_odd = run.comparison.oddity.is_some();
        if run.comparison.has_one_answer_a_case() && !is_odd && run.trial.test.batch.cases.len() > 1
        {
            return answer_in_its_case(run, mismatch);
        }
        if run.comparison.has_one_answer_a_case() || is_odd || run.output.is_blank() {
            return one_answer(run, mismatch);
        }
    }
    let has_printed_too_much = matches!(run.verdict, Some(Verdict::OutputLimit(..)));
    if run.trial.build == Build::Checked && mismatch(run).is_none() && !has_printed_too_much {
        // It was stopped at a fault, and its answers are beside the point.
        return String::new();
    }
    let expected = format!("Expected:\n{}", clip::numbers(&run.trial.test.output));
    let printed = run.output.written();
    if printed.trim_ascii().is_empty() {
        expected + "Printed nothing.\n"
    } else {
        expected + &format!("Printed:\n{}", clip::printed(printed))
    }
}

fn answer_in_its_case(run: &Run, mismatch: &Mismatch) -> String {
    format!("In case {}:\n{}", mismatch.case, one_answer(run, mismatch))
}

fn one_answer(run: &Run, mismatch: &Mismatch) -> String {
    let found = match (&run.output, &mismatch.note) {
        (Output::NoFile { name, .. }, _) => format!("no file {name}"),
        (_, Some(note)) => format!("{} ({note})", mismatch.found),
        (_, None) => mismatch.found.clone(),
    };
    format!("Expected: {}\nFound:    {found}\n", mismatch.expected)
}

fn miscount(run: &Run) -> &'static str {
    if mismatch(run).is_none() || run.output.is_blank() || run.comparison.oddity.is_some() {
        ""
    } else if run.comparison.has_extra {
        "There is extra output. A judge takes one answer a case, and no more.\n"
    } else if run.comparison.has_missing {
        "There are fewer answers than cases.\n"
    } else {
        ""
    }
}

fn errors(run: &Run, subject: &Subject) -> String {
    if run.errors.trim_ascii().is_empty() {
        return String::new();
    }
    let source = match subject {
        Subject::Source(path) => path.file_name().and_then(OsStr::to_str),
        Subject::Command(_) => None,
    };
    format!("Standard error:\n{}", clip::errors(&run.errors, source))
}
