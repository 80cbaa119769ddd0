//! Answers each case of an input as it arrives.

use std::cell::RefCell;
use std::path::Path;

use anyhow::{Result, anyhow};

use crate::bignum::word;
use crate::explain;
use crate::game::{Answer, Game};
use crate::input::{Mode, Reader, Source};
use crate::output;
use crate::search::{MAX_POSITIONS, OverBudget};

#[derive(Clone, Copy)]
pub enum Method {
    Formula,
    Search,
    Explain,
}

/// Answers that wait to be written together.
#[derive(Default)]
struct Pending(RefCell<Vec<u8>>);

impl Pending {
    #[inline]
    fn push(&self, answer: &impl Answer) {
        let mut text = self.0.borrow_mut();
        answer.push_to(&mut text);
        text.push(b'\n');
    }

    fn flush(&self) -> Result<()> {
        let mut text = self.0.borrow_mut();
        let printed = output::print(&*text);
        text.clear();
        printed
    }
}

pub fn run<G: Game>(file: &Path, mode: Mode, method: Method) -> Result<()> {
    // Flushing before each read answers a waiting caller at once, and bounds what is pending.
    let pending = Pending::default();
    let source = Source::open(file)?.before_each_read(|| pending.flush());
    let hint = match G::FORMAT.cases {
        Some(_) => "; for cases without counts, use --lines",
        None => "; for one case on each line, use --lines",
    };
    let mut reader = Reader::new(source, G::FORMAT, mode)?.with_miscount_hint(hint);

    let answered = match method {
        Method::Formula => by_formula::<G>(&mut reader, &pending),
        Method::Search => by_search::<G>(&mut reader),
        Method::Explain => with_reasons::<G>(&mut reader.with_excerpts()),
    };
    // The answers before a bad case stand, and its error outranks a failure to write them.
    answered.and(pending.flush())
}

#[inline(never)]
fn by_formula<G: Game>(reader: &mut Reader, pending: &Pending) -> Result<()> {
    let mut room = [0; word::BATCH];
    while reader.next_case()? {
        pending.push(&G::solve(&G::read(reader)?));
        // Reading, solving and printing in three short loops lets the processor overlap cases.
        while let Some(formula) = G::WORD_FORMULA
            && let words @ [_, ..] = reader.plain_cases(&mut room)
        {
            words.iter_mut().for_each(|word| *word = formula(*word));
            word::push_lines(words, &mut pending.0.borrow_mut());
        }
    }
    Ok(())
}

fn by_search<G: Game>(reader: &mut Reader) -> Result<()> {
    while reader.next_case()? {
        let numbers = reader.small_case(MAX_POSITIONS)?.ok_or(OverBudget);
        let winning = numbers.and_then(|numbers| G::search(&numbers));
        let winning = winning.map_err(|error| anyhow!("{}: {error}", reader.place_of_case()))?;
        output::print(format!("{}\n", G::answer_from(&winning)))?;
    }
    Ok(())
}

fn with_reasons<G: Game>(reader: &mut Reader) -> Result<()> {
    while reader.next_case()? {
        let gap = if reader.case_number() > 1 { "\n" } else { "" };
        output::print(format!("{gap}{}", explain::read_case::<G>(reader)?))?;
    }
    Ok(())
}
