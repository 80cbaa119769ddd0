//! How an input may be spelt, and whether the statement's limits bind it.

use anyhow::Result;

use super::framing::{END_OF_INPUT, Field, Frame, Framing};
use super::scanner::{Scanner, Symbol};
use crate::bignum::Natural;
use crate::text::{abridge, quote};

const SINGLE_SPACES: &str = "the piles of a case stand on one line, with single spaces between";

/// Each level has all the rules of the level before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strictness {
    /// Positive numbers, however they are spaced and encoded.
    Lenient,
    WithinLimits,
    /// The contest's format to the byte.
    Exact,
}

impl Strictness {
    pub(super) fn read(self, scanner: &mut Scanner, frame: &Frame) -> Result<Natural> {
        let is_exact = self == Self::Exact;
        if is_exact {
            pass_separator(scanner, frame)?;
        }
        if !scanner.skip_white_space()? {
            return Err(frame.early_end(scanner.place()));
        }
        let start = scanner.place();
        let token = scanner.token()?;
        let error = |found: String, cause| frame.mismatch(start, &frame.expected(), &found, cause);
        let number = token.positive_integer(frame.framing == Framing::Lines);
        let number = number.map_err(|cause| error(quote(token.text), cause))?;
        if is_exact && let Some(misspelling) = token.flaw_as_integer() {
            return Err(error(quote(token.text), misspelling));
        }
        if self != Self::Lenient
            && let Some(rule) = broken_limit(frame, &number)
        {
            let cause = format!("the statement says {rule}");
            return Err(error(abridge(number), &cause));
        }
        // A line's end belongs to the case on that line, so it is checked here.
        if is_exact && (frame.field != Field::Pile || frame.numbers.left() == 1) {
            pass_line_end(scanner, frame)?;
        }
        Ok(number)
    }

    pub(super) fn expect_end(self, scanner: &mut Scanner, frame: &Frame) -> Result<()> {
        let is_exact = self == Self::Exact;
        let has_token = if is_exact {
            scanner.peek()? == Symbol::Other
        } else if scanner.is_terminal() {
            // A person should not have to close the input to get the prompt back.
            scanner.skip_blanks()? == Symbol::Other
        } else {
            scanner.skip_white_space()?
        };
        if has_token {
            return frame.refuse_leftover(scanner);
        }
        if is_exact && !scanner.unread().is_empty() {
            let rule = "no blank line or other byte may follow the last case";
            return refuse(scanner, frame, END_OF_INPUT, rule);
        }
        Ok(())
    }
}

/// The rule of the statement that `number` breaks, if any.
fn broken_limit(frame: &Frame, number: &Natural) -> Option<String> {
    let format = frame.format;
    let bounds = match frame.field {
        Field::CaseCount => format.cases.as_ref()?,
        Field::PileCount => &format.row.as_ref()?.length,
        Field::Number | Field::Pile => &format.value,
    };
    if !bounds.admits(number) {
        return Some(bounds.to_string());
    }
    if frame.field == Field::PileCount {
        let total = format.row.as_ref()?.total;
        let sum = frame.earlier_piles + number.to_word()?;
        if !total.admits(&Natural::Word(sum)) {
            let name = bounds.name;
            return Some(format!(
                "the sum of {name} ≤ {total}, and this makes it {sum}"
            ));
        }
    }
    None
}

fn pass_separator(scanner: &mut Scanner, frame: &Frame) -> Result<()> {
    if scanner.has_mark() {
        let found = "a byte-order mark";
        let rule = "the input must be plain ASCII";
        return Err(frame.mismatch(scanner.place(), &frame.expected(), found, rule));
    }
    if frame.field == Field::Pile && frame.numbers.came > 0 {
        match scanner.peek()? {
            Symbol::Blank(' ') => scanner.pass_character(1),
            Symbol::End => {}
            _ => {
                let rule = format!("{}; {SINGLE_SPACES}", frame.numbers.shortfall("pile", 0));
                return refuse(scanner, frame, "a space", &rule);
            }
        }
    }
    let rule = match (scanner.peek()?, scanner.place().column) {
        (Symbol::Other | Symbol::End, _) => return Ok(()),
        (Symbol::LineBreak, 1) => "no line may be blank",
        (Symbol::Blank(_), 1) => "no line may open with white space",
        _ => SINGLE_SPACES,
    };
    refuse(scanner, frame, &frame.expected(), rule)
}

fn pass_line_end(scanner: &mut Scanner, frame: &Frame) -> Result<()> {
    let rule = match scanner.peek()? {
        Symbol::LineBreak if scanner.unread().starts_with(b"\n") => {
            scanner.pass_line_break(1);
            return Ok(());
        }
        Symbol::LineBreak => "lines end in LF alone, not CRLF or CR",
        Symbol::End => "the last line ends in a newline too",
        _ => "no trailing space or extra number may follow on this line",
    };
    refuse(scanner, frame, "the end of the line", rule)
}

/// Fails at whatever comes next.
fn refuse(scanner: &mut Scanner, frame: &Frame, expected: &str, rule: &str) -> Result<()> {
    let at = scanner.place();
    let found = match (scanner.peek()?, scanner.unread().first()) {
        (Symbol::End, Some(_)) => "Ctrl-Z".into(),
        (Symbol::End, None) => END_OF_INPUT.into(),
        (Symbol::LineBreak, Some(b'\r')) => "a carriage return".into(),
        (Symbol::LineBreak, _) => "a line break".into(),
        (Symbol::Blank(' '), _) => "a space".into(),
        (Symbol::Blank('\t'), _) => "a tab".into(),
        (Symbol::Blank(blank), _) => format!("the space U+{:04X}", u32::from(blank)),
        (Symbol::Other, _) => quote(scanner.token()?.text),
    };
    Err(frame.mismatch(at, expected, &found, rule))
}
