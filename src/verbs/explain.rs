//! Lays out the explanation of a case.

use anyhow::Result;

use crate::game::Game;
use crate::input::Reader;
use crate::text::abridge;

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
