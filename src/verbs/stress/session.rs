//! One call of `stress`, from its first run to its report.
//!
//! All that is found is kept in [`Findings`] at once. So Ctrl-C, or an error of the machine, can
//! end the work at any point, and the report is made from what is there.

use std::path::PathBuf;

use anyhow::{Context, Error, Result, anyhow};

use super::channel;
use super::clues::Inquiry;
use super::count::{Count, count_both};
use super::findings::{Findings, Step};
use super::inputs::Inputs;
use super::options::Options;
use super::progress::Progress;
use super::report::Report;
use super::shrink::shrink;
use super::tester::{Referee, Setup, Tester};
use crate::cases::{Catalogue, ChangedTest, pairs};
use crate::judge::interrupt::Interrupted;
use crate::judge::{BrokenTools, Runner, Stack, Verdict};

/// The first inputs have the commonest answers, so a program may pass this many without reading
/// them. In `fib`, one that works on garbage passes more in fewer than one call of 100,000.
const LUCKY_PASSES: usize = 6;

pub struct Session<'a> {
    pub options: &'a Options,
    pub setup: &'a Setup,
    pub inputs: Inputs,
    pub progress: Progress,
}

impl Session<'_> {
    /// Hands the report to `print`, and returns whether the program passed.
    pub fn run<G: Catalogue>(
        mut self,
        runner: &mut dyn Runner,
        print: impl FnOnce(&str) -> Result<()>,
    ) -> Result<bool> {
        let mut referee = Referee::new(runner, self.setup);
        let mut findings = Findings::default();
        if let Err(halt) = self.investigate::<G>(&mut referee, &mut findings) {
            referee.runner.cancel();
            if halt.is::<BrokenTools>() || halt.is::<ChangedTest>() {
                return Err(halt);
            }
            if findings.best().is_none() && !halt.is::<Interrupted>() {
                return Err(self.with_the_count(halt, &findings));
            }
            findings.halt = Some(halt);
        }
        self.progress.take_down();
        if let Inputs::Replay(replay) = &self.inputs {
            replay.ensure_unchanged()?;
        }

        let report = Report {
            options: self.options,
            setup: self.setup,
            inputs: &self.inputs,
            record: &referee.record,
            findings: &findings,
            elapsed: self.setup.time_to_prepare + referee.runner.elapsed(),
        };
        self.save_and_print::<G>(&report, print)?;
        Ok(findings.best().is_none())
    }

    /// An error of the machine gives no verdict, but it tells how far a folder had got.
    fn with_the_count(&self, error: Error, findings: &Findings) -> Error {
        match self.inputs.folder() {
            Some(folder) if findings.attempt.passed > 0 => {
                anyhow!("{error:#}\n{}", Count::of(&findings.attempt, folder))
            }
            _ => error,
        }
    }

    /// Either may fail, and neither failure may cost the user the other's result.
    fn save_and_print<G: Catalogue>(
        &self,
        report: &Report,
        print: impl FnOnce(&str) -> Result<()>,
    ) -> Result<()> {
        match self.save::<G>(report.findings) {
            Ok(None) => print(&report.text::<G>(None)?),
            Ok(Some(path)) => {
                let note = format!("the failing input is saved as {}", path.display());
                print(&report.text::<G>(Some(&path))?).context(note)
            }
            Err(cannot_save) => {
                print(&report.text::<G>(None)?)?;
                Err(cannot_save)
            }
        }
    }

    /// Returns the path of the input, if there is one to save.
    fn save<G: Catalogue>(&self, findings: &Findings) -> Result<Option<PathBuf>> {
        if let Some(failure) = findings.best()
            && self.options.shrinks_and_saves()
        {
            let folder = self.options.save.as_deref();
            let path = pairs::save(&failure.run.trial.test, G::NAME, folder)?;
            return Ok(Some(path));
        }
        Ok(None)
    }

    fn investigate<G: Catalogue>(
        &mut self,
        referee: &mut Referee,
        findings: &mut Findings,
    ) -> Result<()> {
        self.test::<G>(referee, findings)?;
        let mut inquiry = Inquiry::new(referee);
        if findings.best().is_some() {
            self.pursue::<G>(&mut inquiry, findings)?;
        }
        self.try_the_shells_stack(&mut inquiry, findings)?;
        // It comes last, so that its runs change nothing of the failure that is shown.
        if let Some(folder) = self.inputs.folder()
            && findings.attempt.judges_first().is_some()
        {
            findings.step = Step::Counting;
            count_both::<G>(referee, folder, findings, &mut self.progress)?;
        }
        Ok(())
    }

    fn test<G: Catalogue>(&mut self, referee: &mut Referee, findings: &mut Findings) -> Result<()> {
        let mut tester = Tester::new(referee, &mut self.progress);
        // A command runs in the user's folder, so it gets files only if the user asks for that.
        if let Some(names) = &self.setup.judges_files
            && self.setup.is_source()
            && !self.setup.has_only_the_files
        {
            channel::search_both::<G>(&mut tester, &mut self.inputs, names, findings)?;
        } else {
            findings.attempt.channel = self.options.channel();
            tester.search::<G>(&mut self.inputs, &mut findings.attempt, None)?;
        }
        if findings.best().is_none() {
            let may_skip = self.options.may_skip_checks();
            tester.check::<G>(&mut findings.attempt, may_skip, &mut findings.checked)?;
        }
        Ok(())
    }

    /// Makes the most of a failure: it gets as small as it can, and gets its clues.
    fn pursue<G: Catalogue>(
        &mut self,
        inquiry: &mut Inquiry,
        findings: &mut Findings,
    ) -> Result<()> {
        // If the very first run fails, the tools may be unable to run any program at all.
        if findings.attempt.passed == 0 {
            findings.step = Step::TryingTools;
            inquiry.referee.runner.try_tools()?;
        }
        findings.step = Step::Explaining;
        let first = &findings.attempt.failures[0];
        let is_early = findings.attempt.passed <= LUCKY_PASSES && first.is_the_judges();
        // Guesses may hang. With an inquiry of their own, they leave the later clues their time.
        if is_early && let Some(clue) = Inquiry::new(inquiry.referee).files::<G>(first)? {
            // The input is not what makes it fail, so a smaller one would tell no more.
            findings.clues.push(clue);
            return Ok(());
        }
        if self.options.shrinks_and_saves() {
            findings.step = Step::Shrinking;
            shrink::<G>(inquiry.referee, findings, self.options, &mut self.progress)?;
        }
        findings.step = Step::Explaining;
        self.explain::<G>(inquiry, findings)
    }

    fn explain<G: Catalogue>(&self, inquiry: &mut Inquiry, findings: &mut Findings) -> Result<()> {
        let best = findings.attempt.failures.last().expect("one was found");
        if !best.is_the_judges() {
            return Ok(());
        }
        // A program that has passed this very input shows too little by passing a changed one.
        let is_erratic = findings.is_erratic();
        if !is_erratic {
            findings.clues.extend(inquiry.case_alone::<G>(best)?);
        }
        findings.clues.extend(inquiry.full_stack(best)?);
        // It comes last, as it may use up the time.
        if self.setup.has_checked_build() {
            let clue = inquiry.checked_build(best, is_erratic)?;
            findings.clues.extend(clue);
        }
        Ok(())
    }

    /// The user may run the input that is shown by hand. After a pass, the input that took the most
    /// memory stands for the others.
    fn try_the_shells_stack(&self, inquiry: &mut Inquiry, findings: &mut Findings) -> Result<()> {
        if self.setup.stack_command().is_none() || findings.is_erratic() {
            return Ok(());
        }
        let trial = match findings.best() {
            // A further crash would show nothing, and a time-out would be slow to come again.
            Some(best) if best.run.has_crashed() || best.run.has_timed_out() => None,
            // Advice to raise the stack would read as the cure.
            Some(best) if best.verdict() == Verdict::MemoryLimit => None,
            Some(best) => Some(best.repeat()),
            None => inquiry.referee.record.heaviest.clone(),
        };
        if let Some(trial) = trial {
            findings.needs_the_judges_stack = inquiry.crashes_with(Stack::Shells, &trial)?;
        }
        Ok(())
    }
}
