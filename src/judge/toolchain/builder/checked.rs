//! Finds the best checks that both the machine and the source can take.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;

use super::known::KNOWN_ANSWER;
use super::{Builder, Variant};
use crate::game::Limits;
use crate::judge::toolchain::language::{Checks, CompileError, Executable, Purpose, Standard};
use crate::judge::toolchain::tools;
use crate::judge::usage::Allowance;

/// Short, as on some machines AddressSanitizer hangs at its start.
const TO_START: Allowance = Allowance {
    limits: Limits::new(1, 4096),
    idle: Duration::from_secs(2),
};
/// A source that is slower than this is not waited for, as the known program tells sooner.
const TO_START_THE_SOURCE: Duration = Duration::from_millis(300);

const BY_THE_MACHINE: &str = "Sanitizers do not all work here";
const BY_THE_SOURCE: &str = "This source does not compile with every check";
const OPTIMISED: &str = "This source compiles only when optimised, which may hide some faults.";

#[derive(Default)]
pub struct Checked {
    /// None if the language has no checks, or none of them works.
    pub executable: Option<Executable>,
    /// Sentences on the checks that are missing, and why.
    pub caveats: Vec<String>,
}

/// What came of building the source with one set of checks.
enum Attempt {
    Built(Executable),
    BuiltOptimised(Executable),
    /// The known program fails with these checks too.
    MachineFails,
    SourceFails(CompileError),
}

impl Builder {
    pub(super) fn best_checked(&self, standard: Standard, stop: &AtomicBool) -> Result<Checked> {
        let (mut checked, mut reason) = (Checked::default(), BY_THE_MACHINE);
        let has_checks = !self.language.checks.is_empty();
        let mut left_out = has_checks.then_some("all checks for undefined behaviour");
        for &checks in self.language.checks {
            checked.executable = match self.attempt(standard, checks, stop)? {
                Attempt::Built(built) => Some(built),
                Attempt::BuiltOptimised(built) => {
                    checked.caveats.push(OPTIMISED.into());
                    Some(built)
                }
                Attempt::MachineFails => continue,
                Attempt::SourceFails(refusal) => {
                    reason = BY_THE_SOURCE;
                    if refusal.was_stopped { break } else { continue }
                }
            };
            left_out = checks.lacks;
            break;
        }
        let caveat = left_out.map(|checks| format!("{reason}, so {checks} were left out."));
        checked.caveats.extend(caveat);
        Ok(checked)
    }

    /// The best checks usually work, so they go to the source first, and nothing else is built.
    /// Any others go to the known program first, which is quicker to compile.
    fn attempt(&self, standard: Standard, checks: Checks, stop: &AtomicBool) -> Result<Attempt> {
        let plain = (standard, Purpose::Checked(checks));
        let are_the_best = checks == self.language.checks[0];
        if !are_the_best && !self.machine_takes(plain, stop)? {
            return Ok(Attempt::MachineFails);
        }
        let built = self.compile(plain, stop)?;
        let has_started = || built.as_ref().map_or(Ok(false), |it| self.starts(it, stop));
        if are_the_best && !has_started()? && !self.machine_takes(plain, stop)? {
            return Ok(Attempt::MachineFails);
        }
        let optimised = (standard, Purpose::CheckedAndOptimised(checks));
        Ok(match built {
            Ok(built) => Attempt::Built(built),
            Err(refusal) if refusal.was_stopped => Attempt::SourceFails(refusal),
            Err(_) => (self.compile(optimised, stop)?)
                .map_or_else(Attempt::SourceFails, Attempt::BuiltOptimised),
        })
    }

    fn starts(&self, built: &Executable, stop: &AtomicBool) -> Result<bool> {
        let mut allowance = TO_START;
        allowance.limits.time = TO_START_THE_SOURCE;
        let run = tools::run(&built.program, &self.smallest.input, allowance, stop)?;
        Ok(run.answers(&self.smallest.output))
    }

    fn machine_takes(&self, variant: Variant, stop: &AtomicBool) -> Result<bool> {
        let Ok(known) = self.compile_known("", variant, stop)? else {
            return Ok(false);
        };
        Ok(tools::run(&known.program, KNOWN_ANSWER, TO_START, stop)?.answers(KNOWN_ANSWER))
    }
}
