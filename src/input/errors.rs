//! The wording of input errors: where, what was expected, what was found, and why it won't do.

use anyhow::{Error, anyhow};

use super::reader::{Field, Tally};
use super::scanner::Position;
use super::{Limit, Mode, Reader};
use crate::text::{count, quote};

pub const END_OF_INPUT: &str = "the end of the input";

impl Tally {
    /// Leaves out the `unfinished` ones, which were begun but have not come whole.
    pub fn shortfall(&self, noun: &str, unfinished: u64) -> String {
        let (promised, came) = (count(&self.promised, noun), self.came - unfinished);
        format!("the input promised {promised}, but {came} came")
    }
}

impl Reader<'_> {
    pub(super) fn limit(&self, field: Field) -> &'static Limit {
        let limit = match field {
            Field::CaseCount => self.format.cases.as_ref(),
            Field::PileCount => self.format.row.as_ref().map(|row| &row.length),
            Field::Number | Field::Pile => Some(&self.format.value),
        };
        limit.expect("a game reads only the fields of its format")
    }

    pub(super) fn mismatch(&self, at: Position, expected: &str, found: &str, cause: &str) -> Error {
        let case = match self.cases.came {
            0 => String::new(),
            case => format!(", case {case}"),
        };
        let file = self.scanner.name();
        anyhow!("{file}, {at}{case}: expected {expected}, found {found}: {cause}")
    }

    pub(super) fn bad_field(&self, at: Position, field: Field, found: &str, cause: &str) -> Error {
        let expected = match field {
            Field::CaseCount => "the number of cases".into(),
            Field::PileCount => "the number of piles".into(),
            Field::Number => self.format.value.name.into(),
            Field::Pile => format!("pile {}", self.piles.came + 1),
        };
        self.mismatch(
            at,
            &format!("{expected} (a positive integer)"),
            found,
            cause,
        )
    }

    #[cold]
    pub(super) fn early_end(&self, field: Field) -> Error {
        let has_counts = self.mode != Mode::Lines && self.format.cases.is_some();
        let cause = match field {
            Field::Pile if has_counts => self.piles.shortfall("pile", 0) + self.miscount_hint,
            Field::Number | Field::PileCount if has_counts => {
                self.cases.shortfall("case", 1) + self.miscount_hint
            }
            _ => "the input is empty".into(),
        };
        self.bad_field(self.scanner.position(), field, END_OF_INPUT, &cause)
    }

    #[cold]
    pub(super) fn leftover(&mut self) -> Error {
        let cause = match self.format.cases {
            Some(_) => format!("the input promised {}", count(&self.cases.promised, "case")),
            None => "an input holds one number".into(),
        };
        let cause = format!("it is left over, as {cause}{}", self.miscount_hint);
        self.unexpected_token("the end of the input after this case", &cause)
    }

    #[cold]
    pub(super) fn crowded_line(&mut self) -> Error {
        self.unexpected_token(
            "the end of the line",
            "with --lines, a line holds one number",
        )
    }

    fn unexpected_token(&mut self, expected: &str, cause: &str) -> Error {
        let at = self.scanner.position();
        match self.scanner.token() {
            Ok(token) => {
                let found = quote(token.text);
                // What is no number at all is no sign of a wrong count.
                let flaw = token.flaw_as_integer().and(token.positive_integer().err());
                let cause = flaw.unwrap_or(cause);
                self.mismatch(at, expected, &found, cause)
            }
            Err(error) => error,
        }
    }
}
