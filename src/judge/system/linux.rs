//! What `/proc` tells of the processes below this one.

use std::collections::HashSet;
use std::os::unix::fs::DirEntryExt;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use procfs_core::FromRead;
use procfs_core::process::{Stat, StatFlags};
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{self, Pid, Signal};

use crate::game::Size;
use crate::judge::usage::{Look, Usage};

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

    pub fn look(&mut self, _leader: Pid, memory_limit: Size) -> Look {
        let members = self.scan();
        // `cutime` and `cstime` are the times of the children that a member has reaped.
        let ticks = |it: &Stat| it.utime + it.stime + (it.cutime + it.cstime) as u64;
        let ticks: u64 = members.iter().map(|(_, stat)| ticks(stat)).sum();
        Look {
            usage: Usage {
                cpu: Duration::from_millis(1000 * ticks / clock_ticks_per_second()),
                memory: memory(&members, memory_limit),
                ..Usage::default()
            },
            is_runnable: members.iter().any(|(_, stat)| is_runnable(stat)),
        }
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

fn is_runnable(process: &Stat) -> bool {
    let threads = || fs::read_dir(format!("/proc/{}/task", process.pid)).into_iter();
    let states = || (threads().flatten().flatten()).filter_map(|thread| stat(&thread.path()));
    process.state == 'R' || process.num_threads > 1 && states().any(|it| it.state == 'R')
}

/// Resident sizes can't be added up, as a forked child shares its parent's pages. But finding each
/// process's share is slow, so that is done only if it may add an eighth, or pass the `limit`.
fn memory(members: &[(Pid, Stat)], limit: Size) -> Size {
    let resident = || members.iter().map(|(_, it)| it.rss * page_size() as u64);
    let (largest, sum) = (resident().max().unwrap_or(0), resident().sum::<u64>());
    if sum <= limit.0.min(largest + largest / 8) {
        return Size(largest);
    }
    let owners = members.iter().filter(|(_, stat)| !borrows_memory(stat));
    Size(largest.max(owners.filter_map(|&(pid, _)| share(pid)).sum()))
}

/// Whether a child runs in its parent's own address space, as it does between `vfork` and `exec`.
/// Both processes then report all of that memory. In some containers the system won't compare
/// address spaces, and the child then gets the benefit of the doubt.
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

/// Has the system kill this process when its parent dies. It is safe between `fork` and `exec`.
pub fn die_with(parent: Pid) -> io::Result<()> {
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    // The parent may have died before that call.
    match process::getppid() == Some(parent) {
        true => Ok(()),
        false => Err(io::ErrorKind::BrokenPipe.into()),
    }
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
