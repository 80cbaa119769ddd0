//! What a program may do besides solving: waste time and memory, print too much, start others.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

pub const NAMES: &str = "none sleeps naps starts-slowly works-then-naps sleeps-once fails-once \
    spins child-spins touches-100 reserves-1000 leaks child-leaks floods \
    floods-errors floods-file talks-a-lot is-silent reads-nothing asserts needs-a-lock \
    leaves-strays hangs-with-strays lingers lingers-apart logs logs-and-fails-at-777 \
    logs-and-fails-at-3-cases recurses recurses-for-ever prints-utf16 prints-as-notepad \
    prints-bytes prints-on-one-line prints-debugging prints-twice prints-in-colour \
    prints-in-capitals";

/// A file in the test's own folder, wherever the program was started.
pub fn trace(name: &str) -> PathBuf {
    env::temp_dir().join("..").join(name)
}

pub fn hang() -> ! {
    loop {
        thread::park();
    }
}

fn spin(time: Duration) {
    let start = Instant::now();
    while start.elapsed() < time {}
}

fn start_child(habit: &str) -> process::Child {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["fib", habit]).stdin(Stdio::null());
    #[cfg(unix)]
    if habit == "lingers-apart" {
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
    }
    command.spawn().unwrap()
}

pub fn before_reading(habit: &str) {
    match habit {
        "sleeps" => hang(),
        "naps" => thread::sleep(Duration::from_millis(1200)),
        "starts-slowly" => thread::sleep(Duration::from_millis(60)),
        "works-then-naps" => {
            spin(Duration::from_millis(800));
            thread::sleep(Duration::from_millis(2500));
        }
        "sleeps-once" if fs::create_dir(trace("once")).is_ok() => hang(),
        "fails-once" if fs::create_dir(trace("once")).is_ok() => process::exit(0),
        "spins" => spin(Duration::from_secs(600)),
        "child-spins" => _ = start_child("spins").wait(),
        "touches-100" => _ = black_box(vec![1u8; 100 << 20]),
        "reserves-1000" => _ = black_box(Vec::<u8>::with_capacity(1000 << 20)),
        "leaks" => {
            let mut log = File::create(trace("leaked")).unwrap();
            for _ in 0..1000 {
                black_box(vec![1u8; 1 << 20].leak());
                log.write_all(b".").unwrap();
                thread::sleep(Duration::from_millis(2));
            }
        }
        "child-leaks" => _ = start_child("leaks").wait(),
        "floods" => flood(io::stdout()),
        "floods-errors" => flood(io::stderr()),
        "floods-file" => flood(File::create("b").unwrap()),
        "talks-a-lot" => eprint!("{}", "debugging\n".repeat(150_000)),
        "is-silent" => process::exit(0),
        "reads-nothing" => {
            println!("First");
            process::exit(0);
        }
        "asserts" => panic!("the table is not sorted"),
        "needs-a-lock" => {
            fs::create_dir(trace("lock")).unwrap();
            thread::sleep(Duration::from_millis(if cfg!(windows) { 500 } else { 50 }));
            fs::remove_dir(trace("lock")).unwrap();
        }
        "leaves-strays" | "hangs-with-strays" => {
            for habit in ["lingers", "lingers-apart"] {
                let ready = trace(&format!("{habit}-{}", process::id()));
                // The stray outlives this process, and the tool has to collect it.
                #[expect(clippy::zombie_processes)]
                start_child(habit);
                while fs::rename(trace(habit), &ready).is_err() {
                    thread::sleep(Duration::from_millis(2));
                }
            }
            if habit == "hangs-with-strays" {
                fs::write(trace("ready"), "").unwrap();
                hang();
            }
        }
        // The test sees the connection close when this process dies.
        "lingers" | "lingers-apart" => {
            let _line = TcpStream::connect(fs::read_to_string(trace("address")).unwrap()).unwrap();
            fs::write(trace(habit), "").unwrap();
            hang();
        }
        _ => {}
    }
}

fn flood(mut stream: impl Write) {
    while stream.write_all(&[b'7'; 1 << 16]).is_ok() {}
}

pub fn on_input(habit: &str, input: &str) {
    match habit {
        "logs" | "logs-and-fails-at-777" | "logs-and-fails-at-3-cases" => {
            let log = File::options().append(true).create(true).open(trace("log"));
            log.unwrap()
                .write_all(format!("{input};").as_bytes())
                .unwrap();
            let fails = match habit {
                "logs-and-fails-at-777" => input.contains("777"),
                "logs-and-fails-at-3-cases" => !matches!(input.lines().next(), Some("1" | "2")),
                _ => false,
            };
            if fails {
                process::exit(0);
            }
        }
        "recurses" => _ = recurse(input.split_whitespace().count()),
        "recurses-for-ever" => _ = recurse(usize::MAX),
        _ => {}
    }
}

fn recurse(depth: usize) -> u8 {
    let mut frame = [0u8; 400];
    black_box(&mut frame);
    if depth == 0 {
        0
    } else {
        recurse(depth - 1) ^ black_box(&frame)[0]
    }
}

pub fn print(habit: &str, answers: &str) {
    let bytes = match habit {
        "prints-utf16" => {
            let marked = format!("\u{FEFF}{answers}");
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
        "prints-as-notepad" => format!("\u{FEFF}{}", answers.replace('\n', " \r\n")).into(),
        "prints-bytes" => b"\xFF\x1B".into(),
        "prints-on-one-line" => answers.replace('\n', " ").into(),
        "prints-debugging" => format!("7\n{answers}").into(),
        "prints-in-colour" => format!("\x1B[32m{}\x1B[0m\n", answers.trim()).into(),
        "prints-in-capitals" => answers.to_uppercase().into(),
        "prints-twice" => answers.repeat(2).into(),
        _ => match habit.strip_prefix("appends-U-") {
            Some(code) => {
                let character = char::from_u32(u32::from_str_radix(code, 16).unwrap()).unwrap();
                format!("{answers}{character}").into()
            }
            None => answers.as_bytes().to_vec(),
        },
    };
    io::stdout().write_all(&bytes).unwrap();
    if habit == "prints-bytes" {
        io::stderr().write_all(&bytes).unwrap();
    }
    if let Some(code) = habit.strip_prefix("exits-") {
        let middle: String = (1..=1000).map(|line| format!("at {line}\n")).collect();
        eprint!("first words\n{middle}last words\n");
        process::exit(u32::from_str_radix(code, 16).unwrap() as i32);
    }
}
