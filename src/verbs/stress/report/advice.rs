//! Guesses why a program printed nothing.

use crate::game::Game;
use crate::judge::{Solution, Verdict};
use crate::verbs::stress::tester::Failure;

/// How the usual languages say that a file is missing.
const MISSING_FILE: [&str; 5] = [
    "No such file",
    "NoSuchFile",
    "FileNotFound",
    "kind: NotFound",
    "cannot find the file",
];

/// Requires a program that has passed no run, and that was given no `--files`.
pub fn on_silence<G: Game>(failure: &Failure, solution: &Solution) -> Option<String> {
    let output = failure.run.output.as_ref()?;
    let errors = String::from_utf8_lossy(&failure.run.errors);
    let has_crashed = matches!(failure.verdict, Verdict::RuntimeError(_));
    let misses_a_file = MISSING_FILE.iter().any(|words| errors.contains(words));
    let has_own_cause = has_crashed && !misses_a_file && !errors.trim().is_empty();
    if !output.trim_ascii().is_empty() || has_own_cause {
        return None;
    }

    if solution.source().is_some() {
        let names = solution.other_files();
        let pair = match &names[..] {
            [] => return None,
            [output, input] if output.contains("out") => format!("{input},{output}"),
            [input, output] => format!("{input},{output}"),
            _ => "IN,OUT".into(),
        };
        return Some(format!(
            "It printed nothing, and its source names {}. Use the standard streams, or --files {pair}",
            names.join(" and ")
        ));
    }
    // A C program that can't open its file dies without a word, but so do many others.
    let names_its_file = || G::FILES.is_some_and(|[input, _]| solution.mentions(input));
    let may_help = match failure.verdict {
        Verdict::RuntimeError(_) => misses_a_file || names_its_file(),
        Verdict::WrongAnswer | Verdict::TimeLimit | Verdict::Idle => true,
        _ => false,
    };
    let pair = G::FILES.unwrap_or(["IN", "OUT"]).join(",");
    may_help.then(|| {
        format!("It printed nothing. If it reads and writes files, name them: --files {pair}")
    })
}
