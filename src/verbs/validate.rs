//! Asks whether the judge could really give an input.

use std::path::Path;

use anyhow::Result;

use crate::game::Game;
use crate::input::{Mode, Reader, Source};

pub fn run<G: Game>(file: &Path) -> Result<()> {
    each_case::<G>(Source::open(file)?, drop)
}

pub(super) fn each_case<G: Game>(source: Source, mut visit: impl FnMut(G::Case)) -> Result<()> {
    let mut reader = Reader::new(source, G::FORMAT, Mode::Strict)?;
    while reader.next_case()? {
        visit(G::read(&mut reader)?);
    }
    Ok(())
}
