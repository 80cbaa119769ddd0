//! What a game provides, and all that a verb may know about it.

use std::fmt::Display;

use anyhow::Result;

use crate::bignum::Natural;
use crate::input::{Cause, Format, Reader, Token};
use crate::limits::Limits;
use crate::search::{Move, OverBudget};
use crate::text::{abridge, count};

pub trait Game {
    /// The subcommand.
    const NAME: &str;
    /// The rules, the input format and an example, for `--help`.
    const HELP: &str;
    const FORMAT: &Format;
    const LIMITS: Limits;
    /// The input file and the output file, if the statement names them.
    const FILES: Option<[&str; 2]> = None;

    /// Where a case and its answer are each one number: the formula on machine words, which lets
    /// many cases be solved at once.
    const WORD_FORMULA: Option<fn(u64) -> u64> = None;

    /// What the formula needs to know of a case. It does not grow with the number of piles.
    type Case;
    type Answer: Answer;

    fn read(reader: &mut Reader) -> Result<Self::Case>;

    fn solve(case: &Self::Case) -> Self::Answer;

    /// Finds the winning first moves from the rules alone, given the numbers of a case.
    fn search(numbers: &[u32]) -> Result<Vec<Move>, OverBudget>;

    /// What the statement asks about the winning first moves.
    fn answer_from(winning: &[Move]) -> Self::Answer;

    fn explain(case: &Self::Case) -> Explanation<Self::Answer>;

    fn describe(first: &Move<Natural>) -> String {
        let stones = count(&first.stones, "stone");
        format!("take {stones} from pile {}", abridge(&first.pile))
    }
}

pub struct Explanation<A> {
    pub answer: A,
    /// A first move that wins, if any does.
    pub first_move: Option<Move<Natural>>,
    /// A few short lines, however large the case.
    pub reason: Vec<String>,
}

pub trait Answer: Display {
    /// Appends the answer as the judge writes it.
    fn push_to(&self, text: &mut Vec<u8>);

    /// Why a token is no answer of this kind, be it right or wrong.
    fn flaw(token: &Token) -> Option<Cause>;
}

impl Answer for Natural {
    #[inline]
    fn push_to(&self, text: &mut Vec<u8>) {
        self.push_digits(text);
    }

    fn flaw(token: &Token) -> Option<Cause> {
        token.flaw_as_integer()
    }
}
