//! Words the result of a stress test, in at most a screen.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;
use std::{env, str};

use anyhow::Result;
use num_bigint::BigUint;

use super::program::Ending;
use super::search::Coverage;
use super::shrink::Shrunk;
use super::streams::Flood;
use super::tester::Failure;
use super::{DEFAULT_TIME_LIMIT, Options, system};
use crate::cases::{Catalogue, Subtask};
use crate::game::Game;
use crate::input::{Mode, PowerOfTen, Reader, Source};
use crate::text::{abridge, count, escape};
use crate::verbs::compare::Fault;
use crate::verbs::explain;

const MAX_LINES: usize = 6;
const WIDTH: usize = 100;

pub fn pass<G: Game>(coverage: &Coverage, seed: u64, elapsed: Duration) -> String {
    let Coverage {
        small,
        extreme,
        boundary,
        random,
        ..
    } = coverage;
    let (runs, seconds) = (count(coverage.runs, "run"), elapsed.as_secs_f64());
    let largest = bound(&coverage.largest);
    let last_small: Vec<_> = coverage.last_small.iter().map(BigUint::to_string).collect();
    let (last_small, mut sizes) = match G::FORMAT.row {
        None => (
            format!("n = {}", last_small[0]),
            format!("n up to {largest}"),
        ),
        Some(_) => (
            format!("the piles {}", last_small.join(" ")),
            format!(
                "piles up to {largest}, rows up to {}",
                count(coverage.longest_case, "pile")
            ),
        ),
    };
    if G::FORMAT.cases.is_some() {
        sizes += &format!(", inputs up to {}", count(coverage.most_cases, "case"));
    }
    format!(
        "ok: no failure in {runs} ({seconds:.1} s, seed {seed})\n  \
         Cases: {small} small (in order, up to {last_small}), {extreme} extreme, \
         {boundary} boundary, {random} random\n  \
         Sizes: {sizes}\n{}",
        subtasks(&coverage.subtasks).map_or(String::new(), |passed| format!("  Score: {passed}\n")),
    )
}

fn bound(number: &BigUint) -> String {
    let digits = number.to_string();
    match digits.trim_end_matches('0') {
        "1" => PowerOfTen(digits.len() as u32 - 1).to_string(),
        _ => abridge(digits),
    }
}

/// The subtasks nest, so the last speaks for them all.
fn subtasks(passed: &[&Subtask]) -> Option<String> {
    let last = passed.last()?;
    Some(format!("passes n ≤ {} ({} points)", last.max, last.points))
}

/// The verdict, and what the search and the shrinking add to it.
pub fn summary<G: Catalogue>(
    shrunk: &Shrunk,
    mut coverage: Coverage,
    runs: usize,
    options: &Options,
) -> String {
    let (found_at, failure) = (coverage.runs + 1, &shrunk.failure);
    let mut lines = vec![
        verdict(failure, options),
        format!(
            "Found on run {found_at} with seed {}, then shrunk and replayed in {}.",
            options.seed,
            count(runs - found_at, "run")
        ),
    ];
    if shrunk.ran_out {
        lines.push("Shrinking used up its budget, so a smaller input may fail too.".into());
    }
    if !shrunk.repeats {
        let or_slow = if failure.timed_out() {
            ", or is close to the time limit"
        } else {
            ""
        };
        lines.push(format!(
            "This input passed on replay: the program is not deterministic{or_slow}."
        ));
    }
    if !G::SUBTASKS.is_empty() {
        // Shrinking may have led down into a subtask that the search had passed.
        coverage
            .subtasks
            .retain(|subtask| subtask.max.value() < *shrunk.input.largest());
        let passed = subtasks(&coverage.subtasks);
        lines.push(format!(
            "The program {}.",
            passed.unwrap_or("passes no subtask".into())
        ));
    }
    let is_silent = failure
        .run
        .output
        .as_ref()
        .is_some_and(|output| output.trim_ascii().is_empty());
    if found_at == 1 && is_silent && options.files.is_none() {
        lines.push(
            "It printed nothing. If it reads and writes files, name them: --files nim.in,nim.out"
                .into(),
        );
    }
    lines.join("\n") + "\n\n"
}

