//! Judges an output file, by the convention of testlib's checkers.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::game::Game;
use crate::input::Source;
use crate::judge::{Fault, compare};
use crate::text::output;

/// Gives the verdict on standard error. Judges parse its opening words.
pub fn run<G: Game>(input: &Path, output: &Path, answer: Option<&Path>) -> Result<Option<Fault>> {
    let outputs = || [output].into_iter().chain(answer);
    let piped = outputs()
        .chain([input])
        .filter(|&path| path == Path::new("-"));
    ensure!(
        piped.count() <= 1,
        "only one of the files can be standard input (-)"
    );

    let input = Source::open(input)?;
    let judgements = compare::<G>(input, outputs().map(Source::open).collect::<Result<_>>()?)?;
    if let (Some(path), [_, jury]) = (answer, &judgements[..])
        && jury.first.is_some()
    {
        bail!("the answer file {} is itself wrong: {jury}", path.display());
    }

    let judgement = &judgements[0];
    let fault = judgement.first.as_ref().map(|mistake| mistake.fault);
    let verdict = match fault {
        None => "ok",
        Some(Fault::WrongAnswer) => "wrong answer",
        Some(Fault::WrongFormat) => "wrong output format",
    };
    let warning = judgement.oddity.filter(|_| fault.is_none());
    let warning = warning.map_or(String::new(), |oddity| {
        format!(", but a judge would reject its {oddity}")
    });
    output::tell(format_args!("{verdict} {judgement}{warning}"));
    Ok(fault)
}
