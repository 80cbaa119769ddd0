//! Words a failure: its verdict and its cause, then what it looks like, and then how it was found.

use anyhow::Result;

use super::details::{details, reason_in_the_game};
use super::{Report, clues, indented, paragraph};
use crate::cases::Catalogue;
use crate::game::Limits;
use crate::judge::{Allowance, Run, Verdict, stack_within_reach};
use crate::text::count;
use crate::verbs::stress::findings::{Caveat, Clue, Step};
use crate::verbs::stress::inputs::Inputs;
use crate::verbs::stress::tester::Failure;

impl Report<'_> {
    pub(super) fn of_a_failure<G: Catalogue>(&self, failure: &Failure) -> Result<String> {
        let mut text = headline(failure, self.options.limits) + "\n";
        text += &indented(self.causes(failure));
        text += &indented(self.score());
        text += &details::<G>(&failure.run, &self.options.subject)?;
        text += &self.warnings(|_| true);
        // Once a cause is named, the game's theory would only lead away from it.
        if self.findings.clues.is_empty() {
            text += &reason_in_the_game::<G>(&failure.run)?;
        }
        text += &self.other_findings();
        text += &paragraph(&self.how_it_was_found(failure));
        Ok(text)
    }

    fn causes(&self, failure: &Failure) -> Vec<String> {
        let mut lines = Vec::new();
        for clue in &self.findings.clues {
            lines.push(clues::line(clue, self.setup));
        }
        if self.findings.is_erratic() {
            lines.push(Caveat::Erratic.to_string());
        }
        lines.extend(lack_of_stack(failure, self.options.limits));
        lines
    }

    fn how_it_was_found(&self, failure: &Failure) -> Vec<String> {
        let findings = self.findings;
        let mut lines = vec![self.history(&findings.attempt.failures[0], failure)];
        for &caveat in &findings.caveats {
            if caveat != Caveat::Erratic {
                lines.push(caveat.to_string());
            }
        }
        lines.extend(self.why_it_stopped());
        if !failure.is_the_judges() {
            let runs = count(findings.attempt.passed, "run");
            lines.push(format!("The judge's build passed all {runs}."));
        }
        lines.extend(self.notes_on_the_runs());
        let has_its_clue = findings.clues.iter().any(Clue::is_from_the_checked_build);
        lines.extend(self.builds(has_its_clue || !failure.is_the_judges()));
        lines
    }

    /// Where the `first` failure came, and how shrinking led to the `best`.
    fn history(&self, first: &Failure, best: &Failure) -> String {
        let number = first.run.trial.number;
        let origin = match self.inputs {
            Inputs::Search(_) => format!("Found on run {number} with seed {}", self.options.seed),
            Inputs::Replay(replay) => {
                format!("Failed on {}", replay.tests[number - 1].path.display())
            }
        };
        if first.batch() == best.batch() {
            return origin;
        }
        let runs = count(self.findings.shrinking_runs, "run");
        let is_smaller = best.batch().extent() < first.batch().extent();
        if is_smaller && fault(first) == fault(best) {
            format!("{origin}, then shrunk in {runs}")
        } else {
            format!(
                "{origin}, as {}; shrinking led here in {runs}",
                fault(first)
            )
        }
    }

    fn why_it_stopped(&self) -> Option<String> {
        let cause = self.findings.halt.as_ref()?;
        let consequence = match self.findings.step {
            Step::Searching => "the failure was not confirmed, and might not have counted",
            Step::TryingTools => "the tools were not tested, and could be the cause",
            Step::Shrinking => "a smaller input may fail too",
            Step::Counting => "not every test was counted",
            Step::Explaining => "the search for the cause was not finished",
        };
        Some(format!("Stopped early ({cause:#}), so {consequence}."))
    }
}

fn fault(failure: &Failure) -> String {
    let verdict = failure.verdict();
    match &failure.run.diagnosis.place {
        Some(place) => format!("`{verdict}` at {place}"),
        None => format!("`{verdict}`"),
    }
}

/// For a crash that the system's cap on the stack may have caused.
fn lack_of_stack(failure: &Failure, limits: Limits) -> Option<String> {
    let Verdict::RuntimeError(exit) = failure.verdict() else {
        return None;
    };
    let judges = limits.memory.as_stack();
    let here = stack_within_reach(judges);
    // Rust aborts when its stack is full, so the memory counts as a sign too.
    let may_be_full = exit.may_be_stack_overflow() || failure.run.usage.memory >= here;
    if here == judges || !exit.is_crash() || !may_be_full {
        return None;
    }
    Some(format!(
        "The stack is capped at {here} here, and has {judges} on a judge, where a deep recursion \
         may pass."
    ))
}

fn headline(failure: &Failure, limits: Limits) -> String {
    let verdict = failure.verdict();
    let time = limits.time.as_secs_f64();
    let idle = Allowance::exactly(limits).idle.as_secs_f64();
    let detail = match verdict {
        Verdict::WrongAnswer | Verdict::WrongFormat => return verdict.to_string(),
        Verdict::RuntimeError(exit) => exit.to_string(),
        Verdict::UndefinedBehaviour => failure.run.diagnosis.show(what_it_did(&failure.run)),
        Verdict::OutputLimit(stream, limit) => format!("more than {limit} on {stream}"),
        Verdict::MemoryLimit => format!("more than {}", limits.memory),
        Verdict::TimeLimit => format!("still running after {time} s of CPU time"),
        Verdict::Idle => format!("idle, asleep or waiting for {idle} s (the limit is {time} s)"),
    };
    format!("{verdict}: {detail}")
}

fn what_it_did(checked: &Run) -> &'static str {
    match checked.verdict {
        Some(Verdict::RuntimeError(_)) => "the checked build crashes",
        Some(Verdict::OutputLimit(..)) => "the checked build prints too much",
        _ => "the checked build answers wrongly",
    }
}
