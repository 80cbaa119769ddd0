//! Tells the source's failures from the machine's.
//!
//! A tool's messages never decide whose fault a failure is. The language's known program goes
//! through the same tools, and they are blamed if that fails too.

use std::fs;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};

use super::{Builder, Compiled, Variant};
use crate::game::Size;
use crate::judge::files::{cannot_write, ensure_room};
use crate::judge::toolchain::language::{Purpose, Standard};
use crate::judge::toolchain::message::Message;
use crate::judge::toolchain::refusal::CompileError;
use crate::judge::toolchain::source::SourceFile;
use crate::judge::toolchain::tools::{self, BrokenTools, FOR_A_TOOL, NEVER};

/// What every known program prints. It is also its input, which it ignores.
pub const KNOWN_ANSWER: &[u8] = b"2\n";
/// A large source may fill a disk that still has room for the known program.
const ROOM_TO_COMPILE: Size = Size::mebibytes(16);

impl Builder {
    /// For a program that failed its very first input. A runtime may be unable to start any
    /// program, or may print words of its own among the answers.
    pub fn ensure_programs_run(&self, standard: Standard, command: &str) -> Result<()> {
        let variant = Variant::new(standard, Purpose::Judge);
        if let Ok(known) = self.compile_known("", variant, &NEVER)? {
            let run = tools::run(&known.program, KNOWN_ANSWER, FOR_A_TOOL, &NEVER)?;
            let broken = self.broken(command, &run.message);
            ensure!(run.answers(KNOWN_ANSWER), broken);
        }
        Ok(())
    }

    pub(super) fn broken(&self, command: &str, message: &str) -> BrokenTools {
        BrokenTools::new(command, message, &self.language.variables)
    }

    /// The catch-all header may be what the compiler refused, as MinGW 8.1 does in C++17. But it
    /// is slow to compile, so it is not tried if the first error is in the source's own lines.
    pub(super) fn compile_known_after(
        &self,
        refusal: &CompileError,
        standard: Standard,
    ) -> Result<Compiled> {
        ensure_room(Size::default(), ROOM_TO_COMPILE)?;
        let own_lines = format!("{}:", self.source.name().display());
        let first_error = Message::new(&refusal.message).first_error();
        let is_in_the_source = first_error.is_some_and(|line| line.starts_with(&own_lines));
        let mut opening = String::new();
        if let Some(header) = self.language.catch_all_header
            && !is_in_the_source
            && self.source.text().contains(header)
        {
            opening = format!("#include <{header}>\n");
        }
        self.compile_known(&opening, Variant::new(standard, Purpose::Judge), &NEVER)
    }

    /// The `opening` goes before the known program's own text.
    pub(super) fn compile_known(
        &self,
        opening: &str,
        variant: Variant,
        stop: &AtomicBool,
    ) -> Result<Compiled> {
        let name = format!("known.{}", self.language.extensions[0]);
        let path = self.new_folder()?.join(name);
        let text = [opening, self.language.known_program].concat();
        fs::write(&path, text).with_context(cannot_write)?;
        self.compile_file(&SourceFile::read(&path)?, variant, stop)
    }
}
