//! One call of `stress`, from its first run to its report.
//!
//! All that is found is kept in [`Findings`] at once. So Ctrl-C, or an error of the machine, can
//! end the work at any point, and the report is made from what is there.

use std::path::PathBuf;

use anyhow::Result;

use super::findings::{Findings, Halt, Phase};
use super::inputs::Inputs;
use super::options::Options;
use super::progress::Progress;
use super::report::Report;
use super::shrink::{Shrunk, shrink};
use super::tester::{Checks, Referee, Setup, test_all};
use crate::cases::{Catalogue, pairs};
use crate::judge::interrupt::Interrupted;
use crate::judge::{BrokenTools, Runner};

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
        let checks = Checks::new(self.setup, self.options.may_skip_checks());
        let mut findings = Findings::new(checks);
        if let Err(halt) = self.investigate::<G>(&mut referee, &mut findings) {
            let has_news = !findings.failures.is_empty() || halt.cause.is::<Interrupted>();
            if !has_news || halt.cause.is::<BrokenTools>() {
                return Err(halt.cause);
            }
            findings.halt = Some(halt);
        }
        // Shrinking undefined behaviour may have met a failure that loses points.
        if !findings.failures.iter().any(|it| it.best.is_the_judges()) {
            let by_the_way = referee.record().failure_beside_a_check.clone();
            findings.failures.extend(by_the_way.map(Shrunk::new));
        }
        drop(self.progress);

        // Saving comes first, as printing may fail.
        let (saved, saving) = save::<G>(&findings, self.options);
        let report = Report {
            options: self.options,
            setup: self.setup,
            inputs: &self.inputs,
            record: referee.record(),
            findings: &findings,
            elapsed: self.setup.time_to_prepare + referee.elapsed(),
        };
        print(&report.text::<G>(&saved)?).map_err(|error| match saved.first() {
            Some(path) => {
                error.context(format!("the failing input is saved as {}", path.display()))
            }
            None => error,
        })?;
        saving.map(|()| findings.failures.is_empty())
    }

    fn investigate<G: Catalogue>(
        &mut self,
        referee: &mut Referee,
        findings: &mut Findings,
    ) -> Result<(), Halt> {
        let (options, outcome) = (self.options, &mut findings.outcome);
        let tested = test_all(referee, outcome, self.inputs.tasks(), &mut self.progress);
        findings.failures = Vec::from_iter(outcome.failures.iter().cloned().map(Shrunk::new));
        tested.map_err(Halt::during(Phase::Testing))?;

        // A source that fails its very first input may have been let down by its runtime.
        if outcome.passed == 0 && !outcome.failures.is_empty() {
            referee
                .try_tools()
                .map_err(Halt::during(Phase::TryingTools))?;
        }
        if options.replay.is_none() {
            for shrunk in &mut findings.failures {
                shrink::<G>(referee, shrunk, &options.plan(), &mut self.progress)
                    .map_err(Halt::during(Phase::Shrinking))?;
            }
        }
        // After undefined behaviour, the checked build would only find that again.
        if let [shrunk] = &mut findings.failures[..] {
            let cause = referee.find_cause(&shrunk.best, outcome.checks.has_hung());
            shrunk.cause = cause.map_err(Halt::during(Phase::FindingTheCause))?;
        }
        Ok(())
    }
}

/// Gives the paths of the inputs that were saved, even if the next could not be.
fn save<G: Catalogue>(findings: &Findings, options: &Options) -> (Vec<PathBuf>, Result<()>) {
    let mut saved: Vec<PathBuf> = Vec::new();
    let mut unsaved = findings
        .failures
        .iter()
        .filter(|_| options.replay.is_none());
    let saving = unsaved.try_for_each(|shrunk| {
        let beside = saved.first().and_then(|first| first.parent());
        let folder = options.save.as_deref().or(beside);
        pairs::save(&shrunk.best.run.trial.test, G::NAME, folder).map(|path| saved.push(path))
    });
    (saved, saving)
}
