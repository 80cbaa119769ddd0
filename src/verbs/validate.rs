//! Asks whether the judge could really give an input.

use std::path::Path;

use anyhow::Result;

use crate::game::Game;
use crate::input::{Mode, Reader, Source};

pub fn run<G: Game>(file: &Path) -> Result<()> {
    let mut reader = Reader::new(Source::open(file)?, G::FORMAT, Mode::Strict)?;
    while reader.next_case()? {
        G::read(&mut reader)?;
    }
    Ok(())
}
