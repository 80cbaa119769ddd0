//! `stress` on real processes. Its policy on timing is tested beside its code, with a fake runner.

mod catching;
#[cfg(target_os = "linux")]
mod channels;
#[cfg(target_os = "linux")]
mod checked;
#[cfg(target_os = "linux")]
mod clues;
mod compilers;
#[cfg(target_os = "linux")]
mod grading;
#[cfg(target_os = "linux")]
mod java;
mod limits;
#[cfg(target_os = "linux")]
mod pasting;
mod python;
#[cfg(target_os = "linux")]
mod refusals;
mod replay;
mod report;
mod running;
mod sources;
#[cfg(target_os = "linux")]
mod toolchains;
#[cfg(target_os = "linux")]
mod unix;
#[cfg(target_os = "linux")]
mod variables;

use std::process::Command;

use crate::harness::{Folder, Outcome, contestant};

fn command(folder: &Folder, game: &str, options: &str, fault: &str) -> Command {
    let mut command = folder.command(&format!("{game} stress {options} --"));
    command.arg(contestant()).args([game, fault]);
    command
}

fn stress(folder: &Folder, game: &str, options: &str, fault: &str) -> Outcome {
    Outcome::of(&mut command(folder, game, options, fault), "")
}

/// A short search that must leave no scratch file.
fn stress_fib(options: &str, habit: &str) -> Outcome {
    let folder = Folder::new();
    let outcome = stress(
        &folder,
        "fib",
        &format!("--runs 3 --save . {options}"),
        habit,
    );
    assert_eq!(folder.list("tmp"), [""; 0]);
    outcome
}

impl Outcome {
    /// Status 1, and a report that opens so.
    #[track_caller]
    fn gets(self, verdict: &str) -> Self {
        assert!(self.stdout.starts_with(verdict), "{self:#?}");
        self.exits(1)
    }

    /// The number that follows these words.
    #[track_caller]
    fn figure_after(&self, words: &str) -> f64 {
        let figure = self.line_after(words).split(' ').next();
        figure.unwrap().parse().unwrap()
    }

    /// The rest of the line that holds these words.
    #[track_caller]
    fn line_after(&self, words: &str) -> &str {
        let rest = self.stdout.split_once(words).expect(&self.stdout).1;
        rest.lines().next().unwrap()
    }

    /// Runs the printed replay command in the system's shell.
    fn replay(&self, folder: &Folder) -> Self {
        folder.shell(self.line_after("Replay: "))
    }
}
