//! What `stress` costs on a right program: beside the shell loop that it replaces, with a second
//! job, and from source.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::measure::{Job, LASTSTONE, Rounds, in_benches, scratch};

pub const PROGRAMS: [(&str, &str); 3] = [
    ("fib", "peers/fib_iostream.cpp"),
    ("nim-range", "peers/nim_range_gmp_iostream.cpp"),
    ("seq-nim", "peers/seq_nim_iostream.cpp"),
];

const LOOPS: u32 = 200;
/// Both scripts take a folder, the program, the tool, the game and `LOOPS`.
const RECORD: &str = r#"tee "$(mktemp "$0/XXXXXXXX")" | "$1""#;
const SHELL_LOOP: &str = r#"set -e; cd "$0"; for seed in $(seq "$4"); do
    "$2" "$3" gen --seed "$seed" --max 1000 >in; "$2" "$3" in >expected; "$1" <in >found
    cmp expected found
done"#;

pub fn print_row(game: &str, program: &Path) -> Result<()> {
    let folder = tempfile::tempdir_in(scratch(""))?;
    let [place, program] = [folder.path(), program].map(|path| path.display().to_string());
    let loops = LOOPS.to_string();
    let shell = |script| {
        [
            "sh", "-c", script, &place, &program, LASTSTONE, game, &loops,
        ]
    };
    let job = |words: &[&str]| Job::new(words, Path::new("/dev/null"));
    let stress = |words: &[&str]| {
        job(&[
            &[
                LASTSTONE, game, "stress", "--jobs", "1", "--runs", "1000", "--",
            ],
            words,
        ]
        .concat())
    };

    // Our own cost is what is left after launching the program on the very same inputs.
    stress(&shell(RECORD)).output()?;
    let mut launches = Vec::new();
    for input in fs::read_dir(&folder)? {
        launches.push(Job::new([&program], &input?.path()));
    }
    let rounds = Rounds::repeat(|| {
        let bare = launches.iter().map(Job::milliseconds).sum::<Result<_>>()?;
        Ok(vec![
            stress(&[&program]).milliseconds()?,
            bare,
            job(&shell(SHELL_LOOP)).milliseconds()?,
        ])
    })?;

    let (runs, total) = (launches.len() as f64, rounds.median(|times| times[0]));
    let ours = rounds.median(|times| times[0] - times[1]) / runs;
    let looped = rounds.median(|times| times[2]) / f64::from(LOOPS);
    let (seconds, each) = (total / 1000.0, total / runs);
    println!("| `{game}` | {runs} | **{seconds:.1}** | {each:.2} | **{ours:.2}** | {looped:.1} |");
    Ok(())
}

/// The work, and two shell commands whose ratio is wanted. They take the tool, the folder of the
/// peers, and a scratch path for a binary.
#[rustfmt::skip]
pub const RATIOS: [(&str, &str, &str); 5] = [
    ("a Python `fib` for 300 runs, 2 jobs over 1", r#""$0" fib stress --runs 300 --jobs 2 "$1/fib.py""#, r#""$0" fib stress --runs 300 --jobs 1 "$1/fib.py""#),
    ("a C++ `fib` binary, 2 jobs over 1", r#""$0" fib stress --runs 1000 --jobs 2 -- "$2""#, r#""$0" fib stress --runs 1000 --jobs 1 -- "$2""#),
    ("`fib` source, over `c++ -O2` and 1 job", r#""$0" fib stress --runs 1000 "$1/fib_iostream.cpp""#,
        r#"c++ -O2 -o "$2" "$1/fib_iostream.cpp" && "$0" fib stress --runs 1000 --jobs 1 -- "$2""#),
    ("`seq-nim` source with `bits/stdc++.h`, likewise", r#"CXXFLAGS='-include bits/stdc++.h' "$0" seq-nim stress --runs 1000 "$1/seq_nim_iostream.cpp""#,
        r#"c++ -O2 -include bits/stdc++.h -o "$2.all" "$1/seq_nim_iostream.cpp" && "$0" seq-nim stress --runs 1000 --jobs 1 -- "$2.all""#),
    ("a C `fib` that hangs, 2 jobs over 1", r#"CFLAGS=-DHANGS "$0" fib stress --jobs 2 --save "$2.hang" "$1/fib_faulty.c" | grep -q '^time limit'"#,
        r#"CFLAGS=-DHANGS "$0" fib stress --jobs 1 --save "$2.hang" "$1/fib_faulty.c" | grep -q '^time limit'"#),
];

pub fn print_ratio(work: &str, scripts: [&str; 2], binary: &Path) -> Result<()> {
    let jobs = scripts.map(|script| shell(script, &[binary]));
    let rounds = Rounds::run(&jobs.each_ref())?;
    let ratio = rounds.median(|times| times[0] / times[1]);
    let seconds = [0, 1].map(|job| rounds.median(|times| times[job]) / 1000.0);
    print_times(work, ratio, seconds);
    Ok(())
}

/// The script takes the tool, the folder of the peers, and then the `paths`.
pub fn shell(script: &str, paths: &[&Path]) -> Job {
    let peers = in_benches("peers");
    let words = ["sh", "-c", script, LASTSTONE].map(Path::new);
    Job::new(
        [&words[..], &[&peers], paths].concat(),
        Path::new("/dev/null"),
    )
}

pub fn print_times(work: &str, ratio: f64, [ours, base]: [f64; 2]) {
    println!("| {work} | **{ratio:.3}** | {ours:.2} | {base:.2} |");
}
