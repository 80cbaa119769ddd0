//! Answers each case of an input as it arrives.

mod advice;

use std::cell::RefCell;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use same_file::Handle;

use self::advice::{MOST_SEEN, is_for_lines};
use crate::game::search::{MAX_POSITIONS, OverBudget};
use crate::game::{Answer, Game, explain};
use crate::input::{BadInput, Framing, Numbers, Reader, Source, Strictness};
use crate::text::output;

#[derive(Clone, Copy)]
pub enum Method {
    Formula,
    Search,
    Explain,
}

pub fn run<G: Game>(file: &Path, framing: Framing, method: Method) -> Result<()> {
    ensure!(
        !is_also_the_output(file),
        "the input is also the output, so the answers would be read as cases; \
         write them to another file"
    );
    // Flushing before each read answers a waiting caller at once, and bounds what is pending.
    let pending = RefCell::new(Vec::new());
    let flush = || output::print(pending.borrow_mut().drain(..));
    let mut seen = Vec::new();
    let see = |block: &[u8]| seen.extend(&block[..block.len().min(MOST_SEEN - seen.len())]);
    let source = Source::open(file)?.before_each_read(flush).tapped(see);
    let reader = Reader::new(source, G::FORMAT, framing, Strictness::Lenient);
    let answered = reader.and_then(|mut reader| match method {
        Method::Formula => by_formula::<G>(&mut reader, &pending),
        Method::Search => by_search::<G>(&mut reader),
        Method::Explain => with_reasons::<G>(&mut reader),
    });
    // The answers before a bad case stand, and its error outranks a failure to write them.
    answered.and(flush()).map_err(|error| {
        let is_misread = framing == Framing::Counts && error.is::<BadInput>();
        match is_misread && is_for_lines::<G>(&seen) {
            true => anyhow!("{error}; to take each line as a case, use --lines"),
            false => error,
        }
    })
}

fn is_also_the_output(file: &Path) -> bool {
    // Only a regular file is a danger. A terminal may well be both input and output, and opening a
    // named pipe twice would disturb it.
    let is_regular = |output: &Handle| output.as_file().metadata().is_ok_and(|it| it.is_file());
    let Some(output) = Handle::stdout().ok().filter(is_regular) else {
        return false;
    };
    if file == Path::new("-") {
        return Handle::stdin().is_ok_and(|input| input == output);
    }
    file.is_file() && Handle::from_path(file).is_ok_and(|input| input == output)
}

fn by_formula<G: Game>(reader: &mut Reader, pending: &RefCell<Vec<u8>>) -> Result<()> {
    while reader.next_case()? {
        let answer = G::answer(reader)?;
        let lines = &mut pending.borrow_mut();
        answer.push_line(lines);
        G::answer_plain(reader, lines);
    }
    Ok(())
}

fn by_search<G: Game>(reader: &mut Reader) -> Result<()> {
    while reader.next_case()? {
        let winning = small_case(reader)?.and_then(|numbers| G::search(&numbers));
        let winning = winning.map_err(|error| anyhow!("{}: {error}", reader.place_of_case()))?;
        output::print(format!("{}\n", G::answer_from(&winning)))?;
    }
    Ok(())
}

/// Gives up on a case as soon as it is plainly too large to search.
fn small_case(case: &mut impl Numbers) -> Result<Result<Vec<u32>, OverBudget>> {
    let mut numbers = Vec::new();
    while let Some(number) = case.next()? {
        match number.to_word().map(u32::try_from) {
            Some(Ok(number)) if numbers.len() < MAX_POSITIONS => numbers.push(number),
            _ => return Ok(Err(OverBudget)),
        }
    }
    Ok(Ok(numbers))
}

fn with_reasons<G: Game>(reader: &mut Reader) -> Result<()> {
    while reader.next_case()? {
        let gap = if reader.case_number() > 1 { "\n" } else { "" };
        output::print(format!("{gap}{}", explain::read_case::<G>(reader)?))?;
    }
    Ok(())
}
