//! Finds the best checks that both the machine and the source can take.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;

use super::known::KNOWN_ANSWER;
use super::{Builder, Compiled, Variant};
use crate::game::Limits;
use crate::judge::toolchain::language::{Checks, Executable, Purpose, Standard};
use crate::judge::toolchain::refusal::CompileError;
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
        let mut checked = Checked::default();
        if self.language.checks.is_empty() {
            return Ok(checked);
        }
        let mut reason = BY_THE_MACHINE;
        let mut left_out = Some("all checks for undefined behaviour");
        for &checks in self.language.checks {
            let built = match self.attempt(standard, checks, stop)? {
                Attempt::Built(built) => built,
                Attempt::BuiltOptimised(built) => {
                    checked.caveats.push(OPTIMISED.into());
                    built
                }
                Attempt::MachineFails => continue,
                Attempt::SourceFails(refusal) => {
                    reason = BY_THE_SOURCE;
                    if refusal.was_stopped {
                        break;
                    }
                    continue;
                }
            };
            checked.executable = Some(built);
            left_out = checks.lacks;
            break;
        }
        if let Some(checks) = left_out {
            let caveat = format!("{reason}, so {checks} were left out.");
            checked.caveats.push(caveat);
        }
        Ok(checked)
    }

    /// The best checks usually work, so they go to the source first, and nothing else is built.
    /// Any others go to the known program first, which is quicker to compile.
    fn attempt(&self, standard: Standard, checks: Checks, stop: &AtomicBool) -> Result<Attempt> {
        let plain = Variant::new(standard, Purpose::Checked(checks));
        let are_the_best = checks == self.language.checks[0];
        if !are_the_best && !self.machine_takes(plain, stop)? {
            return Ok(Attempt::MachineFails);
        }
        let compiled = self.compile(plain, stop)?;
        if are_the_best && !self.starts(&compiled, stop)? && !self.machine_takes(plain, stop)? {
            return Ok(Attempt::MachineFails);
        }
        let refusal = match compiled {
            Ok(built) => return Ok(Attempt::Built(built)),
            Err(refusal) => refusal,
        };
        if refusal.was_stopped {
            return Ok(Attempt::SourceFails(refusal));
        }
        let optimised = Variant::new(standard, Purpose::CheckedAndOptimised(checks));
        Ok(match self.compile(optimised, stop)? {
            Ok(built) => Attempt::BuiltOptimised(built),
            Err(refusal) => Attempt::SourceFails(refusal),
        })
    }

    fn starts(&self, compiled: &Compiled, stop: &AtomicBool) -> Result<bool> {
        let Ok(built) = compiled else {
            return Ok(false);
        };
        let mut allowance = TO_START;
        allowance.limits.time = TO_START_THE_SOURCE;
        let channel = self.channel.clone();
        let input = &self.smallest.input;
        let run = tools::run_on(channel, &built.program, input, allowance, stop)?;
        Ok(run.verdict.is_none())
    }

    fn machine_takes(&self, variant: Variant, stop: &AtomicBool) -> Result<bool> {
        let Ok(known) = self.compile_known("", variant, stop)? else {
            return Ok(false);
        };
        let run = tools::run(&known.program, KNOWN_ANSWER, TO_START, stop)?;
        Ok(run.answers(KNOWN_ANSWER))
    }
}
