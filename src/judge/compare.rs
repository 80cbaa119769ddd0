//! The one comparison of an output with the right answers, for `check` and for `stress`.

use std::fmt;
use std::str;

use anyhow::Result;

use crate::cases::Solved;
use crate::game::{Answer, Excerpt, Game};
use crate::input::{Framing, Reader, Scanner, Source, Strictness, Token};
use crate::text::{abridge_around, count, quote};

const END: &str = "the end of the output";

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    WrongAnswer,
    WrongFormat,
}

/// The first place where an output is not right. As in testlib, it decides the verdict.
#[derive(Clone)]
pub struct Mistake {
    pub fault: Fault,
    /// The case's number. Extra output belongs to the last case.
    pub case: u64,
    /// Whether that case's own answer is wrong or missing.
    pub is_in_an_answer: bool,
    place: String,
    pub expected: String,
    pub found: String,
    /// What the two values alone may not make plain.
    pub note: Option<String>,
}

/// What became of one output.
#[derive(Default)]
pub struct Judgement {
    pub first: Option<Mistake>,
    /// What a judge would have rejected by then, though we read it.
    pub oddity: Option<&'static str>,
    cases: u64,
    wrong: u64,
    has_extra: bool,
    /// Whether a token too long to pass, and perhaps endless, stopped the reading.
    is_abandoned: bool,
}

/// Solves `input` and judges each of the `outputs` against it, all as streams. It always reads
/// the input to its end, so that a bad input is never taken for a wrong output.
pub fn compare<G: Game>(input: Source, outputs: Vec<Source>) -> Result<Vec<Judgement>> {
    let mut reader = Reader::new(input, G::FORMAT, Framing::Counts, Strictness::Lenient)?;
    let mut scanners = outputs
        .into_iter()
        .map(Scanner::new)
        .collect::<Result<Vec<_>>>()?;
    let mut judgements: Vec<_> = scanners.iter().map(|_| Judgement::default()).collect();
    let (mut expected, mut excerpt) = (Vec::new(), Excerpt::default());
    loop {
        let has_case = reader.next_case()?;
        if has_case {
            expected.clear();
            G::answer(&mut excerpt.record(&mut reader))?.push_line(&mut expected);
            expected.pop();
        }
        let place = || format!("{} ({})", reader.place_of_case(), excerpt.show(G::FORMAT));
        for (judgement, scanner) in judgements.iter_mut().zip(&mut scanners) {
            judgement.cases = reader.case_number();
            judgement.judge_next::<G::Answer>(scanner, has_case.then_some(&expected), place)?;
        }
        if !has_case {
            return Ok(judgements);
        }
    }
}

/// Judges a program's own output, in which an oddity is a mistake too.
pub fn first_mistake<G: Game>(test: &Solved, output: &[u8]) -> Result<Option<Mistake>> {
    if output == test.output {
        return Ok(None);
    }
    let input = Source::new("the input", &test.input[..]);
    let judgement = compare::<G>(input, vec![Source::new("the output", output)])?.remove(0);
    let odd = judgement.oddity.map(|oddity| Mistake {
        fault: Fault::WrongFormat,
        case: 1,
        is_in_an_answer: false,
        place: String::new(),
        expected: "plain ASCII".into(),
        found: oddity.into(),
        note: Some("a judge rejects it".into()),
    });
    Ok(odd.or(judgement.first))
}

impl Judgement {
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
            Some(output.token()?)
        } else {
            None
        };
        let was_right = self.first.is_none();
        if found.as_ref().map(|token| token.text) != expected {
            self.wrong += u64::from(expected.is_some());
            self.has_extra = expected.is_none();
            self.is_abandoned = found.as_ref().is_some_and(|token| token.is_cut);
            self.first
                .get_or_insert_with(|| Mistake::new::<A>(expected, found, self.cases, place()));
        }
        if was_right {
            self.oddity = output.oddity;
        }
        Ok(())
    }
}

impl Mistake {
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
            fault: if flaw.is_some() {
                Fault::WrongFormat
            } else {
                Fault::WrongAnswer
            },
            case,
            is_in_an_answer: expected.is_some(),
            place: format!("{after}{place}"),
            expected: shown,
            found,
            note,
        }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cases = count(self.cases, "case");
        let Some(Mistake {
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
