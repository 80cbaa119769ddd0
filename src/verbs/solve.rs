//! Answers each case of an input as it arrives.

use std::cell::RefCell;
use std::path::Path;

use anyhow::{Error, Result, anyhow, ensure};
use same_file::Handle;

use crate::game::search::{MAX_POSITIONS, OverBudget};
use crate::game::{Answer, Game, explain};
use crate::input::{Framing, Miscount, Numbers, Reader, Source, Strictness, is_standard_input};
use crate::text::output;

/// A short line such as `1e1999999` has a long answer, so one block of input can give gigabytes.
const MOST_PENDING: usize = 1 << 20;

const USE_LINES: &str = "if the input has no counts, and each line is a case, use --lines";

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
    let pending = Pending::default();
    // Flushing before each read answers a waiting caller at once.
    let source = Source::open(file)?.before_each_read(|| pending.flush());
    let mut reader = Reader::new(source, G::FORMAT, framing, Strictness::Lenient)?;
    let answered = match method {
        Method::Formula => by_formula::<G>(&mut reader, &pending),
        Method::Search => by_search::<G>(&mut reader),
        Method::Explain => with_reasons::<G>(&mut reader),
    };
    // The answers before a bad case stand, and its error outranks a failure to write them.
    let flushed = pending.flush();
    answered.map_err(with_advice)?;
    flushed
}

/// The answers that have not been written yet.
#[derive(Default)]
struct Pending(RefCell<Vec<u8>>);

impl Pending {
    /// Lets `push` append some answers.
    fn add(&self, push: impl FnOnce(&mut Vec<u8>)) -> Result<()> {
        push(&mut self.0.borrow_mut());
        if self.0.borrow().len() > MOST_PENDING {
            self.flush()?;
        }
        Ok(())
    }

    fn flush(&self) -> Result<()> {
        output::print(self.0.borrow_mut().drain(..))
    }
}

fn with_advice(error: Error) -> Error {
    if error.is::<Miscount>() {
        anyhow!("{error}; {USE_LINES}")
    } else {
        error
    }
}

fn is_also_the_output(file: &Path) -> bool {
    // Only a regular file is a danger. A terminal may well be both input and output, and opening a
    // named pipe twice would disturb it.
    let Some(output) = Handle::stdout().ok().filter(is_regular) else {
        return false;
    };
    if is_standard_input(file) {
        return Handle::stdin().is_ok_and(|input| input == output);
    }
    file.is_file() && Handle::from_path(file).is_ok_and(|input| input == output)
}

fn is_regular(handle: &Handle) -> bool {
    let metadata = handle.as_file().metadata();
    metadata.is_ok_and(|metadata| metadata.is_file())
}

fn by_formula<G: Game>(reader: &mut Reader, pending: &Pending) -> Result<()> {
    while reader.next_case()? {
        let answer = G::answer(reader)?;
        pending.add(|lines| {
            answer.push_line(lines);
            G::answer_plain(reader, lines);
        })?;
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
