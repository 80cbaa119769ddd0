//! The reader's strict mode: the exact layout, and the statement's limits.

use anyhow::Result;

use super::Reader;
use super::errors::END_OF_INPUT;
use super::reader::Field;
use super::scanner::{CTRL_Z, Symbol};
use super::token::{Cause, Token};
use crate::bignum::Natural;
use crate::text::{abridge, quote};

const SINGLE_SPACES: Cause = "the piles of a case stand on one line, with single spaces between";

impl Reader<'_> {
    #[inline(never)]
    pub(super) fn read_strictly(&mut self, field: Field) -> Result<Natural> {
        self.pass_separator(field)?;
        let start = self.scanner.position();
        let misplaced = match self.scanner.peek()? {
            Symbol::Other => None,
            Symbol::End => return Err(self.early_end(field)),
            Symbol::LineBreak if start.column == 1 => Some("no line may be blank"),
            Symbol::LineBreak => Some(SINGLE_SPACES),
            Symbol::Blank(_) if start.column == 1 => Some("no line may open with white space"),
            Symbol::Blank(_) => Some(SINGLE_SPACES),
        };
        if let Some(rule) = misplaced {
            let found = self.describe_next()?;
            return Err(self.bad_field(start, field, &found, rule));
        }

        let number = self.read_token(field, canonical_integer)?;
        if let Some(rule) = self.broken_limit(field, &number) {
            let rule = format!("the statement says {rule}");
            return Err(self.bad_field(start, field, &abridge(number), &rule));
        }
        // A line's end belongs to the case on that line, so it is checked here.
        if !matches!(field, Field::Pile) || self.piles.left() == 1 {
            self.pass_line_end()?;
        }
        Ok(number)
    }

    pub(super) fn expect_strict_end(&mut self) -> Result<()> {
        match self.scanner.peek()? {
            Symbol::End if self.scanner.window.unread().is_empty() => Ok(()),
            Symbol::Other => Err(self.leftover()),
            _ => self.refuse_next(
                END_OF_INPUT,
                "no blank line or other byte may follow the last case",
            ),
        }
    }

    fn pass_separator(&mut self, field: Field) -> Result<()> {
        if self.scanner.window.has_mark {
            let (at, rule) = (self.scanner.position(), "the input must be plain ASCII");
            return Err(self.bad_field(at, field, "a byte-order mark", rule));
        }
        if matches!(field, Field::Pile) && self.piles.came > 0 {
            match self.scanner.peek()? {
                Symbol::Blank(' ') => self.scanner.pass_character(1),
                Symbol::End => {}
                _ => {
                    let rule = format!("{}; {SINGLE_SPACES}", self.piles.shortfall("pile", 0));
                    return self.refuse_next("a space", &rule);
                }
            }
        }
        Ok(())
    }

    fn pass_line_end(&mut self) -> Result<()> {
        let rule = match self.scanner.peek()? {
            Symbol::LineBreak if self.scanner.window.starts_with(b"\n")? => {
                self.scanner.pass_line_break(1);
                return Ok(());
            }
            Symbol::LineBreak => "lines end in LF alone, not CRLF or CR",
            Symbol::End => "the last line ends in a newline too",
            _ => "no trailing space or extra number may follow on this line",
        };
        self.refuse_next("the end of the line", rule)
    }

    fn broken_limit(&mut self, field: Field, number: &Natural) -> Option<String> {
        let limit = self.limit(field);
        if !limit.admits(number) {
            return Some(limit.to_string());
        }
        if let (Field::PileCount, Some(row)) = (field, &self.format.row) {
            self.total_piles = self
                .total_piles
                .saturating_add(number.to_word().unwrap_or(u64::MAX));
            if !row.total.admits(&Natural::Word(self.total_piles)) {
                let (name, most, sum) = (limit.name, row.total, self.total_piles);
                return Some(format!(
                    "the sum of {name} ≤ {most}, and this makes it {sum}"
                ));
            }
        }
        None
    }

    fn refuse_next(&mut self, expected: &str, rule: &str) -> Result<()> {
        let at = self.scanner.position();
        let found = self.describe_next()?;
        Err(self.mismatch(at, expected, &found, rule))
    }

    fn describe_next(&mut self) -> Result<String> {
        Ok(match (self.scanner.peek()?, self.scanner.window.byte(0)?) {
            (Symbol::End, Some(CTRL_Z)) => "Ctrl-Z".into(),
            (Symbol::End, _) => END_OF_INPUT.into(),
            (Symbol::LineBreak, Some(b'\r')) => "a carriage return".into(),
            (Symbol::LineBreak, _) => "a line break".into(),
            (Symbol::Blank(' '), _) => "a space".into(),
            (Symbol::Blank('\t'), _) => "a tab".into(),
            (Symbol::Blank(blank), _) => format!("the space U+{:04X}", u32::from(blank)),
            (Symbol::Other, _) => quote(self.scanner.token()?.text),
        })
    }
}

fn canonical_integer(token: &Token) -> Result<Natural, Cause> {
    let number = token.positive_integer()?;
    token.flaw_as_integer().map_or(Ok(number), Err)
}
