//! Fibonacci Nim: COCI 2010/2011 contest 4, task HRPA.

mod cases;
mod explain;
mod formula;
mod modular;
mod rules;

use anyhow::Result;

use crate::bignum::{Natural, PowerOfTen};
use crate::game::search::{self, Move, OverBudget};
use crate::game::{Explanation, Game, Limits, answer_words};
use crate::input::{Bounds, Format, Numbers, Reader};
use crate::text::count;

pub struct Fib;

impl Game for Fib {
    const NAME: &str = "fib";
    const HELP: &str = "\
Rules:
  There is one pile of n stones. The first move takes 1 to n of them, and each
  later move 1 to twice as many as the move before. The last stone wins.

Input:
  One integer n. The statement has 2 ≤ n ≤ 10^15; any n ≥ 1 is answered.

Output:
  The smallest first move that forces a win.

Example:
  $ echo 83 | laststone fib
  2";
    const FORMAT: &Format = &Format {
        cases: None,
        row: None,
        value: Bounds::new(2, "n", PowerOfTen(15)),
    };
    const LIMITS: Limits = Limits::new(1, 128);

    type Answer = Natural;

    fn answer(case: &mut impl Numbers) -> Result<Natural> {
        Ok(formula::smallest_term(&case.only()?))
    }

    fn answer_plain(reader: &mut Reader, lines: &mut Vec<u8>) {
        answer_words(reader, lines, modular::smallest_word_term);
    }

    fn search(numbers: &[u32]) -> Result<Vec<Move>, OverBudget> {
        search::winning_moves(&rules::Pile(numbers[0]))
    }

    fn answer_from(winning: &[Move]) -> Natural {
        let smallest = winning.iter().map(|first| first.stones).min();
        Natural::Word(smallest.expect("taking the whole pile wins").into())
    }

    fn explain(case: &mut impl Numbers) -> Result<Explanation<Natural>> {
        Ok(explain::explain(&case.only()?))
    }

    fn describe(first: &Move<Natural>) -> String {
        format!("take {}", count(&first.stones, "stone"))
    }
}
