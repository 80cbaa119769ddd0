//! Words a pass: what was tried, and with what margin.

use super::{Report, indented};
use crate::cases::Catalogue;
use crate::judge::Verdict;
use crate::text::{abridge, count};
use crate::verbs::stress::inputs::Inputs;
use crate::verbs::stress::options::MOST_RUNS;
use crate::verbs::stress::search::{Ending, MOST_TIME};

impl Report<'_> {
    pub(super) fn of_a_pass<G: Catalogue>(&self) -> String {
        let mut notes = Vec::new();
        if let Inputs::Search(search) = self.inputs {
            notes.extend(
                search
                    .ending
                    .and_then(|ending| self.why_it_ended::<G>(ending)),
            );
            notes.extend(search.coverage.lines::<G>());
        }
        notes.push(self.usage());
        notes.extend(self.builds(false));
        notes.extend(self.notes_on_the_runs());
        notes.extend(self.notes_on_the_checks());
        let shared_line = "Answers share a line, so judges that compare lines would reject them.";
        notes.extend(self.record.shares_lines.then(|| shared_line.into()));
        notes.extend(self.score::<G>());
        format!("ok: {}\n{}", self.claim(), indented(notes))
    }

    fn claim(&self) -> String {
        let [runs, inputs] = ["run", "input"].map(|noun| count(self.findings.passed, noun));
        let (seconds, seed) = (self.elapsed.as_secs_f64(), self.options.seed);
        match self.options.replay.as_ref().map(|path| path.display()) {
            _ if self.options.replays_one_file() => "the program is right on this input".into(),
            Some(folder) => format!("the program is right on the {inputs} in {folder}"),
            None => format!("no failure in {runs} ({seconds:.1} s, seed {seed})"),
        }
    }

    fn why_it_ended<G: Catalogue>(&self, ending: Ending) -> Option<String> {
        let (passed, seconds) = (self.findings.passed, MOST_TIME.as_secs());
        let (max, more) = (
            abridge(&self.options.max),
            10usize.pow((2 * passed).ilog10() + 1),
        );
        let advice = format!("For a longer one, use --runs {more}.");
        Some(match ending {
            Ending::EnoughRuns => return None,
            Ending::OutOfTime if passed == G::FIRST_ROUND => format!(
                "The search ended with its first round, which took over {seconds} s. {advice}"
            ),
            Ending::OutOfTime => format!("The search ended when its {seconds} s were up. {advice}"),
            Ending::Complete => {
                format!("The pass is complete: every input under --max {max} was tried.")
            }
        })
    }

    fn usage(&self) -> String {
        let (peak, limits) = (self.record.peak, self.options.limits);
        let [cpu, limit] = [peak.cpu, limits.time].map(|time| time.as_secs_f64());
        let time = format!("{cpu:.3} s of CPU time (limit {limit} s)");
        let heap = self.setup.build_log.as_ref().and_then(|it| it.out_of_heap);
        let scope = heap.map_or("", |_| " of heap");
        let (memory, limit) = (peak.memory, limits.memory);
        format!("Usage: at most {time} and {memory} of memory (limit {limit}{scope})")
    }

    fn notes_on_the_checks(&self) -> Vec<String> {
        let (checks, mut notes) = (&self.findings.checked, Vec::new());
        if checks.clean > 0 {
            let runs = count(checks.clean, "run");
            notes.push(format!(
                "The checked build found no undefined behaviour in {runs}."
            ));
        }
        let mut mishaps = Vec::from_iter(checks.inconclusive.iter().map(|&it| what_happened(it)));
        mishaps.sort_unstable();
        for same in mishaps.chunk_by(|one, other| one == other) {
            let (what, inputs) = (same[0], count(same.len(), "input"));
            notes.push(format!(
                "The checked build {what} on {inputs}. That is not held against the program."
            ));
        }
        if checks.skipped > 0 {
            let inputs = count(checks.skipped, "input");
            notes.push(format!(
                "The checks make this program slow, so they left out {inputs}."
            ));
            let has_hung = checks.inconclusive.iter().any(|it| it.is_time_out());
            if self.options.may_skip_checks() && !has_hung {
                notes.push(match self.inputs {
                    Inputs::Search(_) => format!("To wait for those too, use --runs {MOST_RUNS}."),
                    Inputs::Replay(_) => "To check one of those, replay it alone.".into(),
                });
            }
        }
        notes
    }
}

fn what_happened(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::TimeLimit | Verdict::Idle => "ran out of time",
        Verdict::MemoryLimit => "ran out of stack or memory",
        Verdict::OutputLimit(..) => "printed too much",
        _ => "crashed, but not in every repeat,",
    }
}
