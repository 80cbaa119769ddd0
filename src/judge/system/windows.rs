//! Windows: job objects, console events and crash codes.

#![expect(unsafe_code, reason = "the system's calls have no safe form")]

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{self, Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fmt, fs, io, mem, ptr, thread};

use windows_sys::Win32::Foundation::{self as code, HANDLE, NTSTATUS};
use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects as job;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
    PROCESS_VM_READ, WaitForSingleObject,
};
use windows_sys::core::BOOL;

use crate::game::Size;
use crate::judge::exit::Exit;
use crate::judge::usage::{Look, Usage};

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The standard library keeps the first thread's handle, which `ResumeThread` would need.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

pub struct ProcessTree(Option<(Job, Child)>);

impl ProcessTree {
    /// The size of the stack is set when a program is linked.
    pub fn new(command: &mut Command, _stack: Size) -> io::Result<Self> {
        // Suspended, it has no child before it is in the job. In its own group, it gets no Ctrl-C.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        // SAFETY: it takes no pointer. The program inherits the mode, so a crash opens no dialog.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        Ok(Self(None))
    }

    pub fn start(&mut self, command: &mut Command) -> io::Result<()> {
        let job = Job::new()?;
        let mut child = spawn(command)?;
        let handle = child.as_raw_handle();
        // SAFETY: both handles are open.
        let started = unsafe {
            check(job::AssignProcessToJobObject(job.handle(), handle))
                .and_then(|()| check((NtResumeProcess(handle) >= 0).into()))
        };
        if let Err(error) = started {
            let _ = child.kill();
            return Err(error);
        }
        self.0 = Some((job, child));
        Ok(())
    }

    /// Waits for the program itself, but no longer than `pause`.
    pub fn wait(&mut self, pause: Duration) -> io::Result<Option<Exit>> {
        let (_, child) = self.0.as_mut().expect("a program was started");
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(child.as_raw_handle(), pause.as_millis().max(1) as u32) };
        let code = child.try_wait()?.and_then(|status| status.code());
        Ok(code.map(|code| Exit(code as u32)))
    }

    pub fn look(&mut self, _memory_limit: Size) -> Look {
        Look {
            usage: self.measure(),
            // Windows has no documented way to tell.
            is_runnable: false,
        }
    }

    fn measure(&self) -> Usage {
        let (job, child) = self.0.as_ref().expect("a program was started");
        let mut total = 0;
        let mut peak = memory_of(child).PeakWorkingSetSize;
        for member in job.members() {
            let memory = memory_of(&member);
            total += memory.WorkingSetSize;
            peak = peak.max(memory.PeakWorkingSetSize);
        }
        let accounts = job.accounts();
        let hundreds_of_nanoseconds = accounts.TotalUserTime + accounts.TotalKernelTime;
        Usage {
            cpu: Duration::from_nanos(100 * hundreds_of_nanoseconds as u64),
            memory: Size(peak.max(total) as u64),
            ..Usage::default()
        }
    }

    pub fn kill(&mut self) -> Usage {
        let usage = self.measure();
        let (job, mut child) = self.0.take().expect("a program was started");
        // SAFETY: the handle is open.
        unsafe { job::TerminateJobObject(job.handle(), 1) };
        let _ = child.wait();
        // A process counts as active until the last handle to it is closed.
        drop(child);
        // Dying takes a moment, and until then a process holds its files.
        let deadline = Instant::now() + Duration::from_secs(5);
        while job.accounts().ActiveProcesses > 0 && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        usage
    }
}

/// Its processes die when it is closed, even if we are killed.
struct Job(OwnedHandle);

impl Job {
    fn new() -> io::Result<Self> {
        // SAFETY: null asks for the defaults, and the handle that comes back is ours.
        let job = Self(unsafe { own(job::CreateJobObjectW(ptr::null(), ptr::null())) }?);
        let mut limits = job::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = job::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | job::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let class = job::JobObjectExtendedLimitInformation;
        let size = size_of_val(&limits);
        let limits = (&raw const limits).cast();
        // SAFETY: the structure is the one of its class, and lives through the call.
        check(unsafe { job::SetInformationJobObject(job.handle(), class, limits, size as u32) })?;
        Ok(job)
    }

    fn handle(&self) -> HANDLE {
        self.0.as_raw_handle()
    }

