//! Judges an output file, by the convention of testlib's checkers.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::game::Game;
use crate::input::Source;
use crate::judge::{Comparison, Verdict, compare};
use crate::text::output;

/// Gives the verdict on standard error. Judges parse its opening words.
pub fn run<G: Game>(input: &Path, output: &Path, answer: Option<&Path>) -> Result<Option<Verdict>> {
    let outputs = || [output].into_iter().chain(answer);
    let piped = outputs()
        .chain([input])
        .filter(|&path| path == Path::new("-"));
    ensure!(
        piped.count() <= 1,
        "only one of the files can be standard input (-)"
    );

    // As in testlib, a missing output is the contestant's fault. A bad input still outranks it.
    let is_missing = output != Path::new("-") && matches!(output.try_exists(), Ok(false));
    let (input, present) = (Source::open(input)?, outputs().skip(is_missing.into()));
    let comparisons = compare::<G>(input, present.map(Source::open).collect::<Result<_>>()?)?;
    if let (Some(path), [.., jury]) = (answer, &comparisons[..])
        && jury.first.is_some()
    {
        bail!("the answer file {} is itself wrong: {jury}", path.display());
    }

    let (verdict, details) = if is_missing {
        let absence = format!("there is no file {}", output.display());
        (Some(Verdict::WrongFormat), absence)
    } else {
        (comparisons[0].verdict(), describe(&comparisons[0]))
    };
    let opening = match verdict {
        None => "ok",
        Some(Verdict::WrongFormat) => "wrong output format",
        Some(_) => "wrong answer",
    };
    output::tell(format_args!("{opening} {details}"));
    Ok(verdict)
}

fn describe(comparison: &Comparison) -> String {
    let mut line = comparison.to_string();
    if comparison.first.is_none() {
        if let Some(oddity) = comparison.oddity {
            line += &format!(", but a judge would reject its {oddity}");
        }
        if comparison.shares_lines {
            line += "; answers share a line, so judges that compare lines would reject them";
        }
    }
    line
}
