//! A source must be right on the standard streams alone, or on the statement's files alone.
//!
//! The streams go first. If they fail, the files get a search of their own, and the channel that
//! got further stands for the program.

use std::time::Duration;

use anyhow::Result;

use super::findings::Findings;
use super::inputs::Inputs;
use super::tester::{Attempt, Failure, LUCKY_PASSES, Setup, Tester};
use crate::cases::Catalogue;
use crate::judge::{Channel, FileNames, Output, Verdict};

/// Leaves the better attempt in the `findings`, also after an error.
pub fn search_both<G: Catalogue>(
    tester: &mut Tester,
    inputs: &mut Inputs,
    names: &FileNames,
    findings: &mut Findings,
) -> Result<()> {
    let mut streams = Attempt::on(Channel::Streams);
    let mut files = Attempt::on(Channel::Files(names.clone()));
    let result = take_turns::<G>(tester, inputs, &mut streams, &mut files);

    let setup = tester.setup();
    if Reach::of(&files, setup) > Reach::of(&streams, setup) {
        if streams.passed > 0 {
            findings.on_the_streams = streams.failures.pop();
        }
        findings.attempt = files;
    } else {
        findings.attempt = streams;
    }
    result
}

fn take_turns<G: Catalogue>(
    tester: &mut Tester,
    inputs: &mut Inputs,
    streams: &mut Attempt,
    files: &mut Attempt,
) -> Result<()> {
    let patience = patience(tester.setup());
    tester.search::<G>(inputs, streams, Some(patience))?;
    if streams.has_begun() {
        return challenge::<G>(tester, inputs, streams, files);
    }
    tester.search::<G>(inputs, files, None)?;
    challenge::<G>(tester, inputs, files, streams)
}

/// A program may hang without its files, and that must cost it less than one time limit. So if the
/// first run on the streams takes this long, it is cut off, and the files go first.
fn patience(setup: &Setup) -> Duration {
    setup.limits.time * 9 / 10
}

/// Searches on the `other` channel, unless that can't get further than the `first`.
fn challenge<G: Catalogue>(
    tester: &mut Tester,
    inputs: &mut Inputs,
    first: &Attempt,
    other: &mut Attempt,
) -> Result<()> {
    let Some(failure) = first.failures.first() else {
        return Ok(());
    };
    // One run spares a second search to a program that has the same bug on both channels.
    if first.passed > LUCKY_PASSES && !tester.passes(failure.repeat().on(other.channel.clone()))? {
        return Ok(());
    }
    tester.search::<G>(inputs, other, None)
}

/// How far an attempt got. The field that matters most comes first.
#[derive(PartialEq, PartialOrd)]
struct Reach {
    passed: usize,
    next_input: NextInput,
}

#[derive(PartialEq, PartialOrd)]
enum NextInput {
    /// The fields decide only which of two failures on one input is shown.
    Failed {
        right_answers: usize,
        has_answers: bool,
        is_in_use: bool,
    },
    NotFailed,
}

impl Reach {
    fn of(attempt: &Attempt, setup: &Setup) -> Self {
        let next_input = match attempt.failures.first() {
            Some(failure) => NextInput::Failed {
                right_answers: failure.wrong_case(),
                has_answers: has_answers(failure),
                is_in_use: is_in_use(failure, setup),
            },
            None => NextInput::NotFailed,
        };
        Self {
            passed: attempt.passed,
            next_input,
        }
    }
}

/// A log is no answers, and neither is what a program prints without end when it has no input.
fn has_answers(failure: &Failure) -> bool {
    let comparison = &failure.run.comparison;
    comparison.has_one_answer_a_case() && comparison.verdict() != Some(Verdict::WrongFormat)
}

/// Whether there is any sign that the program turned to the channel of this failure. Nothing shows
/// that a file was read, so there the file's name in the source has to do.
fn is_in_use(failure: &Failure, setup: &Setup) -> bool {
    let run = &failure.run;
    let Some(name) = run.trial.channel.input_file() else {
        return run.has_read_stdin;
    };
    matches!(run.output, Output::InFile(_)) || setup.source_text().contains(name)
}
