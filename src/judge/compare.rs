//! The one comparison of an output with the right answers, for `check` and for `stress`.

use std::{fmt, mem, str};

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

/// Solves `input` and judges each of the `outputs` against it, all as streams. It always reads
/// the input to its end, so that a bad input is never taken for a wrong output.
pub fn compare<G: Game>(input: Source, outputs: Vec<Source>) -> Result<Vec<Comparison>> {
    let mut reader = Reader::new(input, G::FORMAT, Framing::Counts, Strictness::Lenient)?;
    let mut scanners = outputs
        .into_iter()
        .map(Scanner::new)
        .collect::<Result<Vec<_>>>()?;
    let mut comparisons: Vec<_> = scanners.iter().map(|_| Comparison::default()).collect();
    let (mut expected, mut excerpt) = (Vec::new(), Excerpt::default());
    loop {
        let has_case = reader.next_case()?;
        if has_case {
            expected.clear();
            G::answer(&mut excerpt.record(&mut reader))?.push_line(&mut expected);
            expected.pop();
        }
        let place = || format!("{} ({})", reader.place_of_case(), excerpt.show(G::FORMAT));
        for (comparison, scanner) in comparisons.iter_mut().zip(&mut scanners) {
            comparison.cases = reader.case_number();
            comparison.judge_next::<G::Answer>(scanner, has_case.then_some(&expected), place)?;
        }
        if !has_case {
            return Ok(comparisons);
        }
    }
}

/// Judges a program's own output, in which an oddity is a wrong format.
pub fn compare_output<G: Game>(test: &Solved, output: &[u8]) -> Result<Comparison> {
    if output == test.output {
        return Ok(Comparison::default());
    }
    let input = Source::new("the input", &test.input[..]);
    let mut comparison = compare::<G>(input, vec![Source::new("the output", output)])?.remove(0);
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
            self.shares_lines |= mem::replace(&mut self.line, line) == line;
            Some(output.token()?)
        } else {
            None
        };
        let was_right = self.first.is_none();
        if found.as_ref().map(|token| token.text) != expected {
            self.wrong += u64::from(expected.is_some());
            (self.has_missing, self.has_extra) = (found.is_none(), expected.is_none());
            self.is_abandoned = found.as_ref().is_some_and(|token| token.is_cut);
            self.first
                .get_or_insert_with(|| Mismatch::new::<A>(expected, found, self.cases, place()));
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
        let flaw = found.as_ref().and_then(A::flaw);
        let shown = expected.map_or(END.into(), show);

        let (found, note) = match (found, flaw) {
            (None, _) => (END.into(), Some("the answer is missing".into())),
            (_, Some(flaw)) => (quote(given), Some(flaw.into())),
            (Some(token), _) if token.is_cut => ("a number of over 2,000,000 digits".into(), None),
            _ if expected.is_none() => (show(given), Some("the answer is extra".into())),
            _ if given.eq_ignore_ascii_case(right) => {
                (show(given), Some("only the letter case differs".into()))
            }
            _ => {
                let is_cut = shown.contains('…') || show(given).contains('…');
                (
                    show(given),
                    is_cut.then(|| format!("they first differ at digit {}", alike + 1)),
                )
            }
        };
        let after = if expected.is_none() { "after " } else { "" };
        Self {
            verdict: if flaw.is_some() {
                Verdict::WrongFormat
            } else {
                Verdict::WrongAnswer
            },
            case,
            place: format!("{after}{place}"),
            expected: shown,
            found,
            note,
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cases = count(self.cases, "case");
        let Some(Mismatch {
            place,
            expected,
            found,
            note,
            ..
        }) = &self.first
        else {
            return write!(f, "{cases}, all right");
        };
        write!(f, "{place}: expected {expected}, found {found}")?;
        if let Some(note) = note {
            write!(f, ": {note}")?;
        }
        let at_least = if self.is_abandoned { "at least " } else { "" };
        let extra = if self.has_extra && self.wrong > 0 {
            ", and extra output follows"
        } else {
            ""
        };
        write!(f, " ({at_least}{} of {cases} wrong{extra})", self.wrong)
    }
}
