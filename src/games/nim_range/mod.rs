//! The winning moves in Nim on piles 1, 2, …, n: the olympiad training task 取石子游戏.

mod cases;
mod explain;
mod formula;
mod rules;

use anyhow::Result;

use crate::bignum::Natural;
use crate::game::{Explanation, Game};
use crate::input::{Format, Limit, PowerOfTen, Reader};
use crate::limits::Limits;
use crate::search::{self, Move, OverBudget};

pub struct NimRange;

impl Game for NimRange {
    const NAME: &str = "nim-range";
    const HELP: &str = "\
Rules:
  There are n piles, and pile i holds i stones. A move takes one or more stones
  from one pile. The last stone wins.

Input:
  T, then T integers n. The statement has 1 ≤ n ≤ 10^1000; any n ≥ 1 is answered.

Output:
  For each n, the number of first moves that win: 0 if the first player loses.

Example:
  $ printf '2\\n2\\n3\\n' | laststone nim-range
  1
  0";
    const FORMAT: &Format = &Format {
        // The statement prints T ≤ 1 above a sample with T = 2, so the real bound is unknown.
        cases: Some(Limit {
            name: "T",
            min: 1,
            max: None,
        }),
        row: None,
        value: Limit::new(1, "n", PowerOfTen(1000)),
    };
    // The statement gives none, and these are the usual ones.
    const LIMITS: Limits = Limits::new(1, 256);
    const FILES: Option<[&str; 2]> = Some(["nim.in", "nim.out"]);
    const WORD_FORMULA: Option<fn(u64) -> u64> = Some(formula::of_word);

    type Case = Natural;
    type Answer = Natural;

    #[inline]
    fn read(reader: &mut Reader) -> Result<Natural> {
        reader.number()
    }

    #[inline]
    fn solve(n: &Natural) -> Natural {
        formula::winning_moves(n)
    }

    fn search(numbers: &[u32]) -> Result<Vec<Move>, OverBudget> {
        search::winning_moves(&rules::Staircase::new(numbers[0])?)
    }

    fn answer_from(winning: &[Move]) -> Natural {
        Natural::Word(winning.len() as u64)
    }

    fn explain(n: &Natural) -> Explanation<Natural> {
        explain::explain(n)
    }
}
