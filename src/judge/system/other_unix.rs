//! The twin of `linux.rs` for a system without `/proc`. It sees no descendants and no CPU time
//! while a program runs, so a slow one is stopped by the clock, and measured once it is dead.

#![expect(unsafe_code, reason = "these calls have no safe form")]

use std::{io, mem, ptr};

use rustix::process::Pid;

use crate::game::Size;
use crate::judge::usage::{Look, Usage};

pub struct ProcessTable;

impl ProcessTable {
    pub fn new() -> Self {
        Self
    }

    pub fn descendants(&mut self) -> Vec<Pid> {
        Vec::new()
    }

    pub fn look(&mut self, leader: Pid, _memory_limit: Size) -> Look {
        let usage = Usage {
            memory: Size(resident_bytes(leader)),
            ..Usage::default()
        };
        Look {
            usage,
            is_runnable: false,
        }
    }
}

/// These systems have no common way to tie a process's life to its parent's.
pub fn die_with(_parent: Pid) -> io::Result<()> {
    Ok(())
}

#[cfg(target_os = "macos")]
fn resident_bytes(pid: Pid) -> u64 {
    // SAFETY: the structure is plain integers, and is the one that this flavour fills.
    unsafe {
        let mut info: libc::rusage_info_v0 = mem::zeroed();
        libc::proc_pid_rusage(
            pid.as_raw_pid(),
            libc::RUSAGE_INFO_V0,
            (&raw mut info).cast(),
        );
        info.ri_resident_size
    }
}

#[cfg(not(target_os = "macos"))]
fn resident_bytes(_: Pid) -> u64 {
    0
}

pub fn ignores_hang_up() -> bool {
    // SAFETY: all zeros are a valid action, and with no new one the call only reads the old.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(libc::SIGHUP, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
