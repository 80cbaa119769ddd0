//! Reads an input case by case.

use anyhow::Result;

use super::scanner::Symbol;
use super::token::{Cause, Token};
use super::{Format, Scanner, Source};
use crate::bignum::Natural;
use crate::text::quote;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// The contest's format, however it is spaced and encoded.
    Lenient,
    /// No counts, and one case on each line that is not blank.
    Lines,
    /// The contest's format to the byte, within the statement's limits.
    Strict,
}

/// The part that a number plays in the input.
#[derive(Clone, Copy)]
pub(super) enum Field {
    CaseCount,
    PileCount,
    /// The one number of a case.
    Number,
    /// The next pile of a row.
    Pile,
}

/// How many cases or piles were promised, and how many have come.
pub(super) struct Tally {
    pub promised: Natural,
    pub came: u64,
}

impl Tally {
    pub fn new(promised: Natural) -> Self {
        Self { promised, came: 0 }
    }

    /// No input is long enough to tell a count beyond a word from the largest word.
    #[inline]
    pub fn left(&self) -> u64 {
        self.promised.to_word().unwrap_or(u64::MAX) - self.came
    }
}

pub struct Reader<'a> {
    pub(super) scanner: Scanner<'a>,
    pub(super) format: &'static Format,
    pub(super) mode: Mode,
    /// The case being read counts as come.
    pub(super) cases: Tally,
    pub(super) piles: Tally,
    /// The sum of the pile counts, in strict mode.
    pub(super) total_piles: u64,
    pub(super) case_line: u64,
    /// The first numbers of this case, if there is room for any.
    pub(super) head: Vec<Natural>,
    pub(super) head_room: usize,
    /// What to add to an error that suggests an input without counts.
    pub(super) miscount_hint: &'static str,
}

impl<'a> Reader<'a> {
    pub fn new(source: Source<'a>, format: &'static Format, mode: Mode) -> Result<Self> {
        let mut reader = Self {
            scanner: Scanner::new(source)?,
            format,
            mode,
            cases: Tally::new(Natural::ONE),
            piles: Tally::new(Natural::ZERO),
            total_piles: 0,
            case_line: 1,
            head: Vec::new(),
            head_room: 0,
            miscount_hint: "",
        };
        if mode == Mode::Lines {
            reader.cases.promised = Natural::Word(u64::MAX);
        } else if format.cases.is_some() {
            reader.cases.promised = reader.read(Field::CaseCount)?;
        }
        Ok(reader)
    }

    pub fn with_miscount_hint(mut self, hint: &'static str) -> Self {
        self.miscount_hint = hint;
        self
    }

    /// Starts the next case. After the last, it checks that the input ends, and returns false.
    #[inline(always)]
    pub fn next_case(&mut self) -> Result<bool> {
        if self.cases.left() == 0 {
            return self.expect_end().map(|()| false);
        }
        // An empty input goes on to its first case, to be refused there.
        if self.mode == Mode::Lines && !self.scanner.skip_white_space()? && self.cases.came > 0 {
            return Ok(false);
        }
        self.cases.came += 1;
        Ok(true)
    }

    /// Reads a case that is one number.
    #[inline(always)]
    pub fn number(&mut self) -> Result<Natural> {
        let number = self.read(Field::Number)?;
        self.case_line = self.scanner.position().line;
        if self.head_room > 0 {
            self.head.clear();
            self.head.push(number.clone());
        }
        if self.mode == Mode::Lines && self.scanner.skip_blanks()? == Symbol::Other {
            return Err(self.crowded_line());
        }
        Ok(number)
    }

    /// Reads as many whole cases as are at hand and plain words, perhaps none, into `room`.
    /// Requires a format whose case is one number, and a mode that is not strict.
    pub fn plain_cases<'r>(&mut self, room: &'r mut [u64]) -> &'r mut [u64] {
        // Passing the last line's end would make a terminal wait for another line.
        if self.scanner.window.source.is_terminal {
            return &mut [];
        }
        let most = self.cases.left().min(room.len() as u64) as usize;
        let count = self.scanner.plain_lines(&mut room[..most]);
        self.cases.came += count as u64;
        &mut room[..count]
    }

    /// Reads a whole case, unless it has more than `most` numbers or one beyond 32 bits.
    pub fn small_case(&mut self, most: usize) -> Result<Option<Vec<u32>>> {
        let small = |number: Natural| u32::try_from(number.to_word()?).ok();
        if self.format.row.is_none() {
            return Ok(small(self.number()?).map(|number| vec![number]));
        }
        let mut row = self.row()?;
        let mut piles = Vec::new();
        while let Some(pile) = row.next_pile()? {
            match small(pile) {
                Some(pile) if piles.len() < most => piles.push(pile),
                _ => return Ok(None),
            }
        }
        Ok(Some(piles))
    }

    #[inline(always)]
    pub(super) fn read(&mut self, field: Field) -> Result<Natural> {
        if self.mode == Mode::Strict {
            return self.read_strictly(field);
        }
        match self.scanner.plain_number() {
            Some(word) => Ok(Natural::Word(word)),
            None => self.read_leniently(field),
        }
    }

    #[inline(never)]
    fn read_leniently(&mut self, field: Field) -> Result<Natural> {
        if !self.scanner.skip_white_space()? {
            return Err(self.early_end(field));
        }
        self.read_token(field, |token| token.positive_integer())
    }

    pub(super) fn read_token(
        &mut self,
        field: Field,
        parse: fn(&Token) -> Result<Natural, Cause>,
    ) -> Result<Natural> {
        let start = self.scanner.position();
        let token = self.scanner.token()?;
        match parse(&token) {
            Ok(number) => Ok(number),
            Err(cause) => {
                let found = quote(token.text);
                Err(self.bad_field(start, field, &found, cause))
            }
        }
    }

    #[cold]
    fn expect_end(&mut self) -> Result<()> {
        if self.mode == Mode::Strict {
            return self.expect_strict_end();
        }
        let more_follows = if self.scanner.window.source.is_terminal {
            // A person should not have to close the input to get the prompt back.
            self.scanner.skip_blanks()? == Symbol::Other
        } else {
            self.scanner.skip_white_space()?
        };
        if more_follows {
            Err(self.leftover())
        } else {
            Ok(())
        }
    }
}
