//! The one comparison of an output with the right answers, for `check` and for `stress`.

use std::{fmt, str};

use anyhow::Result;

use super::verdict::Verdict;
use crate::cases::Solved;
use crate::game::{Answer, Excerpt, Game};
use crate::input::{Framing, Reader, Scanner, Source, Strictness, Token};
use crate::text::{abridge_around, count, quote};

const END: &str = "the end of the output";

/// The first place where an output is not right. As in testlib, it decides the verdict.
#[derive(Clone)]
pub struct Mismatch {
    /// A wrong answer or a wrong format.
    verdict: Verdict,
    /// The case's number. Extra output belongs to the last case.
    pub case: u64,
    place: String,
    pub expected: String,
    pub found: String,
    /// What the two values alone may not make clear.
    pub note: Option<String>,
}

/// What became of one output. The default value stands for a right output.
#[derive(Clone, Default)]
pub struct Comparison {
    pub first: Option<Mismatch>,
    /// Something before the first mismatch that we accept and a judge would reject, such as UTF-16.
    pub oddity: Option<&'static str>,
    /// Whether two answers stand on one line.
    pub shares_lines: bool,
    pub has_missing: bool,
    pub has_extra: bool,
    cases: u64,
    wrong: u64,
    /// The line of the last token, or 0.
    line: u64,
    /// Whether a token too long to pass, and perhaps endless, stopped the reading.
    is_abandoned: bool,
}

/// An output, and what has become of it so far.
pub struct Submission<'a> {
    scanner: Scanner<'a>,
    pub comparison: Comparison,
}

impl<'a> Submission<'a> {
    pub fn new(output: Source<'a>) -> Result<Self> {
        Ok(Self {
            scanner: Scanner::new(output)?,
            comparison: Comparison::default(),
        })
    }
}

pub fn compare<G: Game>(input: Source, output: Source) -> Result<Comparison> {
    let mut submission = Submission::new(output)?;
    compare_all::<G>(input, vec![&mut submission])?;
    Ok(submission.comparison)
}

/// Solves `input` and judges each of the `submissions` against it, all as streams. It always reads
/// the input to its end, so that a bad input is never taken for a wrong output.
pub fn compare_all<G: Game>(input: Source, mut submissions: Vec<&mut Submission>) -> Result<()> {
    let mut reader = Reader::new(input, G::FORMAT, Framing::Counts, Strictness::Lenient)?;
    let mut answer = Vec::new();
    let mut excerpt = Excerpt::default();
    loop {
        let has_case = reader.next_case()?;
        if has_case {
            answer.clear();
            G::answer(&mut excerpt.record(&mut reader))?.push_line(&mut answer);
            answer.pop();
        }
        let expected = has_case.then_some(answer.as_slice());
        let place = || format!("{} ({})", reader.place_of_case(), excerpt.show(G::FORMAT));
        for Submission {
            scanner,
            comparison,
        } in &mut submissions
        {
            comparison.cases = reader.case_number();
            comparison.judge_next::<G::Answer>(scanner, expected, place)?;
        }
        if !has_case {
            return Ok(());
        }
    }
}

/// Judges a program's own output, in which an oddity is a wrong format.
pub fn compare_output<G: Game>(test: &Solved, output: &[u8]) -> Result<Comparison> {
    if output == test.output {
        return Ok(Comparison::default());
    }
    let input = Source::new("the input", &test.input[..]);
    let output = Source::new("the output", output);
    let mut comparison = compare::<G>(input, output)?;
    if let Some(oddity) = comparison.oddity {
        comparison.first = Some(Mismatch {
            verdict: Verdict::WrongFormat,
            case: 1,
            place: String::new(),
            expected: "ASCII text".into(),
            found: oddity.into(),
            note: Some("a judge rejects it".into()),
        });
    }
    Ok(comparison)
}

impl Comparison {
    pub fn verdict(&self) -> Option<Verdict> {
        Some(self.first.as_ref()?.verdict)
    }

    /// Whether each case has one answer, be it right or wrong.
    pub fn has_one_answer_a_case(&self) -> bool {
        !self.has_missing && !self.has_extra
    }

    /// Without an `expected` answer, the output should end.
    fn judge_next<A: Answer>(
        &mut self,
        output: &mut Scanner,
        expected: Option<&[u8]>,
        place: impl Fn() -> String,
    ) -> Result<()> {
        if self.is_abandoned {
            return Ok(());
        }
        let found = if output.skip_white_space()? {
            let line = output.place().line;
            self.shares_lines |= line == self.line;
            self.line = line;
            Some(output.token()?)
        } else {
            None
        };
        let was_right = self.first.is_none();
        if found.as_ref().map(|token| token.text) != expected {
            if expected.is_some() {
                self.wrong += 1;
            }
            self.has_missing = found.is_none();
            self.has_extra = expected.is_none();
            self.is_abandoned = found.as_ref().is_some_and(|token| token.is_cut);
            if was_right {
                self.first = Some(Mismatch::new::<A>(expected, found, self.cases, place()));
            }
        }
        if was_right {
            self.oddity = output.oddity;
        }
        Ok(())
    }
}

impl Mismatch {
    fn new<A: Answer>(
        expected: Option<&[u8]>,
        found: Option<Token>,
        case: u64,
        place: String,
    ) -> Self {
        let right = expected.unwrap_or_default();
        let given = found.as_ref().map_or(&[][..], |token| token.text);
        let alike = right.iter().zip(given).take_while(|(a, b)| a == b).count();
        let show = |text| abridge_around(str::from_utf8(text).expect("answers are ASCII"), alike);

        let mut mismatch = Self {
            verdict: Verdict::WrongAnswer,
            case,
            place,
            expected: expected.map_or(END.into(), show),
            found: END.into(),
            note: None,
        };
        if expected.is_none() {
            mismatch.place.insert_str(0, "after ");
        }
        let Some(token) = found else {
            mismatch.note = Some("the answer is missing".into());
            return mismatch;
        };
        if let Some(flaw) = A::flaw(&token) {
            mismatch.verdict = Verdict::WrongFormat;
            mismatch.found = quote(given);
            mismatch.note = Some(flaw.into());
            return mismatch;
        }
        if token.is_cut {
            mismatch.found = "a number of over 2,000,000 digits".into();
            return mismatch;
        }
        mismatch.found = show(given);
        mismatch.note = if expected.is_none() {
            Some("the answer is extra".into())
        } else if given.eq_ignore_ascii_case(right) {
            Some("only the letter case differs".into())
        } else if mismatch.expected.contains('…') || mismatch.found.contains('…') {
            Some(format!("they first differ at digit {}", alike + 1))
        } else {
            None
        };
        mismatch
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cases = count(self.cases, "case");
        let Some(first) = &self.first else {
            return write!(f, "{cases}, all right");
        };
        write!(f, "{}: ", first.place)?;
        write!(f, "expected {}, found {}", first.expected, first.found)?;
        if let Some(note) = &first.note {
            write!(f, ": {note}")?;
        }
        let at_least = if self.is_abandoned { "at least " } else { "" };
        write!(f, " ({at_least}{} of {cases} wrong", self.wrong)?;
        if self.has_extra && self.wrong > 0 {
            write!(f, ", and extra output follows")?;
        }
        write!(f, ")")
    }
}
