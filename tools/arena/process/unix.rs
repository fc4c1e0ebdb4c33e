//! Process groups, signals and pipes on Unix.

#![allow(unsafe_code)]

use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, Command};

/// Makes the child lead a process group, which a wrapper script's children join and the
/// terminal's Ctrl-C does not reach.
pub fn isolate(command: &mut Command) {
    command.process_group(0);
    // Even an arena that is killed outright takes its engines along. The signal comes when the
    // spawning thread ends, so a process must stay with the thread that started it.
    #[cfg(target_os = "linux")]
    // SAFETY: the closure makes one async-signal-safe call and touches no memory.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        });
    }
}

pub fn kill_group(leader: &Child) {
    if let Ok(group) = libc::pid_t::try_from(leader.id()) {
        // SAFETY: the call takes no pointers. It fails harmlessly if the group is empty.
        unsafe { libc::killpg(group, libc::SIGKILL) };
    }
}

/// Makes a write to a full pipe fail, where it would wait for a child that may never read.
pub fn never_block(stdin: &ChildStdin) -> io::Result<()> {
    // SAFETY: the descriptor is open while `stdin` is borrowed, and the call takes no pointers.
    match unsafe { libc::fcntl(stdin.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Runs `install`, which sets signal handlers, but keeps hang-ups ignored if they were.
pub fn respecting_nohup<T>(install: impl FnOnce() -> T) -> T {
    // SAFETY: ignoring a signal involves no handler code.
    let ignore_hangups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hangups() == libc::SIG_IGN;
    let result = install();
    if was_ignored {
        ignore_hangups();
    }
    result
}
