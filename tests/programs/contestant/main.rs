//! `contestant GAME FAULT` solves a game as a competitor might, with one fault or habit.
//! The fault `IN+OUT` is to use those two files.
//! It shares no code with the product, so with the fault `none` it is a naive twin too.

mod games;
mod habits;

use std::{env, fs, io, process};

fn main() {
    let words: Vec<_> = env::args().collect();
    let (game, fault) = match &words[1..] {
        [game, fault] => (game.as_str(), fault.as_str()),
        [] => ("fib", "none"),
        _ => return compile(&words),
    };
    if !is_known(game, fault) {
        // The test's `Folder` fails on finding this file, whatever verdict the test expects.
        fs::write(habits::trace("unknown-fault"), fault).unwrap();
        process::exit(1);
    }
    habits::before_reading(fault);
    if let Some((input, output)) = fault.split_once('+') {
        let answers = games::solve(game, &fs::read_to_string(input).unwrap(), "none");
        println!("chatter");
        return fs::write(output, answers).unwrap();
    }
    let input = io::read_to_string(io::stdin()).unwrap();
    habits::on_input(fault, &input);
    habits::print(fault, &games::solve(game, &input, fault));
}

fn is_known(game: &str, fault: &str) -> bool {
    let has_a_value = ["appends-U-", "exits-"]
        .iter()
        .any(|it| fault.starts_with(it));
    let mut names = games::faults_of(game)
        .split(' ')
        .chain(habits::NAMES.split(' '));
    has_a_value || fault.contains('+') || names.any(|name| name == fault)
}

/// Given a compiler's arguments, it plays an old one, whose every output is a right `fib`.
fn compile(words: &[String]) {
    let is_too_new =
        |word: &&String| word.starts_with("-std=gnu++2") || word.starts_with("-fsanitize");
    if let Some(flag) = words.iter().find(is_too_new) {
        eprintln!("error: unrecognized option '{flag}'");
        process::exit(1);
    }
    let output = words.iter().skip_while(|word| *word != "-o").nth(1);
    fs::copy(env::current_exe().unwrap(), output.unwrap()).unwrap();
}
