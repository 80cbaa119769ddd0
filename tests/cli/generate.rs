//! Generated inputs and test sets.

use std::collections::HashSet;
use std::fs;
use std::process::{Command, Stdio};

use num_bigint::BigUint;

use crate::harness::{Folder, GAMES, Outcome, contestant, run};
use crate::statements::assert_valid;

fn generate(game: &str, options: &str) -> String {
    run(&format!("{game} gen {options}"), "").exits(0).stdout
}

fn numbers(text: &str) -> Vec<BigUint> {
    text.split_whitespace()
        .map(|number| number.parse().unwrap())
        .collect()
}

#[test]
fn every_input_is_valid_and_within_the_bound() {
    let bounds = [
        ("fib", "2"),
        ("fib", "1000000000000000"),
        ("nim-range", "1"),
        ("nim-range", "1000000000000001"),
    ];
    let more = [
        ("seq-nim", "1"),
        ("seq-nim", "2"),
        ("seq-nim", "77"),
        ("seq-nim", "1000000000"),
    ];
    for (game, max) in bounds.into_iter().chain(more) {
        for seed in 0..30 {
            let input = generate(game, &format!("--seed {seed} --max {max}"));
            assert_valid(game, &input);
            let bounded = &numbers(&input)[usize::from(game != "fib")..];
            assert!(*bounded.iter().max().unwrap() <= max.parse().unwrap());
        }
    }
}

#[test]
fn nim_range_keeps_t_fair() {
    for seed in 0..60 {
        let max = ["10^15", "10^16", "10^1000"][seed % 3];
        let numbers = numbers(&generate(
            "nim-range",
            &format!("--seed {seed} --max {max}"),
        ));
        let is_long = numbers.iter().any(|n| *n > 10u64.pow(15).into());
        assert!(numbers.len() - 1 <= if is_long { 10 } else { 100 });
    }
}

#[test]
fn the_reported_seed_repeats_the_input_however_max_is_spelt() {
    let first = run("nim-range gen --max 1000000000000000", "").exits(0);
    let seed = first.stderr.strip_prefix("seed ").unwrap();
    for max in ["10^15", "1e15"] {
        run(&format!("nim-range gen --max {max} --seed {seed}"), "").answers(&first.stdout);
    }
}

/// FNV-1a.
fn fingerprint(texts: impl Iterator<Item = String>) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    texts
        .collect::<String>()
        .bytes()
        .fold(0xCBF2_9CE4_8422_2325, mix)
}

/// These record bytes, not a truth: they fail on a machine that gives a seed another meaning. A
/// change to the cases may record them anew, but must then raise the version in `Cargo.toml`.
#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    let fingerprints = GAMES
        .map(|game| fingerprint((0..20).map(|seed| generate(game, &format!("--seed {seed}")))));
    let recorded = [
        5936582853571529522,
        6757035552089759077,
        15353201032432669835,
    ];
    assert_eq!(fingerprints, recorded);
}

#[test]
fn the_cases_know_the_game() {
    let answers = |game: &str| -> Vec<String> {
        let outputs =
            (0..60).map(|seed| run(game, generate(game, &format!("--seed {seed}"))).stdout);
        outputs
            .collect::<String>()
            .lines()
            .map(String::from)
            .collect()
    };
    let different: HashSet<_> = answers("fib").into_iter().collect();
    assert!(different.len() >= 15);
    let winners = answers("seq-nim");
    assert!(4 * winners.iter().filter(|winner| *winner == "Second").count() > winners.len());
}

#[test]
fn a_suite_holds_only_valid_pairs_that_a_twin_agrees_with() {
    for (game, option, size) in [
        ("fib", "", 170),
        ("fib", "--tests 190", 190),
        ("nim-range", "", 100),
        ("nim-range", "--tests 120", 120),
        ("seq-nim", "", 100),
        ("seq-nim", "--tests 120", 120),
    ] {
        let folder = Folder::new();
        folder
            .run(&format!("{game} gen --seed 5 --suite new/set {option}"), "")
            .exits(0)
            .prints("");
        let names = folder.list("new/set");
        assert!(names.len() == 2 * size);
        assert!(names[0].ends_with("smallest.in"), "{names:?}");
        for pair in names.chunks(2) {
            assert_eq!(pair[0].replace(".in", ".out"), pair[1]);
            let [input, output] =
                [0, 1].map(|side| folder.read(&format!("new/set/{}", pair[side])));
            assert_valid(game, &input);
            let mut twin = Command::new(contestant());
            twin.args([game, "none"])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped());
            Outcome::of(&mut twin, input).answers(&output);
        }
    }
}

