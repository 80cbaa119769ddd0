//! Words a failure: its verdict, how it was found, and what may have caused it.

use std::sync::Arc;

use anyhow::Result;

use super::details::details;
use super::{Report, advice, clip, indented};
use crate::cases::Catalogue;
use crate::game::Limits;
use crate::judge::{Allowance, Verdict};
use crate::text::count;
use crate::verbs::stress::findings::{Halt, Phase};
use crate::verbs::stress::shrink::Shrunk;
use crate::verbs::stress::tester::Failure;

impl Report<'_> {
    pub(super) fn of_a_failure<G: Catalogue>(&self, shrunk: &Shrunk) -> Result<String> {
        let (failure, limits) = (&shrunk.best, self.options.limits);
        let (log, outcome) = (self.setup.build_log.as_ref(), &self.findings.outcome);
        let mut notes = self.history(shrunk);
        if let Some(halt) = &self.findings.halt {
            notes.push(self.why_it_stopped(halt));
        }
        if !failure.is_the_judges() {
            notes.push(self.result_of_the_judges_build());
        }
        notes.extend(advice::likely_causes(shrunk, limits));
        if outcome.passed == 0 && self.options.files.is_none() {
            notes.extend(advice::on_silence::<G>(&failure.run, log));
        }
        if let Some(log) = log {
            notes.push(format!("Built: {}", log.judge_command));
            let is_undefined = !failure.is_the_judges() || shrunk.cause.is_some();
            let checked = log.checked_command.as_ref().filter(|_| is_undefined);
            notes.extend(checked.map(|command| format!("Checked build: {command}")));
            notes.extend_from_slice(&log.caveats);
        }
        notes.extend(self.notes_on_the_runs());
        notes.extend(self.score::<G>());

        let mut text = format!("{}\n{}", headline(failure, limits), indented(notes));
        if let Some(log) = log.filter(|log| !log.warnings.is_empty()) {
            text += &format!("\nThe compiler warned:\n{}", clip::warnings(&log.warnings));
        }
        text += &details::<G>(failure, self.options)?;
        if let Some(second) = self.findings.failures.get(1) {
            text += &format!(
                "\nThe judge's build fails too: {}\n",
                headline(&second.best, limits)
            );
            text += &indented(self.history(second));
            text += &indented(advice::likely_causes(second, limits));
            text += &details::<G>(&second.best, self.options)?;
        }
        Ok(text)
    }

    /// How the failure was found, and what shrinking made of it.
    fn history(&self, shrunk: &Shrunk) -> Vec<String> {
        let Shrunk {
            first,
            best,
            runs,
            caveats,
            ..
        } = shrunk;
        let (input, seed) = (self.inputs.name(first.run.trial.number), self.options.seed);
        let has_the_first_input =
            |it: &Failure| Arc::ptr_eq(&it.run.trial.test, &first.run.trial.test);
        let fault = |it: &Failure| (it.verdict(), it.run.finding.place.clone());
        let is_the_same_fault = fault(first) == fault(best);
        let is_from_the_search = (self.findings.outcome.failures.iter()).any(has_the_first_input);
        let runs = count(runs, "run");
        let origin = if self.options.replay.is_some() {
            format!("Failed on {input}")
        } else if !is_from_the_search {
            "Found while the first failure was being shrunk.".into()
        } else if has_the_first_input(best) {
            format!("Found on {input} with seed {seed}.")
        } else if is_the_same_fault && best.batch().size() < first.batch().size() {
            format!("Found on {input} with seed {seed}, then shrunk in {runs}.")
        } else {
            let place = fault(first).1.map(|place| format!(" at {place}"));
            let verdict = format!("`{}`{}", first.verdict(), place.unwrap_or_default());
            format!(
                "With seed {seed}, {input} gave {verdict}. Shrinking led to this failure in {runs}."
            )
        };
        [origin]
            .into_iter()
            .chain(caveats.iter().map(ToString::to_string))
            .collect()
    }

    fn why_it_stopped(&self, Halt { phase, cause }: &Halt) -> String {
        let consequence = match phase {
            Phase::Testing if self.options.replay.is_some() => "the later inputs were not tried",
            Phase::Testing | Phase::Shrinking => "a smaller input may fail too",
            Phase::TryingTools => "the tools were not tested, and could be the cause",
            Phase::FindingTheCause => "the checked build did not look for the cause",
        };
        format!("Stopped early ({cause:#}), so {consequence}.")
    }

    fn result_of_the_judges_build(&self) -> String {
        let (outcome, halt) = (&self.findings.outcome, self.findings.halt.as_ref());
        let runs = count(outcome.passed, "run");
        let result = match outcome.failures.get(1) {
            Some(later) => {
                let input = self.inputs.name(later.run.trial.number);
                format!("failed on {input}: {}", later.verdict())
            }
            None if self.findings.failures.len() > 1 => {
                format!("passed {runs}, but fails on another input")
            }
            None if halt.is_some_and(|it| it.phase == Phase::Testing) => {
                format!("passed {runs} until then")
            }
            None => format!("passed all {runs}"),
        };
        format!("The judge's build {result}.")
    }
}

fn headline(failure: &Failure, limits: Limits) -> String {
    let (verdict, run) = (failure.verdict(), &failure.run);
    let [time, idle] = [limits.time, Allowance::exactly(limits).idle].map(|it| it.as_secs_f64());
    let detail = match verdict {
        Verdict::WrongAnswer | Verdict::WrongFormat => return verdict.to_string(),
        Verdict::RuntimeError(exit) => exit.to_string(),
        Verdict::UndefinedBehaviour => run.finding.show(match run.verdict {
            Some(Verdict::RuntimeError(_)) => "the checked build crashes, and the judge's is right",
            _ => "the checked build answers wrongly, and the judge's is right",
        }),
        Verdict::OutputLimit(stream, limit) => format!("more than {limit} on {stream}"),
        Verdict::MemoryLimit => format!("more than {}", limits.memory),
        Verdict::TimeLimit => format!("still running after {time} s of CPU time"),
        Verdict::Idle => format!("idle, asleep or waiting for {idle} s (the limit is {time} s)"),
    };
    format!("{verdict}: {detail}")
}
