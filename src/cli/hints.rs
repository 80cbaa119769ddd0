//! Leads a mistaken call to the right one, where there is no doubt which that is.

use std::path::Path;

use anyhow::{Error, Result, anyhow, bail};
use clap::error::{ContextKind, ErrorKind};

use super::call::{self, is_game, is_verb};
use crate::game::Game;
use crate::judge::{command_line, is_source};
use crate::text::output;

const AFTER_THE_GAME: &str =
    "a game takes one FILE and the flags for answering, or a verb right after the game's name";

/// Replaces clap's message where a word is in the wrong place.
pub fn clarify(mut error: clap::Error) -> clap::Error {
    // This is clap's tip to put `--` before an unknown flag, which never helps here.
    error.remove(ContextKind::Suggested);
    let words = call::words().into_iter().skip(1);
    let words: Vec<_> = words.map(|word| word.display().to_string()).collect();
    let Some((first, rest)) = words.split_first() else {
        return error;
    };
    if is_verb(first) {
        let game = rest.iter().find(|word| is_game(word));
        let game = game.map_or("GAME", String::as_str);
        return wrong_call(format!("the game comes first: laststone {game} {first} …"));
    }
    // clap takes any word after FILE for a verb, and reports a conflict between the two.
    if is_game(first)
        && let Some(extra) = error.get(ContextKind::InvalidSubcommand)
        && let Some(usage) = error.get(ContextKind::Usage)
    {
        return wrong_call(format!(
            "unexpected '{extra}': {AFTER_THE_GAME}\n\n{usage}\n\n\
             `laststone help {first}` lists the verbs."
        ));
    }
    error
}

/// Refuses a FILE that does not exist, if it is really a number or a verb.
pub fn ensure_is_meant_as_file<G: Game>(file: &Path) -> Result<()> {
    let word = file.to_string_lossy();
    let is_number = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    if is_verb(&word) && !file.exists() {
        bail!(wrong_call(format!("unexpected '{word}': {AFTER_THE_GAME}")));
    }
    if is_number && !file.exists() {
        let game = G::NAME;
        let has_counts = G::FORMAT.cases.is_some();
        let flag = if has_counts { " --lines" } else { "" };
        bail!("there is no file {word}; to answer it, use `echo {word} | laststone {game}{flag}`");
    }
    Ok(())
}

/// Adds to the error of a FILE that was no input, if it is a solution.
pub fn suggest_stress<G: Game>(file: &Path, error: Error) -> Error {
    if !is_source(file) || !file.is_file() || error.is::<output::Closed>() {
        return error;
    }
    let call = command_line(&[file]);
    let game = G::NAME;
    anyhow!("{error:#}\nto test a solution, use `laststone {game} stress {call}`")
}

fn wrong_call(hint: String) -> clap::Error {
    clap::Error::raw(ErrorKind::InvalidSubcommand, hint)
}
