//! Sequential Nim: Codeforces 1382B.

mod cases;
mod explain;
mod formula;
mod rules;

use std::fmt;

use anyhow::Result;

use self::formula::{Opening, Winner};
use crate::game::{Answer, Explanation, Game};
use crate::input::{Cause, Format, Limit, PowerOfTen, Reader, RowLimits, Token};
use crate::limits::Limits;
use crate::search::{self, Move, OverBudget};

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
        cases: Some(Limit::new(1, "t", MAX_CASES)),
        row: Some(RowLimits {
            length: Limit::new(1, "n", MAX_PILES),
            total: MAX_PILES,
        }),
        value: Limit::new(1, "pile", PowerOfTen(9)),
    };
    const LIMITS: Limits = Limits::new(1, 256);

    type Case = Opening;
    type Answer = Winner;

    fn read(reader: &mut Reader) -> Result<Opening> {
        Opening::read(reader.row()?)
    }

    fn solve(opening: &Opening) -> Winner {
        opening.leading.winner()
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

    fn explain(opening: &Opening) -> Explanation<Winner> {
        explain::explain(opening)
    }
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Answer for Winner {
    fn push_to(&self, text: &mut Vec<u8>) {
        text.extend_from_slice(self.name().as_bytes());
    }

    fn flaw(token: &Token) -> Option<Cause> {
        let is_named = |winner: Self| token.text.eq_ignore_ascii_case(winner.name().as_bytes());
        (!is_named(Self::First) && !is_named(Self::Second))
            .then_some("an answer is First or Second")
    }
}
