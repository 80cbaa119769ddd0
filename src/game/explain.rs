//! Lays out the explanation of a case.

use anyhow::Result;

use super::{Excerpt, Game};
use crate::input::{Framing, Reader, Source, Strictness};
use crate::text::abridge;

/// Explains one case of a valid input. Cases are numbered from 1.
pub fn case_of<G: Game>(input: &[u8], case: u64) -> Result<String> {
    let source = Source::new("the input", input);
    let mut reader = Reader::new(source, G::FORMAT, Framing::Counts, Strictness::Lenient)?;
    while reader.next_case()? && reader.case_number() < case {
        G::answer(&mut reader)?;
    }
    read_case::<G>(&mut reader)
}

/// Requires a reader at the start of a case.
pub fn read_case<G: Game>(reader: &mut Reader) -> Result<String> {
    let mut excerpt = Excerpt::default();
    let explanation = G::explain(&mut excerpt.record(reader))?;
    let first_move = explanation.first_move.as_ref();
    Ok(format!(
        "Case {}, {}\n  Answer: {}\n  Move:   {}\n  Why:    {}\n",
        reader.case_number(),
        excerpt.show(G::FORMAT),
        abridge(explanation.answer),
        first_move.map_or("every move loses".into(), G::describe),
        explanation.reason.replace('\n', "\n          "),
    ))
}
