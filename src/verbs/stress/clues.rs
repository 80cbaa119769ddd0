//! Runs the input of a failure in other ways, to learn what causes it.

use std::time::Duration;

use anyhow::Result;

use super::findings::Clue;
use super::tester::{Failure, Referee};
use crate::cases::Solved;
use crate::game::Game;
use crate::judge::Verdict::{RuntimeError, UndefinedBehaviour, WrongAnswer, WrongFormat};
use crate::judge::{Build, Channel, FileNames};

/// Where the judge's build met a limit, the checked one may never end.
const TO_FIND_A_CAUSE: Duration = Duration::from_secs(1);
const DATA_ENDINGS: [&str; 6] = [".txt", ".in", ".inp", ".out", ".ans", ".dat"];
/// Stands for the file of a program that uses a standard stream in its place.
const NO_FILE: &str = "no file";
/// A wrong guess may cost a time limit.
const MOST_GUESSES: usize = 8;

/// Finds a leftover `freopen`, and the like. A name in the source may be in a comment, so the
/// program has to show that it uses the file: by passing, or else by breaking its silence.
pub fn files<G: Game>(referee: &mut Referee, failure: &Failure) -> Result<Option<Clue>> {
    let was_silent = failure.run.is_silent();
    let Some(log) = &referee.setup.build_log else {
        let never_spoke = was_silent && failure.run.trial.number == 1;
        return Ok(G::FILES.filter(|_| never_spoke).map(Clue::Silence));
    };
    let mut likeliest = None;
    for (channel, clue) in guesses(&log.source_text).into_iter().take(MOST_GUESSES) {
        let mut trial = failure.run.trial.clone();
        trial.channel = Some(channel);
        let run = referee.run(trial)?;
        if run.verdict.is_none() {
            return Ok(Some(clue));
        }
        likeliest = likeliest.or((was_silent && !run.is_silent()).then_some(clue));
    }
    Ok(likeliest)
}

/// Each way to use the file names that stand in quotes: pairs first, then single files.
fn guesses(source: &str) -> Vec<(Channel, Clue)> {
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    let pieces = Vec::from_iter(source.split(['"', '\'']).chain([""]));
    for three in pieces.windows(3) {
        let (name, lower) = (three[0], three[0].to_lowercase());
        let mode = (three[1].trim() == ",").then(|| three[2].trim_end_matches(['b', 't', '+']));
        let says_out = |word: &str| word.starts_with("out") || word == "ans";
        let names = match mode {
            _ if !name.starts_with(char::is_alphanumeric) || name.contains(is_odd) => continue,
            Some("r") => &mut inputs,
            Some("w" | "a") => &mut outputs,
            _ if !DATA_ENDINGS.iter().any(|end| lower.ends_with(end)) => continue,
            _ if lower.split(['.', '_', '-']).any(says_out) => &mut outputs,
            _ => &mut inputs,
        };
        names.extend((!names.contains(&name)).then_some(name));
    }
    let guess = |input: &str, output: &str| {
        let (input, output) = (input.to_owned(), output.to_owned());
        let names = FileNames::new(input.clone(), output.clone());
        match (&*input, &*output) {
            (_, NO_FILE) => (Channel::Either(names), Clue::InputFile(input)),
            (NO_FILE, _) => (Channel::Either(names), Clue::OutputFile(output)),
            _ => (Channel::Files(names), Clue::Files(input, output)),
        }
    };
    let pairs = (inputs.iter()).flat_map(|&input| outputs.iter().map(move |&it| (input, it)));
    let all = pairs.chain(inputs.iter().map(|&input| (input, NO_FILE)));
    let all = all.chain(outputs.iter().map(|&output| (NO_FILE, output)));
    let different = all.filter(|(input, output)| input != output);
    different.map(|(from, to)| guess(from, to)).collect()
}

fn is_odd(character: char) -> bool {
    !character.is_alphanumeric() && !"._-".contains(character)
}

/// Asks the checked build why the judge's build fails.
pub fn cause(referee: &mut Referee, failure: &Failure) -> Result<Option<Clue>> {
    let is_a_limit = failure.verdict().is_a_limit();
    let mut trial = failure.run.trial.in_build(Build::Checked);
    trial.short_limit = is_a_limit.then_some(TO_FIND_A_CAUSE);
    let run = referee.run(trial)?;
    Ok(match (failure.verdict(), run.verdict) {
        // Both builds may have met an `assert` of the program's own.
        (RuntimeError(_), Some(RuntimeError(_))) => None,
        (_, Some(UndefinedBehaviour | RuntimeError(_))) => Some(Clue::Cause(run.diagnosis)),
        (_, None) if !is_a_limit => Some(Clue::RightWhenChecked),
        _ => None,
    })
}

/// Gives the program the case that it failed, without the cases before it.
pub fn leftovers<G: Game>(referee: &mut Referee, failure: &Failure) -> Result<Option<Clue>> {
    let (index, cases) = (failure.wrong_case(), &failure.batch().cases);
    let is_that_case = match failure.verdict() {
        WrongAnswer | WrongFormat => true,
        // A crash may lose answers that were still in a buffer.
        RuntimeError(_) => index + 1 == cases.len(),
        _ => false,
    };
    if index == 0 || !is_that_case {
        return Ok(None);
    }
    let mut trial = failure.repeat();
    trial.test = Solved::new::<G>(cases[index].clone().into())?.into();
    let has_passed = referee.run(trial)?.verdict.is_none();
    Ok(has_passed.then_some(Clue::RightAlone(index + 1)))
}
