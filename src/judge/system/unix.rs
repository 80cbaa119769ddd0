//! Unix: process groups, resource usage and signals.

use std::ffi::{CString, OsStr};
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{fmt, mem};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, Resource, Signal};
use signal_hook::consts::signal::*;
use signal_hook::{flag, low_level};

#[cfg(target_os = "linux")]
use super::linux::{ProcessTable, die_with, ignores_hang_up};
#[cfg(not(target_os = "linux"))]
use super::other_unix::{ProcessTable, die_with, ignores_hang_up};
use super::paths::locate;
use crate::game::Size;
use crate::judge::exit::Exit;
use crate::judge::usage::{Look, Usage};

pub struct ProcessTree {
    table: ProcessTable,
    /// Gets a byte whenever a child ends.
    child_ended: UnixStream,
    leader: Leader,
    /// What the members that we have waited for used.
    spent: Usage,
}

#[derive(Clone, Copy)]
enum Leader {
    NotStarted,
    Running(Pid),
    Ended(Pid, Exit),
}

impl ProcessTree {
    /// Changes this process for good, so it is for a supervisor only.
    pub fn new(command: &mut Command, stack: Size) -> io::Result<Self> {
        // Without a terminal, no Ctrl-Z can stop us or the program.
        process::setsid()?;
        // A limit of 0 does not stop a core dump that Linux pipes to a program, but 1 does.
        set_soft_limit(Resource::Core, cfg!(target_os = "linux").into());
        set_soft_limit(Resource::Stack, stack.0);

        start_by_fork(command.process_group(0))?;

        let (child_ended, notifier) = UnixStream::pair()?;
        child_ended.set_nonblocking(true)?;
        low_level::pipe::register(SIGCHLD, notifier)?;
        Ok(Self {
            table: ProcessTable::new(),
            child_ended,
            leader: Leader::NotStarted,
            spent: Usage::default(),
        })
    }

    pub fn start(&mut self, command: &mut Command) -> io::Result<()> {
        let child = command.spawn()?;
        self.leader = Leader::Running(Pid::from_child(&child));
        Ok(())
    }

    /// Waits for the program itself, but no longer than `pause`.
    pub fn wait(&mut self, pause: Duration) -> io::Result<Option<Exit>> {
        let pause = pause.try_into().map_err(io::Error::other)?;
        let child_ended = PollFd::new(&self.child_ended, PollFlags::IN);
        // It does not matter what ends the wait, as we ask about the children afterwards anyway.
        let _ = poll(&mut [child_ended], Some(&pause));
        let _ = self.child_ended.read(&mut [0; 64]);
        while self.reap(libc::WNOHANG) == Reaped::One {}
        Ok(match self.leader {
            Leader::Ended(_, exit) => Some(exit),
            _ => None,
        })
    }

    pub fn look(&mut self, memory_limit: Size) -> Look {
        let mut look = match self.leader {
            Leader::Running(leader) => self.table.look(leader, memory_limit),
            _ => Look::default(),
        };
        look.usage.cpu += self.spent.cpu;
        look.usage = look.usage.max(self.spent);
        look
    }

    pub fn kill(&mut self) -> Usage {
        if let Leader::Running(leader) | Leader::Ended(leader, _) = self.leader {
            let _ = process::kill_process_group(leader, Signal::KILL);
        }
        while self.reap(libc::WNOHANG) != Reaped::NoChildren {
            let mut living = self.table.descendants();
            if let Leader::Running(leader) = self.leader {
                living.push(leader);
            }
            living.retain(|&pid| process::kill_process(pid, Signal::KILL).is_ok());
            // Any process that is left has changed its user, and is out of our reach.
            if living.is_empty() {
                break;
            }
            self.reap(0);
        }
        mem::take(&mut self.spent)
    }

