//! What `/proc` tells of the processes below this one.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::DirEntryExt;
use std::path::Path;
use std::time::Duration;

use procfs_core::FromRead;
use procfs_core::process::{Stat, StatFlags};
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{self, Pid};

use crate::game::Size;
use crate::judge::usage::Usage;

pub struct ProcessTable {
    /// When this process started, in clock ticks.
    start: u64,
    /// Processes older than this one can't be below it, and are not read again. An id may be used
    /// anew, but its folder in `/proc` then has another inode.
    older: HashSet<(Pid, u64)>,
}

impl ProcessTable {
    pub fn new() -> Self {
        // A process that loses its parent then becomes our child, and so stays below us.
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self {
            start: stat(Path::new("/proc/self")).map_or(0, |us| us.starttime),
            older: HashSet::new(),
        }
    }

    pub fn descendants(&mut self) -> Vec<Pid> {
        self.scan().into_iter().map(|(pid, _)| pid).collect()
    }

    pub fn measure(&mut self, _leader: Pid) -> Usage {
        let members = self.scan();
        // The last two are the times of the children that a member has reaped.
        let ticks = |it: &Stat| it.utime + it.stime + (it.cutime + it.cstime) as u64;
        let ticks: u64 = members.iter().map(|(_, stat)| ticks(stat)).sum();
        let largest = members.iter().map(|(_, stat)| stat.rss).max();
        let mut bytes = largest.unwrap_or(0) * page_size() as u64;
        // Resident sizes can't be added up, as a forked child shares its parent's pages.
        if members.len() > 1 {
            let owners = members.iter().filter(|(_, stat)| !borrows_memory(stat));
            bytes = bytes.max(owners.filter_map(|&(pid, _)| share(pid)).sum());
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
            .filter_map(|thread| stat(&thread.path()))
            .any(|stat| stat.state == 'R')
    }

    /// Lists our descendants, each after its parent.
    fn scan(&mut self) -> Vec<(Pid, Stat)> {
        let mut younger = Vec::new();
        for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let name = entry.file_name();
            let pid = (name.to_str()).and_then(|name| Pid::from_raw(name.parse().ok()?));
            if let Some(pid) = pid.filter(|&pid| !self.older.contains(&(pid, entry.ino()))) {
                match stat(&entry.path()) {
                    Some(stat) if stat.starttime >= self.start => younger.push((pid, stat)),
                    _ => _ = self.older.insert((pid, entry.ino())),
                }
            }
        }
        let mut members = Vec::new();
        let (mut parent, mut visited) = (Some(process::getpid()), 0);
        while parent.is_some() {
            members.extend(younger.extract_if(.., |(_, stat)| Pid::from_raw(stat.ppid) == parent));
            parent = members.get(visited).map(|&(pid, _)| pid);
            visited += 1;
        }
        members
    }
}

fn stat(folder: &Path) -> Option<Stat> {
    Stat::from_file(folder.join("stat")).ok()
}

/// Whether a child runs in its parent's own address space, as it does between `vfork` and `exec`.
/// Each of the two then reports all of it. Where the system won't compare them, as in some
/// containers, the child gets the benefit of the doubt.
fn borrows_memory(stat: &Stat) -> bool {
    const KCMP_VM: libc::c_long = 1;
    let [child, parent] = [stat.pid, stat.ppid].map(libc::c_long::from);
    #[expect(unsafe_code, reason = "this call has no safe form")]
    // SAFETY: it takes no pointer, and changes nothing.
    let compare = || unsafe { libc::syscall(libc::SYS_kcmp, child, parent, KCMP_VM) };
    stat.flags & StatFlags::PF_FORKNOEXEC.bits() != 0 && compare() <= 0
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
