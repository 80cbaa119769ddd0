//! Prints the tables of `docs/performance.md`. `cargo bench -- WORD` runs the rows with that word.

mod growth;
mod inputs;
mod measure;
mod races;
mod stress;
mod verdicts;
mod waits;

use std::env;

use anyhow::Result;

use self::growth::GROWTHS;
use self::measure::compile;
use self::races::RACES;

fn main() -> Result<()> {
    let word = env::args().skip(1).find(|argument| argument != "--bench");
    let word = word.unwrap_or_default();
    let is_wanted = |subject: &str, work: &str| format!("{subject} {work}").contains(&word);
    let meter = compile("speed/meter.c")?;

    heading("work | peer | ratio | ours, ms | peer, ms | `cat`, ms | ours, MiB | peer, MiB");
    for race in RACES {
        if is_wanted(race.call, race.work) {
            race.print_row(&meter)?;
        }
    }

    heading("what grows | from | ms | ten times that, ms | ratio | MiB at ten times");
    for growth in GROWTHS {
        if is_wanted(growth.game, growth.what) {
            growth.print_row(&meter)?;
        }
    }

    heading("`stress` | runs | seconds | ms a launch | of that ours | shell loop, ms a launch");
    for (game, program) in stress::PROGRAMS {
        if is_wanted(game, "stress") {
            stress::print_row(game, &compile(program)?)?;
        }
    }

    heading("`stress` on | ratio | seconds | over, seconds");
    for (work, ours, base) in stress::RATIOS {
        if is_wanted(work, "stress") {
            stress::print_ratio(work, [ours, base], &compile("peers/fib_iostream.cpp")?)?;
        }
    }

    if is_wanted("verdicts", "stress") {
        heading("the default search | ratio | seconds | a pass of `--runs 1000`, seconds");
        verdicts::print_long_rows()?;
    }

    if is_wanted("waits", "stress") {
        heading("wait | ratio | ours | over");
        waits::print_rows(&meter)?;
    }
    Ok(())
}

fn heading(columns: &str) {
    let rule = " --- |".repeat(columns.split('|').count());
    println!("\n| {columns} |\n|{rule}");
}
