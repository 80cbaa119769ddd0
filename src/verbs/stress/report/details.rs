//! Shows the input of a failure, and what came of it.

use std::ffi::OsStr;

use anyhow::Result;

use super::clip;
use crate::game::{Game, explain};
use crate::judge::Verdict;
use crate::verbs::stress::options::{Options, Subject};
use crate::verbs::stress::tester::Failure;

/// The game is explained only for an answer that was given and is wrong.
pub fn details<G: Game>(failure: &Failure, options: &Options) -> Result<String> {
    let run = &failure.run;
    let (test, comparison) = (&run.trial.test, &run.comparison);
    let printed = run.output.as_deref().unwrap_or_default();
    let is_one_a_case = !comparison.has_missing && !comparison.has_extra;
    let is_silent = run.is_silent();
    // After a crash or a limit, the output was cut short, so its first mismatch means nothing.
    let has_ended = matches!(
        run.verdict,
        Some(Verdict::WrongAnswer | Verdict::WrongFormat)
    );
    let mismatch = comparison.first.as_ref().filter(|_| has_ended);

    let mut text = format!("\nInput:\n{}", clip::numbers(&test.input));
    match mismatch {
        Some(mismatch) if is_one_a_case || is_silent || comparison.oddity.is_some() => {
            let found = match (&run.output, &options.files, &mismatch.note) {
                (None, Some(names), _) => format!("no file {}", names.output),
                (_, _, Some(note)) => format!("{} ({note})", mismatch.found),
                _ => mismatch.found.clone(),
            };
            text += &format!("Expected: {}\nFound:    {found}\n", mismatch.expected);
        }
        None if failure.verdict() == Verdict::UndefinedBehaviour => {}
        _ => {
            text += &format!("Expected:\n{}", clip::numbers(&test.output));
            text += &match is_silent {
                true => "Printed nothing.\n".into(),
                false => format!("Printed:\n{}", clip::numbers(printed)),
            };
            if has_ended && comparison.has_extra {
                text += "That has extra output. A judge takes one answer a case, and no more.\n";
            } else if has_ended {
                text += "That is fewer answers than there are cases.\n";
            }
        }
    }
    if !run.errors.trim_ascii().is_empty() {
        let source = match &options.subject {
            Subject::Source(path) => path.file_name().and_then(OsStr::to_str),
            Subject::Command(_) => None,
        };
        text += &format!("Standard error:\n{}", clip::errors(&run.errors, source));
    }
    let is_wrong = is_one_a_case && failure.verdict() == Verdict::WrongAnswer;
    if let Some(mismatch) = mismatch.filter(|_| is_wrong) {
        text += &format!("\n{}", explain::case_of::<G>(&test.input, mismatch.case)?);
    }
    Ok(text)
}