    fn accounts(&self) -> job::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        // SAFETY: the structure is plain integers.
        unsafe { self.query(job::JobObjectBasicAccountingInformation) }
    }

    fn members(&self) -> impl Iterator<Item = OwnedHandle> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; 256],
        }
        // SAFETY: the structure is plain integers.
        let list: List = unsafe { self.query(job::JobObjectBasicProcessIdList) };
        let access = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ;
        // SAFETY: the handle that comes back is ours.
        let open = move |id| unsafe { own(OpenProcess(access, 0, id as u32)) }.ok();
        let ids = list.ids.into_iter().take(list.listed as usize);
        ids.filter_map(open)
    }

    /// Gives zeros if the call fails. Any bytes must be a valid `T`.
    unsafe fn query<T>(&self, class: job::JOBOBJECTINFOCLASS) -> T {
        // SAFETY: the system writes no more than the size that it is given.
        unsafe {
            let mut answer: T = mem::zeroed();
            let place = (&raw mut answer).cast();
            let size = size_of::<T>() as u32;
            job::QueryInformationJobObject(self.handle(), class, place, size, ptr::null_mut());
            answer
        }
    }
}

fn memory_of(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the size is the structure's.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// The handle must be null, or open with no other owner.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: it is not null, and the caller vouches for the rest.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn check(succeeded: BOOL) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// The linker sets the stack, so a shell gives none.
pub fn shells_stack() -> Size {
    Size::default()
}

/// The linker sets the stack, and the system has no cap of its own.
pub fn stack_within_reach(wanted: Size) -> Size {
    wanted
}

impl Exit {
    /// Whether an exception ended the program. Its code is far below the -1 that `main` may return.
    pub fn is_crash(self) -> bool {
        (self.0 as NTSTATUS) < -65_535
    }

    pub fn may_be_stack_overflow(self) -> bool {
        let codes = [code::STATUS_STACK_OVERFLOW, code::STATUS_ACCESS_VIOLATION];
        codes.contains(&(self.0 as NTSTATUS))
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let status = self.0 as NTSTATUS;
        if !self.is_crash() {
            return write!(f, "exit status: {status}");
        }
        let name = match status {
            code::STATUS_ACCESS_VIOLATION => "access violation",
            code::STATUS_STACK_OVERFLOW => "stack overflow",
            code::STATUS_INTEGER_DIVIDE_BY_ZERO | code::STATUS_FLOAT_DIVIDE_BY_ZERO => {
                "division by zero"
            }
            code::STATUS_INTEGER_OVERFLOW => "integer overflow",
            code::STATUS_ILLEGAL_INSTRUCTION => "illegal instruction",
            code::STATUS_HEAP_CORRUPTION => "heap corruption",
            code::STATUS_STACK_BUFFER_OVERRUN => "abort, or a buffer overrun",
            code::STATUS_DLL_NOT_FOUND => "a DLL is missing",
            _ => "exception",
        };
        write!(f, "{name} ({:#010X})", self.0)
    }
}

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn catch_interrupts() -> io::Result<()> {
    extern "system" fn note(event: u32) -> BOOL {
        IS_INTERRUPTED.store(true, Ordering::Relaxed);
        // When the console closes, the process ends as soon as this returns.
        if event == CTRL_CLOSE_EVENT {
            thread::sleep(Duration::from_secs(4));
        }
        1
    }
    // SAFETY: the handler lives as long as the process, and may run on any thread.
    check(unsafe { SetConsoleCtrlHandler(Some(note), 1) })
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

pub fn die_of_interrupt() {
    process::exit(code::STATUS_CONTROL_C_EXIT);
}

/// Under Wine, one launch in some thousands fails before the program has begun.
pub fn spawn(command: &mut Command) -> io::Result<Child> {
    match command.spawn() {
        Err(error) if error.raw_os_error() == Some(code::ERROR_INTERNAL_ERROR as i32) => {
            command.spawn()
        }
        spawned => spawned,
    }
}

/// Copies, as a real link takes a privilege that most users lack.
pub fn link(target: &Path, name: &Path) -> io::Result<()> {
    if !target.is_dir() {
        fs::copy(target, name)?;
        return Ok(());
    }
    fs::create_dir(name)?;
    for entry in fs::read_dir(target)? {
        let entry = entry?;
        link(&entry.path(), &name.join(entry.file_name()))?;
    }
    Ok(())
}
