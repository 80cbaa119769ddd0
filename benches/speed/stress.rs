//! What `stress` costs on a right C++ program, beside the shell loop that it replaces.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::measure::{Job, LASTSTONE, Rounds, scratch};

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
    let stress = |words: &[&str]| job(&[&[LASTSTONE, game, "stress", "--"], words].concat());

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
