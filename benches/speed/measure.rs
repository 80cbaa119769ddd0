//! Builds programs and measures them as whole processes.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

pub const LASTSTONE: &str = env!("CARGO_BIN_EXE_laststone");

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn in_benches(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("benches")
        .join(name)
}

/// Compiles a C or C++ file under `benches/`.
pub fn compile(source: &str) -> Result<PathBuf> {
    let program = scratch(&source.replace(['/', '.'], "_"));
    let compiler = if source.ends_with(".cpp") {
        "c++"
    } else {
        "cc"
    };
    let mut command = Command::new(compiler);
    command
        .args(["-O2", "-Wall", "-Wextra", "-Werror", "-o"])
        .arg(&program);
    command.arg(in_benches(source));
    command.args(source.contains("gmp").then_some("-lgmp"));
    succeed(&mut command).context("the peers need C and C++ compilers and GMP (libgmp-dev)")?;
    Ok(program)
}

fn succeed(command: &mut Command) -> Result<Output> {
    let output = command
        .output()
        .with_context(|| format!("can't run {command:?}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed: {complaint}");
    Ok(output)
}

/// A command line, and the file that is its standard input.
pub struct Job {
    words: Vec<OsString>,
    input: PathBuf,
}

impl Job {
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>, input: &Path) -> Self {
        Self {
            words: words.into_iter().map(Into::into).collect(),
            input: input.into(),
        }
    }

    fn command(&self) -> Result<Command> {
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .stdin(File::open(&self.input)?);
        // Cargo's library path would slow down the start of every process.
        command.env_remove("LD_LIBRARY_PATH");
        Ok(command)
    }

    pub fn output(&self) -> Result<Vec<u8>> {
        Ok(succeed(&mut self.command()?)?.stdout)
    }

    pub fn peak_mebibytes(&self, meter: &Path) -> Result<f64> {
        Ok(self.metered(meter)?.0 / 1024.0)
    }

    pub fn cpu_seconds(&self, meter: &Path) -> Result<f64> {
        Ok(self.metered(meter)?.1)
    }

    fn metered(&self, meter: &Path) -> Result<(f64, f64)> {
        let words = [meter.into()].into_iter().chain(self.words.clone());
        let output = succeed(
            Self::new(words, &self.input)
                .command()?
                .stdout(Stdio::null()),
        )?;
        let said = String::from_utf8(output.stderr)?;
        let (memory, cpu) = said.trim().split_once(' ').context("the meter is silent")?;
        Ok((memory.parse()?, cpu.parse()?))
    }

    pub fn milliseconds(&self) -> Result<f64> {
        let mut command = self.command()?;
        command.stdout(Stdio::null());
        let start = Instant::now();
        ensure!(command.status()?.success(), "{command:?} failed");
        Ok(start.elapsed().as_secs_f64() * 1000.0)
    }
}

/// The milliseconds of each job in each round.
pub struct Rounds(Vec<Vec<f64>>);

impl Rounds {
    /// Runs the jobs in turns, so that a change in the machine's load falls on all of them.
    pub fn run(jobs: &[&Job]) -> Result<Self> {
        Self::repeat(|| jobs.iter().map(|job| job.milliseconds()).collect())
    }

    pub fn repeat(round: impl Fn() -> Result<Vec<f64>>) -> Result<Self> {
        let start = Instant::now();
        let mut rounds = Vec::new();
        while rounds.len() < 5 || start.elapsed() < Duration::from_secs(3) {
            rounds.push(round()?);
        }
        Ok(Self(rounds))
    }

    pub fn median(&self, figure: impl Fn(&[f64]) -> f64) -> f64 {
        let mut figures: Vec<_> = self.0.iter().map(|round| figure(round)).collect();
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    }
}
