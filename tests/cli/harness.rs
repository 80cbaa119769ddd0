//! Runs the binary in a folder of its own, and asserts on the result.

use std::io::{self, PipeWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_laststone");
pub const GAMES: [&str; 3] = ["fib", "nim-range", "seq-nim"];

/// Runs a call, whose words are split at spaces, on the given standard input.
pub fn run(call: &str, input: impl AsRef<[u8]>) -> Outcome {
    Folder::new().run(call, input)
}

pub fn contestant() -> PathBuf {
    let name = format!("examples/contestant{}", env::consts::EXE_SUFFIX);
    let path = Path::new(BINARY).parent().unwrap().join(name);
    assert!(path.exists(), "a plain `cargo test` builds {path:?}");
    path
}

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

pub fn unread_pipe() -> PipeWriter {
    io::pipe().unwrap().1
}

/// A user's folder, with their temporary folder inside it as `tmp`.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.path("tmp")).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// A program that this process wrote may be busy in another test's fork; a link never is.
    pub fn link(&self, program: &Path, name: &str) {
        #[cfg(unix)]
        std::os::unix::fs::symlink(program, self.path(name)).unwrap();
        #[cfg(windows)]
        fs::copy(program, self.path(name)).unwrap();
    }

    /// Waits until a call that must not end has made this file.
    pub fn wait_for(&self, name: &str, call: &mut Child) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !self.path(name).exists() {
            assert_eq!(call.try_wait().unwrap(), None);
            if Instant::now() > deadline {
                call.kill().unwrap();
                panic!("{name} was never made");
            }
            thread::sleep(Duration::from_millis(5));
        }
    }

    fn start(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.path("tmp"))));
        for name in ["CC", "CXX", "CFLAGS", "CXXFLAGS", "ONLINE_JUDGE"] {
            command.env_remove(name);
        }
        command
            .env("LASTSTONE", BINARY)
            .env_remove("LD_LIBRARY_PATH")
            .env_remove("RUST_BACKTRACE");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn command(&self, call: &str) -> Command {
        let mut command = self.start(BINARY);
        command.args(call.split_whitespace());
        command
    }

    pub fn run(&self, call: &str, input: impl AsRef<[u8]>) -> Outcome {
        Outcome::of(&mut self.command(call), input)
    }

    #[cfg(windows)]
    pub fn shell(&self, script: &str) -> Outcome {
        use std::os::windows::process::CommandExt;
        Outcome::of(self.start("cmd").raw_arg(format!("/c {script}")), "")
    }

    /// In the script, `$LASTSTONE` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Outcome {
        Outcome::of(self.start("sh").args(["-c", script]), "")
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let misspelt = fs::read_to_string(self.path("unknown-fault"));
        if let Ok(fault) = misspelt
            && !thread::panicking()
        {
            panic!("the contestant has no fault called {fault}");
        }
    }
}

#[derive(Debug)]
pub struct Outcome {
    status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Child> for Outcome {
    fn from(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Outcome {
    pub fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        // Under Wine, one launch in some thousands fails.
        let mut child = command.spawn().or_else(|_| command.spawn()).unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        thread::scope(|scope| {
            // The binary may refuse an input before it has read it all.
            scope.spawn(move || stdin.write_all(input).ok());
            child.into()
        })
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    /// Status 0, exactly this output, and nothing on standard error.
    #[track_caller]
    pub fn answers(self, expected: &str) {
        assert_eq!(self.exits(0).prints(expected).stderr, "");
    }

    #[track_caller]
    pub fn prints(self, expected: &str) -> Self {
        assert_eq!(self.stdout, expected, "{}", self.stderr);
        self
    }

    /// Standard output holds this.
    #[track_caller]
    pub fn shows(self, part: &str) -> Self {
        assert!(
            self.stdout.contains(part),
            "no {part:?} in:\n{}",
            self.stdout
        );
        self
    }

    /// Standard output does not hold this.
    #[track_caller]
    pub fn hides(self, part: &str) -> Self {
        assert!(!self.stdout.contains(part), "{part:?} in:\n{}", self.stdout);
        self
    }

    /// Standard error holds this.
    #[track_caller]
    pub fn says(self, part: &str) -> Self {
        assert!(
            self.stderr.contains(part),
            "no {part:?} in:\n{}",
            self.stderr
        );
        self
    }
}
