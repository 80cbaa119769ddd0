//! What ordinary habits of a program cost the person who waits for `stress`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::measure::{Job, Rounds, in_benches, scratch};
use crate::stress::{print_times, shell};
use crate::verdicts::{print, seconds};

pub fn print_rows(meter: &Path) -> Result<()> {
    let slow = |options| {
        seconds(&format!(
            r#""$0" fib stress --jobs 2 {options} "$1/fib_slow_checks.c""#
        ))
    };
    print(
        "1 s in the checked build alone: a pass, over 100 such runs (seconds)",
        slow("")?,
        slow("--runs 100")?,
    );
    let [long, short] = [runs_to_reach(310)?, runs_to_reach(31)?];
    print(
        "shrinking to 310 digits, over shrinking to 31 (runs)",
        long,
        short,
    );

    let folder = tempfile::tempdir_in(scratch(""))?;
    let source = fs::read_to_string(in_benches("peers/fib_iostream.cpp"))?;
    let source = format!("#include <bits/stdc++.h>\n{source}");
    fs::write(
        folder.path().join("wrong.cpp"),
        source.clone() + "int x = y;",
    )?;
    fs::write(folder.path().join("a.cpp"), source)?;
    fs::write(folder.path().join("a.in"), "83\n")?;
    let job = |script: &str| shell(&format!(r#"cd "$2"; {script}"#), &[folder.path()]);
    let cpu = |job: &Job| job.cpu_seconds(meter);
    let wall = |job: &Job| Ok(job.milliseconds()? / 1000.0);

    let sleeper = job(r#""$0" fib stress --replay a.in -- sh -c 'sleep 2.5; echo 2'"#);
    compare(
        "watching a sleeper: CPU time over wall-clock time",
        || cpu(&sleeper),
        || wall(&sleeper),
    )?;
    let replay = job(r#""$0" fib stress --replay a.in a.cpp"#);
    for compiler in ["c++ -O2", "c++ -O2 -std=gnu++23"] {
        let compile = job(&format!("{compiler} a.cpp"));
        let work = format!("`--replay` of one input, over `{compiler}` (CPU seconds)");
        compare(&work, || cpu(&replay), || cpu(&compile))?;
    }
    let refusal = job(r#""$0" fib stress wrong.cpp | grep -q '^compile error'"#);
    let compile = job("c++ -O2 -std=gnu++23 a.cpp");
    let work = "a compile error, over `c++ -O2 -std=gnu++23` (seconds)";
    compare(work, || wall(&refusal), || wall(&compile))
}

fn compare(
    work: &str,
    ours: impl Fn() -> Result<f64>,
    base: impl Fn() -> Result<f64>,
) -> Result<()> {
    let rounds = Rounds::repeat(|| Ok(vec![ours()?, base()?]))?;
    let medians = [0, 1].map(|side| rounds.median(|figures| figures[side]));
    print_times(
        work,
        rounds.median(|figures| figures[0] / figures[1]),
        medians,
    );
    Ok(())
}

/// For a program that is wrong from this many digits on: the runs from its first failure to the
/// first input of that length.
fn runs_to_reach(digits: usize) -> Result<f64> {
    let folder = tempfile::tempdir_in(scratch(""))?;
    let program = format!(
        r#"cat >in; longest=$(($(wc -L <in))); echo $longest >>log; [ $longest -lt {digits} ] && "$0" nim-range in"#
    );
    let script =
        format!(r#"cd "$2"; ! "$0" nim-range stress --jobs 1 --save . -- sh -c '{program}' "$0""#);
    shell(&script, &[folder.path()]).output()?;
    let log = fs::read_to_string(folder.path().join("log"))?;
    let lengths = log
        .lines()
        .map(str::parse)
        .collect::<Result<Vec<usize>, _>>()?;
    let mut shrinking = lengths.into_iter().skip_while(|&length| length < digits);
    let runs = shrinking.position(|length| length == digits);
    Ok(runs.context("shrinking did not reach the length")? as f64)
}
