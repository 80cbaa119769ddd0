//! Points at the cause of a failure, where there is a sign of one.

use crate::game::{Game, Limits};
use crate::judge::{BuildLog, Run, Verdict, stack_within_reach};
use crate::verbs::stress::shrink::Shrunk;

const DATA_ENDINGS: [&str; 6] = [".txt", ".in", ".inp", ".out", ".ans", ".dat"];

pub fn likely_causes(shrunk: &Shrunk, limits: Limits) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(cause) = &shrunk.cause {
        let cause = cause.show("the checked build crashes");
        notes.push(format!("The likely cause is undefined behaviour: {cause}"));
    }
    let judges = limits.memory.as_stack();
    let here = stack_within_reach(judges);
    if here < judges
        && matches!(shrunk.best.verdict(), Verdict::RuntimeError(exit) if exit.is_crash())
    {
        let stack = format!("The stack is capped at {here} here, and has {judges} on a judge");
        notes.push(stack + ", where a deep recursion may pass.");
    }
    notes
}

/// Finds a leftover `freopen`, and the like.
/// Requires a program that has passed no run, and that was given no `--files`.
pub fn on_silence<G: Game>(run: &Run, log: Option<&BuildLog>) -> Option<String> {
    if !run.output.as_ref()?.trim_ascii().is_empty() {
        return None;
    }
    let Some(log) = log else {
        let pair = G::FILES?.join(",");
        return Some(format!(
            "It printed nothing. For the statement's files, add --files {pair}"
        ));
    };
    let names = data_files::<G>(&log.source_text);
    let pair = match names[..] {
        [] => return None,
        [output, input] if output.contains("out") => format!("{input},{output}"),
        [input, output] => format!("{input},{output}"),
        _ => "IN,OUT".into(),
    };
    Some(format!(
        "It printed nothing, and its source names {}. Use the standard streams, or --files {pair}",
        names.join(" and ")
    ))
}

/// The file names that stand in quotes. The statement's own files are left out, as they work.
fn data_files<G: Game>(source: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for name in source.split(['"', '\'']) {
        let is_name = name
            .chars()
            .all(|it| it.is_alphanumeric() || "._-".contains(it));
        let is_data = DATA_ENDINGS
            .iter()
            .any(|end| name.to_lowercase().ends_with(end));
        let is_given = G::FILES.is_some_and(|given| given.contains(&name));
        if is_name && is_data && !is_given && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
