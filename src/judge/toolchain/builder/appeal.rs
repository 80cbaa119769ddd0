//! Decides whether a compiler's refusal is the fault of the source, the standard or the tools.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, ScopedJoinHandle};

use anyhow::{Result, ensure};

use super::{Builder, Compiled, Variant, side_by_side};
use crate::judge::toolchain::language::{Executable, Purpose, Standard};
use crate::judge::toolchain::refusal::{CompileError, Misfit};
use crate::judge::toolchain::tools::NEVER;

pub enum Appeal {
    /// A later standard accepts the source.
    Granted(Box<Executable>),
    /// The refusal says nothing of the source, so the next standard takes the usual one's place.
    WrongStandard,
    Dismissed(Option<Misfit>),
}

impl Builder {
    /// Goes on from a `refusal` under the `usual` standard. Fails if the tools are broken.
    pub(super) fn appeal(
        &self,
        refusal: &CompileError,
        usual: Standard,
        later: &[Standard],
    ) -> Result<Appeal> {
        let later = if refusal.was_stopped { &[] } else { later };
        let is_said = |words| refusal.message.contains(words);
        if !later.is_empty() && self.language.wrong_standard.is_some_and(is_said) {
            return Ok(Appeal::WrongStandard);
        }
        let (known, accepted) = side_by_side(
            || self.compile_known_after(refusal, usual),
            |stop| self.second_chance(later, stop),
        );
        if let Err(of_the_known) = known? {
            // Perhaps the compiler is older than this standard.
            ensure!(
                !later.is_empty(),
                self.broken(&refusal.command, &of_the_known.message)
            );
            return Ok(Appeal::WrongStandard);
        }
        Ok(match accepted? {
            Some(judge) => Appeal::Granted(judge.into()),
            None => Appeal::Dismissed(self.misfit(refusal, usual)?),
        })
    }

    /// Tries all the standards at once, so that a real compile error is not slow to come. The
    /// first in the list that accepts the source wins, and the later ones are stopped.
    fn second_chance(
        &self,
        standards: &[Standard],
        stop: &AtomicBool,
    ) -> Result<Option<Executable>> {
        thread::scope(|scope| {
            let mut tries = Vec::new();
            for &standard in standards {
                let variant = Variant::new(standard, Purpose::SecondChance);
                tries.push(scope.spawn(move || self.compile(variant, stop)));
            }
            let first = first_accepted(tries);
            stop.store(true, Ordering::Relaxed);
            first
        })
    }

    fn misfit(&self, refusal: &CompileError, standard: Standard) -> Result<Option<Misfit>> {
        if refusal.was_stopped {
            return Ok(None);
        }
        if self.source.is_utf16() {
            return Ok(Some(Misfit::Utf16));
        }
        let folder = self.new_folder()?;
        let variant = Variant::new(standard, Purpose::SecondChance);
        let spec = self.spec(&self.source, variant, &folder, &NEVER);
        Ok((self.language.misfit)(&spec))
    }
}

fn first_accepted(tries: Vec<ScopedJoinHandle<Result<Compiled>>>) -> Result<Option<Executable>> {
    for compiling in tries {
        if let Ok(built) = compiling.join().expect("no panic")? {
            return Ok(Some(built));
        }
    }
    Ok(None)
}