#[test]
fn a_suite_reaches_the_bound_of_each_subtask() {
    let folder = Folder::new();
    folder.run("nim-range gen --suite set", "").exits(0);
    for (subtask, exponent) in (1..).zip([1, 3, 15, 1000]) {
        let mut names = folder.list("set");
        names.retain(|name| name.contains(&format!("subtask{subtask}")) && name.ends_with(".in"));
        let cases = names
            .iter()
            .flat_map(|name| numbers(&folder.read(&format!("set/{name}"))).split_off(1));
        assert_eq!(cases.max(), Some(BigUint::from(10u8).pow(exponent)));
    }
}

#[test]
fn a_suite_that_would_overwrite_writes_nothing() {
    let folder = Folder::new();
    folder.write("tmp/001-smallest.out", "mine");
    folder
        .run("fib gen --suite tmp", "")
        .exits(3)
        .says("001-smallest.out already exists");
    assert_eq!(folder.list("tmp"), ["001-smallest.out"]);
    assert_eq!(folder.read("tmp/001-smallest.out"), "mine");
}

fn contents(folder: &Folder, suite: &str) -> Vec<(String, String)> {
    let with_text = |name: String| (name.clone(), folder.read(&format!("{suite}/{name}")));
    folder.list(suite).into_iter().map(with_text).collect()
}

/// As above, a record of bytes: here of the names and the files of each game's suite. New
/// ones need a new version too.
#[test]
fn a_seed_gives_the_same_suite_everywhere() {
    let fingerprints = GAMES.map(|game| {
        let folder = Folder::new();
        let call = format!("{game} gen --seed 1 --suite t --tests 150");
        folder.run(&call, "").exits(0);
        let files = contents(&folder, "t").into_iter();
        fingerprint(files.map(|(name, text)| name + &text))
    });
    assert_eq!(
        fingerprints,
        [
            7492062247288381961,
            15585157942582744346,
            8318220144887530674
        ]
    );
}

#[test]
fn a_small_suite_has_the_extremes_of_every_subtask() {
    for (game, size, extremes) in [("fib", 5, 4), ("nim-range", 9, 8), ("seq-nim", 9, 8)] {
        let folder = Folder::new();
        let call = format!("{game} gen --suite t --tests {size}");
        folder.run(&call, "").exits(0);
        let mut names = folder.list("t");
        let others = ["small", "pitfall", "boundary", "random", ".out"];
        names.retain(|name| !others.iter().any(|kind| name.contains(kind)));
        assert_eq!(names.len(), extremes, "{names:?}");
    }
}

#[test]
fn an_extreme_that_is_also_a_small_case_keeps_its_rank() {
    let folder = Folder::new();
    folder
        .run("fib gen --max 50 --suite t --tests 5", "")
        .exits(0);
    let inputs = contents(&folder, "t").into_iter().step_by(2);
    let texts: String = inputs.map(|(_, text)| text).collect();
    assert_eq!(texts, "2\n33\n34\n35\n50\n");
}

#[test]
fn a_suite_has_the_size_that_was_asked_for_and_its_names_sort_by_subtask_and_size() {
    for size in [1, 2, 9, 100, 1001] {
        let folder = Folder::new();
        folder
            .run(
                &format!("nim-range gen --seed 1 --suite t --tests {size}"),
                "",
            )
            .exits(0);
        let inputs = contents(&folder, "t").into_iter().step_by(2);
        let order = inputs.map(|(name, text)| {
            let largest = numbers(&text).split_off(1).into_iter().max().unwrap();
            let is_too_small = |exponent: &u32| BigUint::from(10u8).pow(*exponent) < largest;
            let subtask = 1 + [1, 3, 15].into_iter().filter(is_too_small).count();
            assert!(name.contains(&format!("-subtask{subtask}-")), "{name}");
            (subtask, text.len(), text)
        });
        let order: Vec<_> = order.collect();
        assert!(order.len() == size && order.is_sorted_by(|one, next| one < next));
        let in_the_last = order.iter().filter(|(subtask, ..)| *subtask == 4).count();
        assert!(size != 100 || in_the_last > 50);
    }
}

#[test]
fn a_suite_holds_the_inputs_of_the_searchs_first_round() {
    let folder = Folder::new();
    folder.run("nim-range gen --seed 3 --suite t", "").exits(0);
    let mut search =
        folder.command("nim-range stress --seed 3 --runs 100 --jobs 1 --time-limit 30 --");
    Outcome::of(search.arg(contestant()).args(["nim-range", "logs"]), "").exits(0);
    let searched: HashSet<_> = folder
        .read("log")
        .split_terminator(';')
        .map(String::from)
        .collect();
    let written = contents(&folder, "t")
        .into_iter()
        .step_by(2)
        .map(|(_, text)| text);
    assert!(searched == written.collect());
}