pub fn verdict(failure: &Failure, options: &Options) -> String {
    match (&failure.run.ending, &failure.mistake) {
        (Ending::TimedOut, _) => format!(
            "time limit: still running after {} s",
            options.time_limit.as_secs_f64()
        ),
        (Ending::Flooded(Flood { stream, mebibytes }), _) => {
            format!("output limit: more than {mebibytes} MiB on {stream}")
        }
        (Ending::Exited(status), _) if !status.success() => format!("runtime error: {status}"),
        (_, Some(mistake)) if mistake.fault == Fault::WrongFormat => "wrong format".into(),
        _ => "wrong answer".into(),
    }
}

/// The input, what was expected and found, and the explanation of that case.
pub fn details<G: Game>(failure: &Failure, options: &Options) -> Result<String> {
    let Failure { test, run, mistake } = failure;
    let mut text = format!("Input:\n{}", head(str::from_utf8(&test.input)?));
    if let Some(mistake) = mistake {
        let found = match (&run.output, &options.files, &mistake.note) {
            (None, Some(names), _) => format!("no file {}", names.output),
            (_, _, Some(note)) => format!("{} ({note})", mistake.found),
            _ => mistake.found.clone(),
        };
        text += &format!("Expected: {}\nFound:    {found}\n", mistake.expected);
    } else {
        text += &format!(
            "Expected, and found:\n{}",
            head(str::from_utf8(&test.output)?)
        );
    }
    if matches!(run.ending, Ending::Exited(status) if !status.success())
        && !run.end_of_errors.is_empty()
    {
        text += &format!("End of standard error:\n{}", tail(&run.end_of_errors));
    }

    let source = Source::new("the input", &test.input[..]);
    let mut reader = Reader::new(source, G::FORMAT, Mode::Lenient)?.with_excerpts();
    let case = mistake.as_ref().map_or(1, |mistake| mistake.case);
    while reader.next_case()? && reader.case_number() < case {
        G::read(&mut reader)?;
    }
    Ok(format!("{text}\n{}", explain::read_case::<G>(&mut reader)?))
}

fn head(text: &str) -> String {
    let shorten = |line: &str| match line.split(' ').count() {
        1 => format!("  {}\n", abridge(line)),
        _ => format!("  {}\n", escape(line.as_bytes(), WIDTH / 2)),
    };
    let shown: String = text.lines().take(MAX_LINES).map(shorten).collect();
    match text.lines().skip(MAX_LINES).count() {
        0 => shown,
        more => format!("{shown}  … and {}\n", count(more, "more line")),
    }
}

fn tail(bytes: &[u8]) -> String {
    let lines: Vec<_> = bytes
        .trim_ascii_end()
        .split(|&byte| byte == b'\n')
        .collect();
    let shorten = |line: &&[u8]| {
        // The cut falls between characters.
        let mut starts = line.len().saturating_sub(WIDTH)..line.len();
        let start = starts
            .find(|&start| start == 0 || line[start] & 0xC0 != 0x80)
            .unwrap_or(0);
        let cut = if start > 0 { "…" } else { "" };
        format!(
            "  {cut}{}\n",
            escape(line[start..].trim_ascii_end(), 2 * WIDTH)
        )
    };
    lines[lines.len().saturating_sub(MAX_LINES)..]
        .iter()
        .map(shorten)
        .collect()
}

pub fn replay_command<G: Game>(input: &Path, options: &Options) -> String {
    let mut words: Vec<OsString> = env::args_os().take(1).collect();
    words.extend([
        G::NAME.into(),
        "stress".into(),
        "--replay".into(),
        input.into(),
    ]);
    if options.time_limit != DEFAULT_TIME_LIMIT {
        words.extend([
            "--time-limit".into(),
            options.time_limit.as_secs_f64().to_string().into(),
        ]);
    }
    if let Some(names) = &options.files {
        words.extend([
            "--files".into(),
            format!("{},{}", names.input, names.output).into(),
        ]);
    }
    words.push("--".into());
    let quoted: Vec<_> = words
        .iter()
        .chain(&options.program)
        .map(|word| shell_word(word))
        .collect();
    quoted.join(" ")
}

fn shell_word(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    let is_plain = |character: char| character.is_alphanumeric() || "-_./:+".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    format!("'{}'", word.replace('\'', system::QUOTE_IN_QUOTES))
}
