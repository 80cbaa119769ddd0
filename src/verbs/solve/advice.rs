//! Tells whether a refused input is meant for `--lines`.

use std::iter;

use crate::bignum::Natural;
use crate::cases::{Case, Solved};
use crate::game::Game;
use crate::input::{Framing, Numbers, Reader, Source, Strictness};

/// No advice is given once the bytes and the digits that they stand for are more than this.
pub const MOST_SEEN: usize = 128 << 10;

/// Whether `--lines` reads all of `seen`, and would take no count and no answer for a case.
pub fn is_for_lines<G: Game>(seen: &[u8]) -> bool {
    let Some(lines) = lines_of::<G>(seen) else {
        return false;
    };
    let (cases, rest) = match (&lines[..], &G::FORMAT.cases) {
        ([_], _) => return true,
        // Before a row, a lone number is likelier a count than a row of its own.
        ([first, ..], _) if G::FORMAT.row.is_some() => return first.len() > 1,
        ([count, rest @ ..], Some(_)) => (count[0].to_word().unwrap_or(0) as usize, rest),
        (all, _) => (1, all),
    };
    let is_answered = |(case, line): (&Vec<Natural>, &Vec<Natural>)| {
        let solved = Solved::new::<G>(Case::of(case[0].to_biguint()).into());
        solved.is_ok_and(|it| it.output == format!("{}\n", line[0]).as_bytes())
    };
    // The count is right if the cases end the input, or if their own answers follow them.
    (rest.split_at_checked(cases))
        .is_none_or(|(cases, after)| !cases.iter().zip(after).all(is_answered))
}

fn lines_of<G: Game>(seen: &[u8]) -> Option<Vec<Vec<Natural>>> {
    let source = Source::new("", seen);
    let mut reader = Reader::new(source, G::FORMAT, Framing::Lines, Strictness::Lenient).ok()?;
    let (mut lines, mut room) = (Vec::new(), MOST_SEEN - seen.len());
    while reader.next_case().ok()? {
        let numbers = iter::from_fn(|| reader.next().transpose()).map(|number| {
            let number = number.ok()?;
            room = room.checked_sub(number.to_string().len())?;
            Some(number)
        });
        lines.push(numbers.collect::<Option<_>>()?);
    }
    Some(lines)
}
