//! Sequential Nim: Codeforces 1382B.

mod cases;
mod explain;
mod formula;
mod rules;

use anyhow::Result;

use self::formula::{Winner, winner};
use crate::bignum::PowerOfTen;
use crate::game::search::{self, Move, OverBudget};
use crate::game::{Answer, Explanation, Game, Limits};
use crate::input::{Bounds, Cause, Format, Numbers, Reader, RowBounds, Token};

const MAX_CASES: PowerOfTen = PowerOfTen(3);
const MAX_PILES: PowerOfTen = PowerOfTen(5);

pub struct SeqNim;

impl Game for SeqNim {
    const NAME: &str = "seq-nim";
    const HELP: &str = "\
Rules:
  There are n piles in a row. A move takes one or more stones from the first
  pile that is not empty. The last stone wins.

Input:
  t, then for each case n and its n piles. The statement has t ≤ 1000, at most
  10^5 piles in all, and 1 ≤ pile ≤ 10^9; larger inputs are answered too.

Output:
  For each case, the winner: First or Second.

Example:
  $ printf '2\\n3\\n1 1 2\\n2\\n1 5\\n' | laststone seq-nim
  First
  Second";
    const FORMAT: &Format = &Format {
        cases: Some(Bounds::new(1, "t", MAX_CASES)),
        row: Some(RowBounds {
            length: Bounds::new(1, "n", MAX_PILES),
            total: MAX_PILES,
        }),
        value: Bounds::new(1, "pile", PowerOfTen(9)),
    };
    const LIMITS: Limits = Limits::new(1, 256);

    type Answer = Winner;

    fn answer(case: &mut impl Numbers) -> Result<Winner> {
        case.rest().map(winner)
    }

    fn answer_plain(reader: &mut Reader, lines: &mut Vec<u8>) {
        reader.plain_rows(|row| winner(row).push_line(lines));
    }

    fn search(piles: &[u32]) -> Result<Vec<Move>, OverBudget> {
        search::winning_moves(&rules::Piles(piles))
    }

    fn answer_from(winning: &[Move]) -> Winner {
        if winning.is_empty() {
            Winner::Second
        } else {
            Winner::First
        }
    }

    fn explain(case: &mut impl Numbers) -> Result<Explanation<Winner>> {
        explain::explain(case)
    }
}

impl Answer for Winner {
    /// Both lines are padded to 8 bytes, and the padding is cut off again. That needs no branch on
    /// the winner, which the processor could not predict.
    fn push_line(&self, text: &mut Vec<u8>) {
        static LINES: [[u8; 8]; 2] = [*b"First\n  ", *b"Second\n "];
        text.extend_from_slice(&LINES[*self as usize]);
        text.truncate(text.len() - 2 + *self as usize);
    }

    fn flaw(token: &Token) -> Option<Cause> {
        let is_named = |name: &str| token.text.eq_ignore_ascii_case(name.as_bytes());
        (!is_named("First") && !is_named("Second")).then_some("an answer is First or Second")
    }
}
