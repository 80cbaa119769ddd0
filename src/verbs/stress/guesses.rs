//! Guesses which files a program uses. A name in a source may be in a comment, so only a run can
//! tell whether a guess is right.

use derive_more::Display;

use crate::judge::{Channel, FileNames};

const DATA_ENDINGS: [&str; 6] = [".txt", ".in", ".inp", ".out", ".ans", ".dat"];

/// It is displayed as the change that is made.
#[derive(Display, PartialEq)]
pub enum Guess {
    #[display("it can read {} and write {}", _0.input, _0.output)]
    Files(FileNames),
    #[display("it can read {_0}")]
    Input(String),
    #[display("{_0} is taken as its output")]
    Output(String),
    #[display("it gets the standard streams")]
    Streams,
}

impl Guess {
    pub fn channel(&self) -> Channel {
        match self {
            Self::Files(names) => Channel::Files(names.clone()),
            Self::Input(name) => Channel::InputFile(name.clone()),
            Self::Output(name) => Channel::OutputFile(name.clone()),
            Self::Streams => Channel::Streams,
        }
    }
}

enum Role {
    Input,
    Output,
}

/// One of the judge's files alone, and then each way to use the names that stand in quotes.
pub fn for_a_source(source: &str, judges: Option<&FileNames>) -> Vec<Guess> {
    let mut guesses = Vec::new();
    if let Some(names) = judges {
        guesses.push(Guess::Input(names.input.clone()));
        guesses.push(Guess::Output(names.output.clone()));
    }
    // The search has tried the two together.
    let tried = judges.cloned().map(Guess::Files);
    for guess in from_quotes(source) {
        if !guesses.contains(&guess) && tried.as_ref() != Some(&guess) {
            guesses.push(guess);
        }
    }
    guesses
}

fn from_quotes(source: &str) -> Vec<Guess> {
    let (inputs, outputs) = file_names(source);
    let mut guesses = Vec::new();
    for &input in &inputs {
        guesses.push(Guess::Input(input.into()));
        for &output in outputs.iter().filter(|&&output| output != input) {
            guesses.push(Guess::Files(FileNames::new(input.into(), output.into())));
        }
    }
    for &output in &outputs {
        guesses.push(Guess::Output(output.into()));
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Each guess as `IN>OUT`, with nothing in the place of a stream.
    fn spelt(guesses: &[Guess]) -> String {
        let mut words = Vec::new();
        for channel in guesses.iter().map(Guess::channel) {
            let input = channel.input_file().unwrap_or_default();
            let output = channel.output_file().unwrap_or_default();
            words.push(format!("{input}>{output}"));
        }
        words.join(" ")
    }

    #[test]
    fn a_names_role_comes_from_its_mode_or_else_from_its_words() {
        for (source, expected) in [
            (r#"freopen("a", "r", stdin)"#, "a>"),
            (r#"fopen("out.txt" , "rb+")"#, "out.txt>"),
            ("open('in.txt','wt')", ">in.txt"),
            (r#"fopen("log", "a")"#, ">log"),
            (r#"f("in.txt") + "w""#, "in.txt>"),
            (r#"ifstream f("route.in")"#, "route.in>"),
            (r#"ifstream f("layout.txt")"#, "layout.txt>"),
            (r#"ifstream f("answers.dat")"#, "answers.dat>"),
            (r#"ofstream f("BAI1.OUT")"#, ">BAI1.OUT"),
            (r#"ofstream f("my_output.txt")"#, ">my_output.txt"),
            (r#"ofstream f("1-a.ans")"#, ">1-a.ans"),
            (r#"puts("First"); puts("a.cpp")"#, ""),
            (r#"f(".in"); f("../a.in"); f("d/a.in"); f("no a.in")"#, ""),
            (
                r#"f("a.in"); f("a.out"); f("a.in")"#,
                "a.in> a.in>a.out >a.out",
            ),
            (r#"fopen("a", "r"); fopen("a", "w")"#, "a> >a"),
        ] {
            assert_eq!(spelt(&for_a_source(source, None)), expected, "{source}");
        }
    }

    #[test]
    fn the_judges_files_are_guessed_one_at_a_time_whatever_the_source_names() {
        let names = FileNames::new("nim.in".into(), "nim.out".into());
        for (source, expected) in [
            ("", "nim.in> >nim.out"),
            ("'nim.in' 'nim.out'", "nim.in> >nim.out"),
            ("'nim.in' 'a.out'", "nim.in> >nim.out nim.in>a.out >a.out"),
        ] {
            let guesses = for_a_source(source, Some(&names));
            assert_eq!(spelt(&guesses), expected, "{source}");
        }
    }
}
