//! Guesses from a source's text which files it uses. A name may be in a comment, so only a run can
//! tell whether a guess is right.

use super::findings::Clue;
use crate::judge::{Channel, FileNames};

const DATA_ENDINGS: [&str; 6] = [".txt", ".in", ".inp", ".out", ".ans", ".dat"];

pub struct Guess {
    pub channel: Channel,
    /// What is known if the program passes on that channel.
    pub clue: Clue,
}

enum Role {
    Input,
    Output,
}

/// Each way to use the file names that stand in quotes. Those that only add an input file come
/// first, as the others may leave a program without its input, and so make it hang.
pub fn guesses(source: &str) -> Vec<Guess> {
    let (inputs, outputs) = file_names(source);
    let mut guesses = Vec::new();
    for &input in &inputs {
        guesses.push(Guess {
            channel: Channel::Mixed {
                input: Some(input.into()),
                output: None,
            },
            clue: Clue::InputFile(input.into()),
        });
    }
    for &input in &inputs {
        for &output in outputs.iter().filter(|&&output| output != input) {
            let names = FileNames::new(input.into(), output.into());
            guesses.push(Guess {
                channel: Channel::Files(names.clone()),
                clue: Clue::Files(names),
            });
        }
    }
    for &output in &outputs {
        guesses.push(Guess {
            channel: Channel::Mixed {
                input: None,
                output: Some(output.into()),
            },
            clue: Clue::OutputFile(output.into()),
        });
    }
    guesses
}

/// The likely inputs, and the likely outputs.
fn file_names(source: &str) -> (Vec<&str>, Vec<&str>) {
    let pieces: Vec<_> = source.split(['"', '\'']).collect();
    let mut inputs = Vec::new();
    let mut outputs = Vec::new();
    for (index, &name) in pieces.iter().enumerate() {
        let names = match role(name, mode(&pieces[index + 1..])) {
            Some(Role::Input) => &mut inputs,
            Some(Role::Output) => &mut outputs,
            None => continue,
        };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    (inputs, outputs)
}

/// The `r` of `fopen("name", "rb")`, given the pieces between quotes that follow the name.
fn mode<'a>(following: &[&'a str]) -> Option<&'a str> {
    match following {
        [comma, mode, ..] if comma.trim() == "," => Some(mode.trim_end_matches(['b', 't', '+'])),
        _ => None,
    }
}

fn role(name: &str, mode: Option<&str>) -> Option<Role> {
    let is_usual = |character: char| character.is_alphanumeric() || "._-".contains(character);
    if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_usual) {
        return None;
    }
    match mode {
        Some("r") => Some(Role::Input),
        Some("w" | "a") => Some(Role::Output),
        _ => role_by_name(&name.to_lowercase()),
    }
}

fn role_by_name(name: &str) -> Option<Role> {
    if !DATA_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
        return None;
    }
    let mut words = name.split(['.', '_', '-']);
    if words.any(|word| word.starts_with("out") || word == "ans") {
        Some(Role::Output)
    } else {
        Some(Role::Input)
    }
}
