//! Words a failure: its verdict, how it was found, and what may have caused it.

use anyhow::Result;

use super::details::details;
use super::{Report, clip, indented};
use crate::cases::Catalogue;
use crate::game::Limits;
use crate::judge::{Allowance, Verdict, stack_within_reach};
use crate::text::count;
use crate::verbs::stress::findings::{Clue, Step};
use crate::verbs::stress::inputs::Inputs;
use crate::verbs::stress::tester::Failure;

impl Report<'_> {
    pub(super) fn of_a_failure<G: Catalogue>(&self, failure: &Failure) -> Result<String> {
        let (findings, limits) = (self.findings, self.options.limits);
        let is_checked = !failure.is_the_judges();
        let mut notes = Vec::from_iter(findings.clues.iter().map(Clue::to_string));
        notes.push(self.history(&findings.failures[0], failure));
        notes.extend(findings.caveats.iter().map(ToString::to_string));
        notes.extend(self.why_it_stopped());
        if is_checked {
            let runs = count(findings.passed, "run");
            notes.push(format!("The judge's build passed all {runs}."));
        }
        notes.extend(lack_of_stack(failure, limits));
        let has_cause = (findings.clues.iter()).any(|clue| matches!(clue, Clue::Cause(_)));
        notes.extend(self.builds(is_checked || has_cause));
        notes.extend(self.notes_on_the_runs());
        notes.extend(self.score::<G>());

        let mut text = format!("{}\n{}", headline(failure, limits), indented(notes));
        if let Some(log) = (self.setup.build_log.as_ref()).filter(|it| !it.warnings.is_empty()) {
            text += &format!("\nThe compiler warned:\n{}", clip::warnings(&log.warnings));
        }
        Ok(text + &details::<G>(failure, self.options)?)
    }

    /// How the failure was found, and what shrinking made of it.
    fn history(&self, first: &Failure, best: &Failure) -> String {
        let (number, seed) = (first.run.trial.number, self.options.seed);
        let fault = |it: &Failure| (it.verdict(), it.run.diagnosis.place.clone());
        let runs = count(self.findings.shrinking_runs, "run");
        if let Inputs::Replay(replay) = self.inputs {
            format!("Failed on {}", replay.files[number - 1].display())
        } else if first.batch() == best.batch() {
            format!("Found on run {number} with seed {seed}.")
        } else if fault(first) == fault(best) && best.batch().extent() < first.batch().extent() {
            format!("Found on run {number} with seed {seed}, then shrunk in {runs}.")
        } else {
            let place = fault(first).1.map(|place| format!(" at {place}"));
            let gave = format!("gave `{}`{}", first.verdict(), place.unwrap_or_default());
            format!(
                "With seed {seed}, run {number} {gave}. Shrinking led to this failure in {runs}."
            )
        }
    }

    fn why_it_stopped(&self) -> Option<String> {
        let cause = self.findings.halt.as_ref()?;
        let consequence = match self.findings.step {
            Step::Searching => "the input was not repeated, and its failure may be a stray one",
            Step::TryingTools => "the tools were not tested, and could be the cause",
            Step::Shrinking => "a smaller input may fail too",
            Step::Explaining => "the search for the cause was not finished",
        };
        Some(format!("Stopped early ({cause:#}), so {consequence}."))
    }
}

fn lack_of_stack(failure: &Failure, limits: Limits) -> Option<String> {
    let judges = limits.memory.as_stack();
    let here = stack_within_reach(judges);
    let is_crash = matches!(failure.verdict(), Verdict::RuntimeError(exit) if exit.is_crash());
    let stack = format!("The stack is capped at {here} here, and has {judges} on a judge");
    (is_crash && here < judges).then(|| stack + ", where a deep recursion may pass.")
}

fn headline(failure: &Failure, limits: Limits) -> String {
    let (verdict, run) = (failure.verdict(), &failure.run);
    let [time, idle] = [limits.time, Allowance::exactly(limits).idle].map(|it| it.as_secs_f64());
    let detail = match verdict {
        Verdict::WrongAnswer | Verdict::WrongFormat => return verdict.to_string(),
        Verdict::RuntimeError(exit) => exit.to_string(),
        Verdict::UndefinedBehaviour => run.diagnosis.show(match run.verdict {
            Some(Verdict::RuntimeError(_)) => "the checked build crashes",
            _ => "the checked build answers wrongly",
        }),
        Verdict::OutputLimit(stream, limit) => format!("more than {limit} on {stream}"),
        Verdict::MemoryLimit => format!("more than {}", limits.memory),
        Verdict::TimeLimit => format!("still running after {time} s of CPU time"),
        Verdict::Idle => format!("idle, asleep or waiting for {idle} s (the limit is {time} s)"),
    };
    format!("{verdict}: {detail}")
}
