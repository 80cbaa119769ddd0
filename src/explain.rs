//! Lays out the explanation of a case.

use anyhow::Result;

use crate::game::Game;
use crate::input::{Mode, Reader, Source};
use crate::text::abridge;

/// Explains one case of a valid input. Cases are numbered from 1.
pub fn case_of<G: Game>(input: &[u8], case: u64) -> Result<String> {
    let source = Source::new("the input", input);
    let mut reader = Reader::new(source, G::FORMAT, Mode::Lenient)?.with_excerpts();
    while reader.next_case()? && reader.case_number() < case {
        G::read(&mut reader)?;
    }
    read_case::<G>(&mut reader)
}

/// Requires a reader with excerpts, at the start of a case.
pub fn read_case<G: Game>(reader: &mut Reader) -> Result<String> {
    let explanation = G::explain(&G::read(reader)?);
    let first_move = explanation.first_move.as_ref();
    Ok(format!(
        "Case {}, {}\n  Answer: {}\n  Move:   {}\n  Why:    {}\n",
        reader.case_number(),
        reader.excerpt(),
        abridge(explanation.answer),
        first_move.map_or("every move loses".into(), G::describe),
        explanation.reason.join("\n          "),
    ))
}
