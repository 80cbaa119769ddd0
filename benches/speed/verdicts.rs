//! How soon `stress` gives its verdict, with two jobs.

use std::fs;

use anyhow::{Result, ensure};

use crate::measure::{compile, scratch};
use crate::stress::{print_times, shell};

pub fn seconds(script: &str) -> Result<f64> {
    Ok(shell(script, &[]).milliseconds()? / 1000.0)
}

pub fn print(work: &str, ours: f64, base: f64) {
    print_times(work, ours / base, [ours, base]);
}

/// These take minutes, so each is run once.
pub fn print_long_rows() -> Result<()> {
    let slow_starter = |game: &str, options: &str, program: &str| {
        format!(r#""$0" {game} stress --jobs 2 {options} -- sh -c "sleep 0.15; exec {program}""#)
    };
    for game in ["fib", "nim-range", "seq-nim"] {
        let right = |options| seconds(&slow_starter(game, options, &format!("'$0' {game}")));
        let long = right("--runs 1000")?;
        print(&format!("`{game}`, a start of 0.15 s"), right("")?, long);
        if game == "fib" {
            let faulty = format!("'{}'", compile("peers/fib_faulty.c")?.display());
            let found = tempfile::tempdir_in(scratch(""))?;
            let save = format!("--save '{}'", found.path().display());
            let time = seconds(&format!("! {}", slow_starter(game, &save, &faulty)))?;
            ensure!(fs::read(found.path().join("fib-1.in"))? == b"2147483648\n");
            print(
                "the same, finding and shrinking an `int` overflow",
                time,
                long,
            );
        }
    }
    for source in ["seq_nim.py", "SeqNim.java", "seq_nim_iostream.cpp"] {
        let right = |options| {
            seconds(&format!(
                r#""$0" seq-nim stress --jobs 2 {options} "$1/{source}""#
            ))
        };
        print(&format!("`{source}`"), right("")?, right("--runs 1000")?);
    }
    Ok(())
}
