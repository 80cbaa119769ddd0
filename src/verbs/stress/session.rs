//! One call of `stress`, from its first run to its report.
//!
//! All that is found is kept in [`Findings`] at once. So Ctrl-C, or an error of the machine, can
//! end the work at any point, and the report is made from what is there.

use anyhow::Result;

use super::clues;
use super::findings::{Caveat, Findings, Step};
use super::inputs::Inputs;
use super::options::Options;
use super::progress::Progress;
use super::report::Report;
use super::shrink::shrink;
use super::tester::{Failure, Referee, Setup, Tester};
use crate::cases::{Catalogue, pairs};
use crate::judge::interrupt::Interrupted;
use crate::judge::{BrokenTools, Runner};

/// The first inputs are tiny, so a program may pass a few without reading them.
const LUCKY_PASSES: usize = 3;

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
        let (mut referee, mut findings) = (Referee::new(runner, self.setup), Findings::default());
        if let Err(halt) = self.investigate::<G>(&mut referee, &mut findings) {
            referee.runner.cancel();
            let has_news = !findings.failures.is_empty() || halt.is::<Interrupted>();
            if !has_news || halt.is::<BrokenTools>() {
                return Err(halt);
            }
            findings.halt = Some(halt);
        }
        drop(self.progress);

        // Saving comes first, as printing may fail.
        let (options, failure) = (self.options, findings.failures.last());
        let save = |it: &Failure| pairs::save(&it.run.trial.test, G::NAME, options.save.as_deref());
        let saving = failure.filter(|_| options.replay.is_none()).map(save);
        let saved = saving.as_ref().and_then(|it| it.as_deref().ok());
        let report = Report {
            options,
            setup: self.setup,
            inputs: &self.inputs,
            record: &referee.record,
            findings: &findings,
            elapsed: self.setup.time_to_prepare + referee.runner.elapsed(),
        };
        print(&report.text::<G>(saved)?).map_err(|error| match saved {
            Some(path) => {
                error.context(format!("the failing input is saved as {}", path.display()))
            }
            None => error,
        })?;
        saving.transpose().map(|_| failure.is_none())
    }

    fn investigate<G: Catalogue>(
        &mut self,
        referee: &mut Referee,
        findings: &mut Findings,
    ) -> Result<()> {
        let (options, progress) = (self.options, &mut self.progress);
        let mut tester = Tester::new(referee, &mut findings.failures, progress);
        let to_check = tester.search::<G>(&mut self.inputs, &mut findings.passed)?;
        if !tester.has_failure() {
            tester.check(to_check, options.may_skip_checks(), &mut findings.checked)?;
        }
        let Some(first) = findings.failures.first() else {
            return Ok(());
        };

        // A program that fails at once may never have got to see its input.
        if findings.passed == 0 {
            findings.step = Step::TryingTools;
            referee.runner.try_tools()?;
        }
        findings.step = Step::Explaining;
        let is_early = findings.passed <= LUCKY_PASSES && first.is_the_judges();
        if is_early
            && options.files.is_none()
            && let Some(clue) = clues::files::<G>(referee, first)?
        {
            findings.clues.push(clue);
            return Ok(());
        }
        if options.replay.is_none() {
            findings.step = Step::Shrinking;
            shrink::<G>(referee, findings, &options.plan(), progress)?;
        }

        findings.step = Step::Explaining;
        let best = findings.failures.last().expect("one was found");
        if best.is_the_judges() {
            if self.setup.has_checked_build() {
                findings.clues.extend(clues::cause(referee, best)?);
            }
            if !findings.caveats.contains(&Caveat::Erratic) {
                findings.clues.extend(clues::leftovers::<G>(referee, best)?);
            }
        }
        Ok(())
    }
}
