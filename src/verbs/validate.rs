//! Asks whether the judge could really give an input.

use std::path::Path;

use anyhow::Result;

use crate::game::Game;
use crate::input::{Framing, Reader, Source, Strictness};

pub fn run<G: Game>(file: &Path) -> Result<()> {
    let mut reader = Reader::new(
        Source::open(file)?,
        G::FORMAT,
        Framing::Counts,
        Strictness::Exact,
    )?;
    while reader.next_case()? {
        G::answer(&mut reader)?;
    }
    Ok(())
}
