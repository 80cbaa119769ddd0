//! Where cases begin and end, and so what is expected next. Errors are worded from here.

use anyhow::{Error, Result, anyhow, bail};
use derive_more::Display;

use super::format::Format;
use super::scanner::{Place, Scanner, Symbol};
use super::token::SEPARATORS;
use crate::bignum::Natural;
use crate::text::{count, quote};

pub const END_OF_INPUT: &str = "the end of the input";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// The contest's format.
    Counts,
    /// No counts, and one case on each line that is not blank. A number may be a power.
    Lines,
}

/// The part that a number plays in the input.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    CaseCount,
    PileCount,
    /// The one number of a case.
    Number,
    /// The next pile of a row.
    Pile,
}

/// The input has more numbers than it should, or fewer.
#[derive(Debug, Display)]
pub struct Miscount(Error);

/// How many cases or numbers were promised, and how many have come.
pub struct Tally {
    promised: Natural,
    pub came: u64,
}

impl Tally {
    pub fn new(promised: Natural) -> Self {
        Self { promised, came: 0 }
    }

    /// A promise for cases or numbers that the input gives no count of. It is either for exactly
    /// one, or for so many that only the end of the line or of the input can end them.
    fn one_if(is_single: bool) -> Self {
        Self::new(Natural::Word(if is_single { 1 } else { u64::MAX }))
    }

    pub fn left(&self) -> u64 {
        self.promised.to_word().unwrap_or(u64::MAX) - self.came
    }

    /// Leaves out the `unfinished` cases or numbers, which were begun but have not come whole.
    pub fn shortfall(&self, noun: &str, unfinished: u64) -> String {
        let promised = count(&self.promised, noun);
        let came = self.came - unfinished;
        format!("the input promised {promised}, but {came} came")
    }
}

/// How far the reading has come.
pub struct Frame {
    pub file: String,
    pub format: &'static Format,
    pub framing: Framing,
    /// What is being read.
    pub field: Field,
    /// The case that is being read is counted among those that came.
    pub cases: Tally,
    pub numbers: Tally,
    /// The piles of the cases before this one.
    pub earlier_piles: u64,
}

impl Frame {
    pub fn new(file: String, format: &'static Format, framing: Framing) -> Self {
        Self {
            file,
            format,
            framing,
            field: Field::CaseCount,
            cases: Tally::one_if(framing == Framing::Counts),
            numbers: Tally::one_if(false),
            earlier_piles: 0,
        }
    }

    /// Begins the next case, if there is one. Its count of piles is still to be read.
    pub fn open_case(&mut self, scanner: &mut Scanner) -> Result<bool> {
        let has_case = match self.framing {
            Framing::Counts => self.cases.left() > 0,
            // An empty input goes on to its first case, to be refused there.
            Framing::Lines => scanner.skip_white_space()? || self.cases.came == 0,
        };
        if has_case {
            self.cases.came += 1;
        }
        self.earlier_piles += self.numbers.came;
        self.numbers = Tally::one_if(self.format.row.is_none());
        Ok(has_case)
    }

    /// Whether this case has another number.
    pub fn has_number(&self, scanner: &mut Scanner) -> Result<bool> {
        if self.framing == Framing::Lines && self.numbers.came > 0 {
            return Ok(scanner.skip_blanks()? == Symbol::Other);
        }
        Ok(self.numbers.left() > 0)
    }

    pub fn mismatch(&self, at: Place, expected: &str, found: &str, cause: &str) -> Error {
        let mut place = format!("{}, {at}", self.file);
        if self.cases.came > 0 {
            place += &format!(", case {}", self.cases.came);
        }
        anyhow!("{place}: expected {expected}, found {found}: {cause}")
    }

    pub fn expected(&self) -> String {
        let name = match self.field {
            Field::CaseCount => "the number of cases".into(),
            Field::PileCount => "the number of piles".into(),
            Field::Number => self.format.value.name.into(),
            Field::Pile => format!("pile {}", self.numbers.came + 1),
        };
        name + " (a positive integer)"
    }

    pub fn early_end(&self, at: Place) -> Error {
        let error = |cause: &str| self.mismatch(at, &self.expected(), END_OF_INPUT, cause);
        let has_counts = self.framing == Framing::Counts && self.format.cases.is_some();
        if !has_counts || self.field == Field::CaseCount {
            return error("the input is empty");
        }
        let shortfall = if self.field == Field::Pile {
            self.numbers.shortfall("pile", 0)
        } else {
            self.cases.shortfall("case", 1)
        };
        anyhow!(Miscount(error(&shortfall)))
    }

    /// Fails at a token after the last case, or after the one number of a line.
    pub fn refuse_leftover(&self, scanner: &mut Scanner) -> Result<()> {
        let at = scanner.place();
        let token = scanner.token()?;
        let has_lines = self.framing == Framing::Lines;
        let expected = if has_lines {
            "the end of the line"
        } else {
            "the end of the input after this case"
        };
        let error = |cause: &str| self.mismatch(at, expected, &quote(token.text), cause);

        // What is no number at all is no sign of a wrong count.
        if let Err(flaw) = token.whole_number(has_lines)
            && token.flaw_as_integer().is_some()
        {
            return Err(error(flaw));
        }
        if token.is_a_group_of_digits() && at.column > 1 {
            return Err(error(&format!("it is left over, as {SEPARATORS}")));
        }
        if has_lines {
            return Err(error("with --lines, a line holds one number"));
        }
        let promise = match self.format.cases {
            Some(_) => format!("the input promised {}", count(&self.cases.promised, "case")),
            None => "an input holds one number".into(),
        };
        bail!(Miscount(error(&format!("it is left over, as {promise}"))))
    }
}
