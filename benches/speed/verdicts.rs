//! How soon `stress` gives its verdict, with two jobs.

use std::fs;

use anyhow::{Result, ensure};

use crate::measure::{compile, scratch};
use crate::stress::{print_times, shell};

/// The work, and the call of a right source. It takes the tool and the folder of the peers.
#[rustfmt::skip]
const SOURCES: [(&str, &str); 5] = [
    ("`seq_nim_iostream.cpp`", r#""$0" seq-nim stress "$1/seq_nim_iostream.cpp""#),
    ("the same, with `<bits/stdc++.h>`", r#"CXXFLAGS='-include bits/stdc++.h' "$0" seq-nim stress "$1/seq_nim_iostream.cpp""#),
    ("`seq_nim.py`", r#""$0" seq-nim stress "$1/seq_nim.py""#),
    ("`SeqNim.java`", r#""$0" seq-nim stress "$1/SeqNim.java""#),
    ("`FibScanner.java`", r#""$0" fib stress "$1/FibScanner.java""#),
];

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
    for (work, call) in SOURCES {
        let right = |options| seconds(&format!("{call} --jobs 2 {options}"));
        print(work, right("")?, right("--runs 1000")?);
    }
    Ok(())
}
