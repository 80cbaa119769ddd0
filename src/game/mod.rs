//! What a game provides, and all that a verb may know about it.

mod excerpt;
pub mod explain;
mod limits;
pub mod search;

use std::fmt::Display;

use anyhow::Result;

pub use self::excerpt::Excerpt;
pub use self::limits::{Limits, Size};
use self::search::{Move, OverBudget};
use crate::bignum::{Natural, word};
use crate::input::{Cause, Format, Numbers, Reader, Token};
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

    type Answer: Answer;

    /// Reads a case and answers it, in memory that does not grow with the number of piles.
    fn answer(case: &mut impl Numbers) -> Result<Self::Answer>;

    /// Between two cases, answers all the plain ones at hand, which is much faster.
    fn answer_plain(reader: &mut Reader, lines: &mut Vec<u8>);

    /// Finds the winning first moves from the rules alone, given the numbers of a case.
    fn search(numbers: &[u32]) -> Result<Vec<Move>, OverBudget>;

    /// What the statement asks about the winning first moves.
    fn answer_from(winning: &[Move]) -> Self::Answer;

    fn explain(case: &mut impl Numbers) -> Result<Explanation<Self::Answer>>;

    fn describe(first: &Move<Natural>) -> String {
        let stones = count(&first.stones, "stone");
        format!("take {stones} from pile {}", abridge(&first.pile))
    }
}

/// [`Game::answer_plain`], where a case and its answer are each one number.
pub fn answer_words(reader: &mut Reader, lines: &mut Vec<u8>, formula: impl Fn(u64) -> u64) {
    // Reading, solving and printing in three short loops lets the processor overlap cases.
    while let words @ [_, ..] = reader.plain_words() {
        words.iter_mut().for_each(|word| *word = formula(*word));
        word::push_lines(words, lines);
    }
}

pub struct Explanation<A> {
    pub answer: A,
    /// A first move that wins, if any does.
    pub first_move: Option<Move<Natural>>,
    /// A few short lines, however large the case.
    pub reason: String,
}

pub trait Answer: Display {
    /// Appends the answer and a newline, as the judge writes them.
    fn push_line(&self, text: &mut Vec<u8>);

    /// Why a token is no answer of this kind, be it right or wrong.
    fn flaw(token: &Token) -> Option<Cause>;
}

impl Answer for Natural {
    fn push_line(&self, text: &mut Vec<u8>) {
        self.push_digits(text);
        text.push(b'\n');
    }

    fn flaw(token: &Token) -> Option<Cause> {
        token.flaw_as_integer()
    }
}
