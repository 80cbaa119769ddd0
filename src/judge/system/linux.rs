//! What `/proc` tells of the processes below this one.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::DirEntryExt;
use std::path::Path;
use std::str;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{self, Pid};

use crate::game::Size;
use crate::judge::usage::Usage;

pub struct ProcessTable {
    /// When this process started, in clock ticks.
    birth: u64,
    /// Processes older than this one, which need no second look. A reused id has a new inode.
    elders: HashSet<(Pid, u64)>,
}

impl ProcessTable {
    pub fn new() -> Self {
        // A process that loses its parent then becomes our child, and so stays below us.
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self {
            birth: Stat::read(Path::new("/proc/self")).map_or(0, |us| us.birth),
            elders: HashSet::new(),
        }
    }

    pub fn descendants(&mut self) -> Vec<Pid> {
        self.take().into_iter().map(|(pid, _)| pid).collect()
    }

    pub fn measure(&mut self, _leader: Pid) -> Usage {
        let members = self.take();
        let ticks: u64 = members.iter().map(|(_, stat)| stat.ticks).sum();
        let largest = members.iter().map(|(_, stat)| stat.pages).max();
        let mut bytes = largest.unwrap_or(0) * page_size() as u64;
        // Resident sizes can't be added up, as a forked child shares its parent's pages.
        if members.len() > 1 {
            bytes = bytes.max(members.iter().filter_map(|&(pid, _)| share(pid)).sum());
        }
        Usage {
            cpu: Duration::from_millis(1000 * ticks / clock_ticks_per_second()),
            memory: Size(bytes),
            ..Usage::default()
        }
    }

    pub fn is_any_runnable(&mut self) -> bool {
        let threads = |pid: Pid| fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid())).ok();
        let threads = self.descendants().into_iter().filter_map(threads);
        (threads.flatten().flatten())
            .filter_map(|thread| Stat::read(&thread.path()))
            .any(|stat| stat.is_runnable)
    }

    /// Lists our descendants, each after its parent.
    fn take(&mut self) -> Vec<(Pid, Stat)> {
        let mut younger = Vec::new();
        for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let name = entry.file_name();
            let pid = (name.to_str()).and_then(|name| Pid::from_raw(name.parse().ok()?));
            if let Some(pid) = pid.filter(|&pid| !self.elders.contains(&(pid, entry.ino()))) {
                match Stat::read(&entry.path()) {
                    Some(stat) if stat.birth >= self.birth => younger.push((pid, stat)),
                    _ => _ = self.elders.insert((pid, entry.ino())),
                }
            }
        }
        let mut members = Vec::new();
        let (mut parent, mut visited) = (Some(process::getpid()), 0);
        while parent.is_some() {
            members.extend(younger.extract_if(.., |(_, stat)| stat.parent == parent));
            parent = members.get(visited).map(|&(pid, _)| pid);
            visited += 1;
        }
        members
    }
}

/// The fields that we use of a `stat` file.
struct Stat {
    is_runnable: bool,
    parent: Option<Pid>,
    /// The CPU time, with that of the children that were waited for.
    ticks: u64,
    birth: u64,
    /// The resident size.
    pages: u64,
}

impl Stat {
    fn read(folder: &Path) -> Option<Self> {
        let stat = fs::read(folder.join("stat")).ok()?;
        // The name may hold any bytes. proc(5) numbers the fields after it from 3.
        let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        let fields: Vec<_> = after_name.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            is_runnable: *fields.first()? == "R",
            parent: Pid::from_raw(field(4)?.try_into().ok()?),
            ticks: (14..=17).map(field).sum::<Option<_>>()?,
            birth: field(22)?,
            pages: field(24)?,
        })
    }
}

/// The resident bytes of a process, with each shared page divided among those who share it.
fn share(pid: Pid) -> Option<u64> {
    let kibibytes = value_of("Pss:", &format!("/proc/{}/smaps_rollup", pid.as_raw_pid()))?;
    Some(1024 * kibibytes.parse::<u64>().ok()?)
}

pub fn ignores_hang_up() -> bool {
    let mask = value_of("SigIgn:", "/proc/self/status");
    let mask = mask.and_then(|mask| u128::from_str_radix(&mask, 16).ok());
    mask.is_some_and(|mask| mask & 1 == 1)
}

fn value_of(key: &str, path: &str) -> Option<String> {
    let text = fs::read_to_string(path).ok()?;
    Some(text.split_once(key)?.1.split_whitespace().next()?.into())
}
