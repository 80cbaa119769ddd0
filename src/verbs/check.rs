//! Judges an output file, by the convention of testlib's checkers.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::game::Game;
use crate::input::{Source, is_standard_input};
use crate::judge::{Comparison, Submission, Verdict, compare_all};
use crate::text::output;

/// Gives the verdict on standard error. Judges parse its opening words.
pub fn run<G: Game>(input: &Path, output: &Path, answer: Option<&Path>) -> Result<Option<Verdict>> {
    let files = [input, output].into_iter().chain(answer);
    let piped = files.filter(|path| is_standard_input(path));
    ensure!(
        piped.count() <= 1,
        "only one of the files can be standard input (-)"
    );

    // As in testlib, a missing output is the contestant's fault. A bad input still outranks it.
    let is_missing = !is_standard_input(output) && matches!(output.try_exists(), Ok(false));
    let input = Source::open(input)?;
    let mut contestant = if is_missing {
        None
    } else {
        Some(open(output)?)
    };
    let mut jury = answer.map(open).transpose()?;
    compare_all::<G>(input, contestant.iter_mut().chain(&mut jury).collect())?;

    if let Some(path) = answer
        && let Some(Submission { comparison, .. }) = jury
        && comparison.verdict().is_some()
    {
        bail!(
            "the answer file {} is itself wrong: {comparison}",
            path.display()
        );
    }
    let Some(Submission { comparison, .. }) = contestant else {
        let absence = format!("there is no file {}", output.display());
        return Ok(announce(Some(Verdict::WrongFormat), &absence));
    };
    Ok(announce(comparison.verdict(), &describe(&comparison)))
}

fn open(path: &Path) -> Result<Submission<'static>> {
    Submission::new(Source::open(path)?)
}

fn announce(verdict: Option<Verdict>, details: &str) -> Option<Verdict> {
    let opening = match verdict {
        None => "ok",
        Some(Verdict::WrongFormat) => "wrong output format",
        Some(_) => "wrong answer",
    };
    output::tell(format_args!("{opening} {details}"));
    verdict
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
