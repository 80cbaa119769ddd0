//! Leads a mistaken call to the right one.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use clap::error::{ContextKind, ErrorKind};
use clap::{Command, Subcommand};
use same_file::Handle;

use super::call::{GameName, Verb};
use crate::game::Game;
use crate::games::{Fib, SeqNim};
use crate::judge::command_line;

/// The words of this call. `help GAME` is another way to write `GAME --help`.
pub fn words() -> Vec<OsString> {
    let mut words: Vec<_> = env::args_os().collect();
    if words.get(1).is_some_and(|word| word == "help") {
        words.remove(1);
        words.push("--help".into());
    }
    words
}

/// Whether the verb is `check`, even if the rest of the call makes no sense.
pub fn is_check() -> bool {
    let words = env::args_os().filter(|word| !word.as_encoded_bytes().starts_with(b"-"));
    let opening: Vec<_> = words.skip(1).take(2).collect();
    opening.iter().any(|word| word == "check") && opening[0] != "help"
}

/// Replaces clap's message where we can tell what was meant.
pub fn clarify(error: clap::Error) -> clap::Error {
    let words = words();
    let extra = match error.kind() {
        ErrorKind::UnknownArgument => error.get(ContextKind::InvalidArg),
        _ => error.get(ContextKind::InvalidSubcommand),
    };
    let hint = match (&words[..], extra.map(ToString::to_string)) {
        ([_, verb, rest @ ..], _) if is_one_of::<Verb>(verb) => Some(verb_before_game(verb, rest)),
        ([_, game, rest @ ..], Some(extra)) if is_one_of::<GameName>(game) => match rest {
            _ if extra.starts_with('-') => late_verb(game, rest),
            [verb, rest @ ..] if verb == "stress" => command_without_dashes(game, rest, &extra),
            _ => late_verb(game, rest).or_else(|| mistaken_operands(game, rest)),
        },
        _ => None,
    };
    hint.map_or(error, wrong_call)
}

/// A number or a verb parses as FILE. This refuses one that names no file, and a file that the
/// answers would go into.
pub fn check_file(game: &str, file: &Path) -> Result<()> {
    let is_stdin = file == Path::new("-");
    if is_stdin || file.exists() {
        ensure!(
            !is_also_the_output((!is_stdin).then_some(file)),
            "the input is also the output, so the answers would be read as cases; \
             write them to another file: `{}{} > answers.txt`",
            call(&words()[1..]),
            if is_stdin { " < FILE" } else { "" },
        );
        return Ok(());
    }
    let (game, rest) = (OsStr::new(game), &words()[2..]);
    if let Some(hint) = late_verb(game, rest) {
        bail!(wrong_call(hint));
    }
    mistaken_operands(game, rest).map_or(Ok(()), |hint| bail!(hint))
}

fn is_also_the_output(file: Option<&Path>) -> bool {
    let is_regular = |file: &File| file.metadata().is_ok_and(|file| file.is_file());
    // A terminal is rightly both, and opening a named pipe twice would disturb it.
    let output = Handle::stdout()
        .ok()
        .filter(|output| is_regular(output.as_file()));
    output.is_some_and(|output| match file {
        Some(path) => path.is_file() && Handle::from_path(path).is_ok_and(|input| input == output),
        None => Handle::stdin().is_ok_and(|input| input == output),
    })
}

/// `stress fib …`, or `check …` with no game.
fn verb_before_game(verb: &OsStr, rest: &[OsString]) -> String {
    let mut rest: Vec<_> = rest.iter().map(OsString::as_os_str).collect();
    let mut ours = rest.iter().take_while(|word| **word != "--");
    let game = ours.position(|word| is_one_of::<GameName>(word));
    let others = if game.is_none() {
        ", or the same for nim-range or seq-nim"
    } else {
        ""
    };
    let game = game.map_or(Fib::NAME.as_ref(), |index| rest.remove(index));
    format!(
        "the game comes first: `{}`{others}",
        call(&[&[game, verb], &rest[..]].concat())
    )
}

