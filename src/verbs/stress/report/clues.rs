//! Words a clue: what the runs have shown, and what would mend it.

use crate::judge::FileNames;
use crate::verbs::stress::findings::Clue;
use crate::verbs::stress::guesses::Guess;
use crate::verbs::stress::tester::Setup;

const FULL_STACK: &str = "With half the judge's stack it crashes. Look for a recursion that never \
                          ends, or a huge local array.";

pub fn line(clue: &Clue, setup: &Setup) -> String {
    match clue {
        Clue::Files(guess) => about_files(guess, setup),
        Clue::Reported(diagnosis) => {
            let report = diagnosis.show("");
            format!("The checked build reports undefined behaviour: {report}")
        }
        Clue::RightWhenChecked => {
            "The checked build passes this input, so the result depends on how it is built.".into()
        }
        Clue::RightAlone { case } => format!("Case {case} passes when it is the only case."),
        Clue::FullStack => FULL_STACK.into(),
    }
}

/// The program may have other bugs, so these lines speak only of the input that has passed.
fn about_files(guess: &Guess, setup: &Setup) -> String {
    let judges = setup.judges_files.as_ref().filter(|_| setup.is_source());
    let Some(FileNames { input, output }) = judges else {
        return format!("It passes this input if {guess}. {}", mend(guess));
    };
    // `--files` with other names would only hide a fault that costs every point.
    let wanted = if setup.has_only_the_files {
        format!(", but --files names {input} and {output}.")
    } else {
        format!(", but a judge's files are {input} and {output}.")
    };
    let (read, written) = match guess {
        Guess::Input(name) if name == input => (input.as_str(), "standard output"),
        Guess::Output(name) if name == output => ("standard input", output.as_str()),
        _ => return format!("It passes this input if {guess}{wanted}"),
    };
    let ending = if setup.has_only_the_files {
        &wanted
    } else {
        ". A judge gives both files or neither."
    };
    format!(
        "It uses only one of the two files: it passes this input if it reads {read} and writes \
         {written}{ending}"
    )
}

/// `--files` takes two names, so it is no mend for a program with one file.
fn mend(guess: &Guess) -> String {
    match guess {
        Guess::Files(FileNames { input, output }) => {
            format!("Use the standard streams, or --files {input},{output}")
        }
        Guess::Input(_) => "Read standard input.".into(),
        Guess::Output(_) => "Write standard output.".into(),
        Guess::Streams => "Use the files, or leave out --files.".into(),
    }
}
