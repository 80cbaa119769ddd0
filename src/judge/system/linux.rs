//! What `/proc` tells of the processes below this one.

use std::collections::HashSet;
use std::fs::{self, DirEntry};
use std::io;
use std::os::unix::fs::DirEntryExt;
use std::path::Path;
use std::time::Duration;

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
    older: HashSet<(i32, u64)>,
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
        let members = self.scan().into_iter();
        members.filter_map(|stat| Pid::from_raw(stat.pid)).collect()
    }

    pub fn look(&mut self, _leader: Pid, memory_limit: Size) -> Look {
        let members = self.scan();
        let ticks: u64 = members.iter().map(cpu_ticks).sum();
        Look {
            usage: Usage {
                cpu: Duration::from_millis(1000 * ticks / clock_ticks_per_second()),
                memory: memory(&members, memory_limit),
                ..Usage::default()
            },
            is_runnable: members.iter().any(is_runnable),
        }
    }

    /// Lists our descendants, each after its parent.
    fn scan(&mut self) -> Vec<Stat> {
        let mut younger = self.younger();
        let mut members = Vec::new();
        let mut parents = vec![process::getpid().as_raw_pid()];
        while let Some(parent) = parents.pop() {
            for child in younger.extract_if(.., |stat| stat.ppid == parent) {
                parents.push(child.pid);
                members.push(child);
            }
        }
        members
    }

    /// The processes that are no older than this one.
    fn younger(&mut self) -> Vec<Stat> {
        let mut younger = Vec::new();
        for entry in entries("/proc") {
            let Ok(pid) = entry.file_name().to_string_lossy().parse() else {
                continue;
            };
            let identity = (pid, entry.ino());
            if self.older.contains(&identity) {
                continue;
            }
            if let Some(stat) = stat(&entry.path())
                && stat.starttime >= self.start
            {
                younger.push(stat);
            } else {
                self.older.insert(identity);
            }
        }
        younger
    }
}

/// A process may end at any moment, so what can't be read is left out.
fn entries(folder: &str) -> impl Iterator<Item = DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

fn stat(folder: &Path) -> Option<Stat> {
    Stat::from_file(folder.join("stat")).ok()
}

fn cpu_ticks(process: &Stat) -> u64 {
    let of_reaped_children = process.cutime + process.cstime;
    process.utime + process.stime + of_reaped_children as u64
}

fn is_runnable(process: &Stat) -> bool {
    if process.state == 'R' {
        return true;
    }
    if process.num_threads <= 1 {
        return false;
    }
    let folders = entries(&format!("/proc/{}/task", process.pid));
    let mut threads = folders.filter_map(|folder| stat(&folder.path()));
    threads.any(|thread| thread.state == 'R')
}

/// Resident sizes can't be added up, as a forked child shares its parent's pages. But finding each
/// process's share is slow, so that is done only if it may add an eighth, or pass the `limit`.
fn memory(members: &[Stat], limit: Size) -> Size {
    let resident = members.iter().map(|stat| stat.rss * page_size() as u64);
    let largest = resident.clone().max().unwrap_or(0);
    let sum: u64 = resident.sum();
    if sum <= limit.0.min(largest + largest / 8) {
        return Size(largest);
    }
    let owners = members.iter().filter(|stat| !borrows_memory(stat));
    Size(largest.max(owners.filter_map(share).sum()))
}

/// Whether a child runs in its parent's own address space, as it does between `vfork` and `exec`.
/// Both processes then report all of that memory. In some containers the system won't compare
/// address spaces, and the child then gets the benefit of the doubt.
fn borrows_memory(stat: &Stat) -> bool {
    const KCMP_VM: libc::c_long = 1;
    let child = libc::c_long::from(stat.pid);
    let parent = libc::c_long::from(stat.ppid);
    #[expect(unsafe_code, reason = "this call has no safe form")]
    // SAFETY: it takes no pointer, and changes nothing.
    let compare = || unsafe { libc::syscall(libc::SYS_kcmp, child, parent, KCMP_VM) };
    stat.flags & StatFlags::PF_FORKNOEXEC.bits() != 0 && compare() <= 0
}

/// The resident bytes of a process, with each shared page divided among those who share it.
fn share(process: &Stat) -> Option<u64> {
    let kibibytes = value_of("Pss:", &format!("/proc/{}/smaps_rollup", process.pid))?;
    Some(1024 * kibibytes.parse::<u64>().ok()?)
}

/// Has the system kill this process when its parent dies. It is safe between `fork` and `exec`.
pub fn die_with(parent: Pid) -> io::Result<()> {
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    // The parent may have died before that call.
    if process::getppid() != Some(parent) {
        return Err(io::ErrorKind::BrokenPipe.into());
    }
    Ok(())
}

pub fn ignores_hang_up() -> bool {
    let mask = value_of("SigIgn:", "/proc/self/status");
    let mask = mask.and_then(|mask| u128::from_str_radix(&mask, 16).ok());
    mask.is_some_and(|mask| mask & 1 == 1)
}

fn value_of(key: &str, path: &str) -> Option<String> {
    let text = fs::read_to_string(path).ok()?;
    let (_, rest) = text.split_once(key)?;
    rest.split_whitespace().next().map(String::from)
}