#[test]
fn a_size_is_refused_or_met_unless_the_inputs_run_out() {
    let folder = Folder::new();
    for options in ["--suite t --tests 0", "--suite t --tests 10001"] {
        folder
            .run(&format!("fib gen {options}"), "")
            .exits(2)
            .says("10000");
    }
    folder.run("fib gen --tests 5", "").exits(2).says("--suite");
    assert_eq!(folder.list("."), ["tmp"]);
    folder
        .run("fib gen --max 1000 --suite a --tests 990", "")
        .exits(0)
        .says("wrote 990 tests to a\n");
    folder
        .run("fib gen --max 1000 --suite b --tests 2000", "")
        .exits(0)
        .says("wrote 999 tests to b, as --max");
}

#[test]
fn a_suite_that_was_cut_short_is_finished_by_the_same_call() {
    for option in ["", "--tests 40"] {
        let (folder, unseeded) = (Folder::new(), format!("fib gen --suite t {option}"));
        let seeded = format!("{unseeded} --seed 7");
        folder.run(&seeded, "").exits(0);
        folder.run(&seeded, "").exits(3).says("already exists");
        let whole = contents(&folder, "t");
        for call in [&seeded, &unseeded] {
            for (name, _) in &whole[33..] {
                fs::remove_file(folder.path(&format!("t/{name}"))).unwrap();
            }
            fs::create_dir(folder.path("t/.laststone-unfinished-7")).unwrap();
            folder.write("t/.laststone-unfinished-7/.tmp1", "12");
            folder.run(call, "").exits(0);
            assert_eq!(contents(&folder, "t"), whole);
        }
    }
}

#[test]
fn a_suite_says_how_many_tests_its_folder_now_holds() {
    let folder = Folder::new();
    folder.write("t/old/mine.in", "2\n");
    let outcome = folder.run("fib gen --seed 1 --suite t --tests 1e1", "");
    outcome
        .exits(0)
        .says("wrote 10 tests to t; it now holds 11 tests");
}

#[test]
fn a_small_suite_names_a_size_that_is_enough_for_every_seed() {
    for game in ["fib", "nim-range", "seq-nim"] {
        let folder = Folder::new();
        let write = |seed: u64, size: usize| {
            let call = format!("{game} gen --seed {seed} --suite {seed}-{size} --tests {size}");
            folder.run(&call, "").exits(0).stderr
        };
        let mut sizes = HashSet::new();
        for seed in 1..=6 {
            let said = write(seed, 20);
            let (_, advice) = said.split_once("use --tests ").unwrap();
            let size: usize = advice.strip_suffix(" or more\n").unwrap().parse().unwrap();
            assert!(!write(seed, size).contains("too few"));
            sizes.insert(size);
        }
        assert_eq!(sizes.len(), 1, "{game}");

        let mut chosen = folder.list(&format!("1-{}", sizes.iter().next().unwrap()));
        chosen.retain(|name| name.ends_with(".in") && !name.contains("random"));
        assert!(write(1, chosen.len() - 1).contains("too few"));
    }
}

#[test]
fn of_two_calls_at_once_one_writes_the_whole_suite_and_neither_spoils_it() {
    let folder = Folder::new();
    for suite in (0..60).map(|number| format!("t{number}")) {
        let call = format!("fib gen --seed 1 --suite {suite} --tests 20");
        let calls = [(); 2].map(|()| folder.command(&call).spawn().unwrap());
        let ended = calls.map(|call| call.wait_with_output().unwrap());
        assert!(ended.iter().any(|it| it.status.success()), "{ended:?}");
        let names = folder.list(&suite);
        assert_eq!(names.iter().filter(|it| !it.starts_with('.')).count(), 40);
    }
}

#[cfg(unix)]
#[test]
fn a_suite_that_is_killed_or_has_no_room_leaves_no_test_behind() {
    let folder = Folder::new();
    let call = "ulimit -c 0; ulimit -f 200; \"$LASTSTONE\" seq-nim gen --suite t";
    folder
        .shell(&format!("trap '' XFSZ; {call}"))
        .exits(3)
        .says("nothing was kept");
    assert!(folder.list("t").is_empty());
    folder
        .shell(&format!("{call}; kill -l $?"))
        .prints("XFSZ\n");
    assert!(folder.list("t").iter().all(|name| name.starts_with('.')));
    folder.run("seq-nim gen --suite t", "").exits(0);
    assert_eq!(folder.list("t").len(), 200);
}