    /// Collects one child that has ended. Its usage includes that of the children it has reaped.
    fn reap(&mut self, options: libc::c_int) -> Reaped {
        let mut status = 0;
        #[expect(unsafe_code, reason = "no safe wait gives a child's usage")]
        // SAFETY: `rusage` is plain integers, and both pointers are valid during the call.
        let (pid, used) = unsafe {
            let mut used: libc::rusage = mem::zeroed();
            (libc::wait4(-1, &mut status, options, &mut used), used)
        };
        if pid < 0 {
            return Reaped::NoChildren;
        }
        if pid == 0 {
            return Reaped::NoneYet;
        }
        if let Leader::Running(leader) = self.leader
            && pid == leader.as_raw_pid()
        {
            self.leader = Leader::Ended(leader, Exit(status as u32));
        }
        for time in [used.ru_utime, used.ru_stime] {
            self.spent.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        }
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        self.spent.memory = self.spent.memory.max(Size(used.ru_maxrss as u64 * unit));
        Reaped::One
    }
}

/// Keeps our memory out of the program's peak, which starts at what the child held before `exec`.
/// After a `fork` that is a few pages. After `posix_spawn`, the usual way, it is all of ours.
///
/// We also make the `exec` call ourselves. The standard library's would hand a file that is no
/// program to the shell, whose complaints would then pass for the program's crash.
fn start_by_fork(command: &mut Command) -> io::Result<()> {
    let Some(path) = locate(command.get_program()) else {
        return Ok(());
    };
    let path = leak(path.as_ref())?;
    let mut words = vec![leak(command.get_program())?];
    for argument in command.get_args() {
        words.push(leak(argument)?);
    }
    words.push(0);
    let supervisor = process::getpid();
    #[expect(unsafe_code, reason = "only a hook makes the standard library fork")]
    // SAFETY: both calls may follow a fork. The strings are never freed, and the list ends in null.
    unsafe {
        command.pre_exec(move || {
            die_with(supervisor)?;
            libc::execv(path as *const _, words.as_ptr().cast());
            Err(io::Error::last_os_error())
        });
    }
    Ok(())
}

/// The address of a C string that is never freed. Unlike a pointer, a number may go into a hook.
fn leak(word: &OsStr) -> io::Result<usize> {
    Ok(CString::new(word.as_bytes())?.into_raw() as usize)
}

#[derive(PartialEq)]
enum Reaped {
    One,
    NoneYet,
    NoChildren,
}

/// The program inherits the limit. If the system refuses the change, the old limit stays.
fn set_soft_limit(resource: Resource, wanted: u64) {
    let mut limit = process::getrlimit(resource);
    limit.current = Some(wanted.min(limit.maximum.unwrap_or(u64::MAX)));
    let _ = process::setrlimit(resource, limit);
}

/// What a program gets if the user starts it by hand.
pub fn shells_stack() -> Size {
    let limit = process::getrlimit(Resource::Stack);
    Size(limit.current.unwrap_or(u64::MAX))
}

/// As much of this stack as the system lets a program have.
pub fn stack_within_reach(wanted: Size) -> Size {
    let most = process::getrlimit(Resource::Stack).maximum;
    wanted.min(Size(most.unwrap_or(u64::MAX)))
}

impl Exit {
    /// Whether a signal killed the program. A shell script tells that by a status above 128.
    pub fn is_crash(self) -> bool {
        self.status().code().is_none_or(|code| code > 128)
    }

    /// A program raises these signals by its own choice or arithmetic, never for lack of stack.
    pub fn may_be_stack_overflow(self) -> bool {
        let signal = self.status().signal();
        !matches!(signal, Some(SIGABRT | SIGILL | SIGTRAP | SIGFPE))
    }

    fn status(self) -> ExitStatus {
        ExitStatus::from_raw(self.0 as i32)
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.status().fmt(f)
    }
}

/// The number of the signal that came, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn catch_interrupts() -> io::Result<()> {
    let mut signals = vec![
        SIGINT, SIGTERM, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU,
    ];
    // Catching SIGHUP would undo `nohup`.
    if !ignores_hang_up() {
        signals.push(SIGHUP);
    }
    for signal in signals {
        flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
    }
    // A write past `ulimit -f` then fails as one to a full disk does, and does not kill us.
    flag::register(SIGXFSZ, Arc::default())?;
    Ok(())
}

pub fn is_interrupted() -> bool {
    SIGNAL.load(Ordering::Relaxed) != 0
}

pub fn die_of_interrupt() {
    let _ = low_level::emulate_default_handler(SIGNAL.load(Ordering::Relaxed) as i32);
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

pub fn link(target: &Path, name: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, name)
}
