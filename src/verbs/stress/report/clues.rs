//! Words a clue: what the runs have shown, and what would mend it.

use crate::judge::FileNames;
use crate::verbs::stress::findings::Clue;
use crate::verbs::stress::guesses::Guess;
use crate::verbs::stress::tester::Setup;

pub fn line(clue: &Clue, setup: &Setup) -> String {
    match clue {
        Clue::Files(guess) => match &setup.judges_files {
            // `--files` with other names would only hide a fault that costs every point.
            Some(judges) if setup.is_source() => against_the_judges_files(guess, judges),
            _ => format!("It passes if {guess}. {}", with_the_flag(guess)),
        },
        Clue::Reported(diagnosis) => {
            let report = diagnosis.show("");
            format!("The checked build reports undefined behaviour: {report}")
        }
        Clue::RightWhenChecked => {
            "The checked build passes this input, so the result depends on how it is built.".into()
        }
        Clue::RightAlone { case } => format!("Case {case} passes when it is the only case."),
    }
}

fn against_the_judges_files(guess: &Guess, judges: &FileNames) -> String {
    let FileNames { input, output } = judges;
    match guess {
        Guess::Input(name) if name == input => one_of_two(input, "standard output"),
        Guess::Output(name) if name == output => one_of_two("standard input", output),
        _ => format!("It passes if {guess}, but a judge's files are {input} and {output}."),
    }
}

fn one_of_two(read: &str, written: &str) -> String {
    format!(
        "It uses only one of the two files: it passes if it reads {read} and writes {written}. \
         A judge gives both files or neither."
    )
}

fn with_the_flag(guess: &Guess) -> String {
    match guess {
        Guess::Files(FileNames { input, output }) => {
            format!("Use the standard streams, or --files {input},{output}")
        }
        Guess::Input(_) => "Read standard input, or use --files.".into(),
        Guess::Output(_) => "Write standard output, or use --files.".into(),
    }
}
