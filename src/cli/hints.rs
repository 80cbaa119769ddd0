//! A number or a misspelt verb parses as FILE. These say what was probably meant.

use std::env;
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use clap::{Command, Subcommand};

use super::call::Verb;
use crate::game::Game;
use crate::games::Fib;

pub fn mistaken_file(game: &str, file: &Path) -> Option<String> {
    let word = file
        .to_str()
        .filter(|&word| !matches!(word, "" | "-") && !file.exists())?;
    let hint = if word.bytes().all(|byte| byte.is_ascii_digit()) {
        let lines = if game == Fib::NAME { "" } else { " --lines" };
        format!("to answer a number, use `echo {word} | laststone {game}{lines}`")
    } else {
        let verbs = Verb::augment_subcommands(Command::new(""));
        let mut names = verbs.get_subcommands().map(Command::get_name);
        let verb = names.find(|verb| strsim::jaro(word, verb) > 0.75)?;
        format!("did you mean `laststone {game} {verb}`?")
    };
    Some(format!("there is no file {word}; {hint}"))
}

/// clap calls any word after FILE a subcommand, which misleads.
pub fn clarify(error: clap::Error) -> clap::Error {
    let words: Vec<_> = env::args_os().collect();
    if let (ErrorKind::ArgumentConflict, [_, game, first, ..]) = (error.kind(), &words[..])
        && let Some(extra) = error.get(ContextKind::InvalidSubcommand)
        && let Some(game) = game.to_str().filter(|game| !game.starts_with('-'))
    {
        let hint = mistaken_file(game, Path::new(first));
        let hint = hint.unwrap_or("give one FILE, or a verb right after the game".into());
        return clap::Error::raw(
            error.kind(),
            format!("unexpected argument '{extra}': {hint}"),
        );
    }
    error
}
