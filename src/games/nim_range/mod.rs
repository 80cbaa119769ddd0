//! The winning moves in Nim on piles 1, 2, …, n: the olympiad training task 取石子游戏.

mod cases;
mod explain;
mod formula;
mod rules;

use anyhow::Result;

use crate::bignum::{Natural, PowerOfTen};
use crate::game::search::{self, Move, OverBudget};
use crate::game::{Explanation, Game, Limits, answer_words};
use crate::input::{Bounds, Format, Numbers, Reader};

pub struct NimRange;

impl Game for NimRange {
    const NAME: &str = "nim-range";
    const HELP: &str = "\
Rules:
  There are n piles, and pile i holds i stones. A move takes one or more stones
  from one pile. The last stone wins.

Input:
  T, then T integers n. The statement has 1 ≤ n ≤ 10^1000; a larger n is
  answered too.

Output:
  For each n, the number of first moves that win: 0 if the first player loses.

Example:
  $ printf '2\\n2\\n3\\n' | laststone nim-range
  1
  0";
    const FORMAT: &Format = &Format {
        // The statement prints T ≤ 1 above a sample with T = 2, so the real bound is unknown.
        cases: Some(Bounds {
            name: "T",
            min: 1,
            max: None,
        }),
        row: None,
        value: Bounds::new(1, "n", PowerOfTen(1000)),
    };
    // The statement gives none, and these are the usual ones.
    const LIMITS: Limits = Limits::new(1, 256);
    const FILES: Option<[&str; 2]> = Some(["nim.in", "nim.out"]);

    type Answer = Natural;

    fn answer(case: &mut impl Numbers) -> Result<Natural> {
        Ok(formula::winning_moves(&case.only()?))
    }

    fn answer_plain(reader: &mut Reader, lines: &mut Vec<u8>) {
        answer_words(reader, lines, formula::of_word);
    }

    fn search(numbers: &[u32]) -> Result<Vec<Move>, OverBudget> {
        search::winning_moves(&rules::Staircase::new(numbers[0])?)
    }

    fn answer_from(winning: &[Move]) -> Natural {
        Natural::Word(winning.len() as u64)
    }

    fn explain(case: &mut impl Numbers) -> Result<Explanation<Natural>> {
        Ok(explain::explain(&case.only()?))
    }
}
