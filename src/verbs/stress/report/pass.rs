//! Words a pass: what was tried, and with what margin.

use std::collections::BTreeMap;

use super::{Report, indented};
use crate::cases::Catalogue;
use crate::judge::Verdict;
use crate::text::{abridge, count};
use crate::verbs::stress::inputs::Inputs;
use crate::verbs::stress::options::MOST_RUNS;
use crate::verbs::stress::search::Ending;

const SHARED_LINE: &str = "Answers share a line, so judges that compare lines would reject them.";

impl Report<'_> {
    pub(super) fn of_a_pass<G: Catalogue>(&self) -> String {
        let mut notes = self.score();
        if let Inputs::Search(search) = self.inputs {
            notes.extend(self.why_it_ended(search.ending));
            notes.push(search.coverage.kinds::<G>());
            notes.push(search.coverage.sizes::<G>());
        }
        notes.push(self.usage());
        notes.extend(self.notes_on_the_runs());
        notes.extend(self.notes_on_the_checks());
        if self.record.shares_lines {
            notes.push(SHARED_LINE.into());
        }
        notes.extend(self.builds(false));

        let mut text = format!("ok: {}\n{}", self.claim(), indented(notes));
        text += &self.warnings(|warning| warning.is_sure);
        text += &self.other_findings();
        text
    }

    fn claim(&self) -> String {
        if self.options.replays_one_file() {
            return "the program is right on this input".into();
        }
        if let Some(folder) = &self.options.replay {
            let inputs = count(self.findings.attempt.passed, "input");
            let folder = folder.display();
            return format!("the program is right on the {inputs} in {folder}");
        }
        let runs = count(self.findings.attempt.passed, "run");
        let seconds = self.elapsed.as_secs_f64();
        let seed = self.options.seed;
        format!("no failure in {runs} ({seconds:.1} s, seed {seed})")
    }

    fn why_it_ended(&self, ending: Option<Ending>) -> Option<String> {
        match ending? {
            Ending::EnoughRuns => None,
            Ending::OutOfTime => {
                // The first power of ten that is well above what was run.
                let more = 10usize.pow((2 * self.findings.attempt.passed).ilog10() + 1);
                Some(format!(
                    "The search ended early to save time. For a longer one, use --runs {more}."
                ))
            }
            Ending::Complete => {
                let max = abridge(&self.options.max);
                // The checked build gets only some of the inputs.
                let scope = if self.setup.has_checked_build() {
                    " for the judge's build"
                } else {
                    ""
                };
                Some(format!(
                    "The pass is complete{scope}: every input under --max {max} was tried."
                ))
            }
        }
    }

    fn usage(&self) -> String {
        let peak = self.record.peak;
        let limits = self.options.limits;
        let cpu = peak.cpu.as_secs_f64();
        let time_limit = limits.time.as_secs_f64();
        let time = format!("{cpu:.3} s of CPU time (limit {time_limit} s)");

        let log = self.setup.build_log.as_ref();
        let limits_the_heap = log.is_some_and(|log| log.limits_the_heap);
        let scope = if limits_the_heap { " of heap" } else { "" };
        let memory = format!("{} of memory (limit {}{scope})", peak.memory, limits.memory);
        format!("Usage: at most {time} and {memory}")
    }

    fn notes_on_the_checks(&self) -> Vec<String> {
        if !self.setup.has_checked_build() {
            return Vec::new();
        }
        let checks = &self.findings.checked;
        let mut notes = vec![if checks.clean > 0 {
            let runs = count(checks.clean, "run");
            format!("The checked build found no undefined behaviour in {runs}.")
        } else {
            "The checks for undefined behaviour were not made.".into()
        }];

        let mut mishaps = BTreeMap::new();
        for &verdict in &checks.inconclusive {
            *mishaps.entry(what_happened(verdict)).or_insert(0) += 1;
        }
        for (what, times) in mishaps {
            let inputs = count(times, "input");
            notes.push(format!(
                "The checked build {what} on {inputs}. That is not held against the program."
            ));
        }
        if checks.skipped > 0 {
            let inputs = count(checks.skipped, "input");
            notes.push(format!(
                "The checks make this program slow, so they left out {inputs}."
            ));
            notes.extend(self.how_to_check_all());
        }
        notes
    }

    /// None if waiting would not help.
    fn how_to_check_all(&self) -> Option<String> {
        let mut endings = self.findings.checked.inconclusive.iter();
        let has_hung = endings.any(|verdict| verdict.is_time_out());
        if has_hung || !self.options.may_skip_checks() {
            return None;
        }
        Some(match self.inputs {
            Inputs::Search(_) => format!("To wait for those too, use --runs {MOST_RUNS}."),
            Inputs::Replay(_) => "To check one of those, replay it alone.".into(),
        })
    }
}

fn what_happened(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::TimeLimit | Verdict::Idle => "ran out of time",
        Verdict::MemoryLimit => "ran out of stack or memory",
        _ => "crashed, but not in every repeat,",
    }
}
