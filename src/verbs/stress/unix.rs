//! All that is specific to Unix: killing whatever a program started, and quoting for the shell.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// How a quote is written inside single quotes.
pub const QUOTE_IN_QUOTES: &str = r"'\''";

pub fn stop_signals() -> Vec<i32> {
    // Catching SIGHUP would undo `nohup`. It is the lowest bit of the mask of ignored signals.
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    let hang_up = ignored.is_none_or(|mask| mask & 1 == 0).then_some(SIGHUP);
    [SIGINT, SIGTERM, SIGQUIT]
        .into_iter()
        .chain(hang_up)
        .collect()
}

pub struct Reaper {
    /// Children that are not the program's, such as a shell's `>(tee log)`.
    spared: Vec<Pid>,
}

impl Reaper {
    pub fn new() -> Self {
        // A process that leaves the program's group then becomes our child when its parent dies.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        // The program inherits this, and so a crash leaves no core file.
        let no_core = Rlimit {
            current: Some(0),
            ..process::getrlimit(Resource::Core)
        };
        let _ = process::setrlimit(Resource::Core, no_core);
        Self { spared: children() }
    }

    pub fn prepare(&self, command: &mut Command) {
        command.process_group(0);
    }

    pub fn kill_all(&mut self, child: &mut Child) {
        let _ = process::kill_process_group(Pid::from_child(child), Signal::KILL);
        let _ = child.kill().and_then(|()| child.wait());
        loop {
            let mut strays = children();
            strays.retain(|pid| !self.spared.contains(pid));
            if strays.is_empty() {
                return;
            }
            // Each death hands us the next generation.
            for pid in strays {
                let killed = process::kill_process(pid, Signal::KILL);
                if killed
                    .and_then(|()| process::waitpid(Some(pid), WaitOptions::empty()))
                    .is_err()
                {
                    self.spared.push(pid);
                }
            }
        }
    }
}

/// Our children, living or dead, where `/proc` lists them.
fn children() -> Vec<Pid> {
    let just_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    if process::waitid(WaitId::All, just_look).is_err() {
        return Vec::new();
    }
    let us = std::process::id().to_string();
    let child = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // The state and the parent follow the name, which may hold any bytes.
        let after_name = stat.rsplit(|&byte| byte == b')').next()?;
        (after_name.split(|&byte| byte == b' ').nth(2)? == us.as_bytes()).then_some(pid)
    };
    fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(child)
        .collect()
}