/// `fib --lines gen`, or `fib in.txt check …`.
fn late_verb(game: &OsStr, rest: &[OsString]) -> Option<String> {
    let is_for_answering = |word: &OsStr| {
        ["--lines", "--brute", "--explain"]
            .map(OsStr::new)
            .contains(&word)
    };
    let index = rest.iter().position(|word| is_one_of::<Verb>(word))?;
    let mut words: Vec<_> = rest.iter().map(OsString::as_os_str).collect();
    words[..=index].rotate_right(1);
    words.retain(|word| !is_for_answering(word));
    words.insert(0, game);
    let hint = "put a verb right after the game, with none of the flags for answering";
    (index > 0).then(|| format!("{hint}: `{}`", call(&words)))
}

/// `stress python3 sol.py`.
fn command_without_dashes(game: &OsStr, rest: &[OsString], extra: &str) -> Option<String> {
    let index = rest.iter().rposition(|word| word == extra)?;
    let (options, command) = rest.split_at(index.checked_sub(1)?);
    if options.last().is_some_and(is_flag) {
        return None;
    }
    let call = call(
        &[
            &[game.into(), "stress".into()],
            options,
            &["--".into()],
            command,
        ]
        .concat(),
    );
    Some(format!(
        "give one SOURCE, or a command after `--`: `{call}`"
    ))
}

/// `seq-nim 1 2`, `fib chekc in out`, or `fib a.txt b.txt`.
fn mistaken_operands(game: &OsStr, rest: &[OsString]) -> Option<String> {
    let (mut flags, operands): (Vec<_>, Vec<_>) = rest.iter().partition(|word| is_flag(word));
    let first = operands
        .first()?
        .to_str()
        .filter(|word| !is_one_of::<Verb>(word.as_ref()))?;
    let is_number = |word: &&OsString| {
        !word.is_empty() && word.as_encoded_bytes().iter().all(u8::is_ascii_digit)
    };
    let is_misspelt = |verb: &String| strsim::jaro(first, verb) > 0.75;

    let hint = if Path::new(first).exists() {
        let hint = format!(
            "give one FILE at a time: `{}`",
            call(&[game, first.as_ref()])
        );
        return (operands.len() > 1).then_some(hint);
    } else if operands.iter().all(is_number) {
        let numbers: Vec<_> = operands.iter().map(|word| word.to_string_lossy()).collect();
        let lines = OsString::from("--lines");
        // Only seq-nim has cases of several numbers, and only fib has no counts.
        let source = match numbers.len() == 1 || game == SeqNim::NAME {
            true => "echo",
            false => r"printf '%s\n'",
        };
        if (game != Fib::NAME || numbers.len() > 1) && !flags.contains(&&lines) {
            flags.insert(0, &lines);
        }
        let words: Vec<_> = [game]
            .into_iter()
            .chain(flags.iter().map(|flag| flag.as_os_str()))
            .collect();
        format!(
            "to answer numbers, use `{source} {} | {}`",
            numbers.join(" "),
            call(&words)
        )
    } else if first == "help" {
        format!("for help, use `{}`", call(&[game, "--help".as_ref()]))
    } else {
        let verb = names::<Verb>().into_iter().find(is_misspelt)?;
        format!("did you mean `{}`?", call(&[game, verb.as_ref()]))
    };
    Some(format!("there is no file {first}; {hint}"))
}

fn wrong_call(hint: String) -> clap::Error {
    clap::Error::raw(ErrorKind::InvalidSubcommand, hint)
}

fn call(words: &[impl AsRef<OsStr>]) -> String {
    let words = words.iter().map(|word| word.as_ref().to_owned());
    command_line(&Vec::from_iter(
        ["laststone".into()].into_iter().chain(words),
    ))
}

fn is_flag(word: &OsString) -> bool {
    word.len() > 1 && word.as_encoded_bytes().starts_with(b"-")
}

fn names<S: Subcommand>() -> Vec<String> {
    let all = S::augment_subcommands(Command::new(""));
    all.get_subcommands()
        .map(|one| one.get_name().into())
        .collect()
}

fn is_one_of<S: Subcommand>(word: &OsStr) -> bool {
    word.to_str().is_some_and(S::has_subcommand)
}
