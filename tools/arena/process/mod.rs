//! A child process that is not trusted: no call blocks past its deadline, memory stays bounded
//! whatever the child writes, and nothing that it started outlives it.

mod locate;
mod log;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod os;
mod output;
mod suspension;

use std::io::{self, ErrorKind, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::Control;

pub use locate::{FOURFOLD, locate};
pub use log::{Channel, LogFile, Recording, Transcript};
pub use output::OutputLine;
use output::Tail;
pub use suspension::Suspensions;

/// How often a wait for output looks at the halt flag and at whether the child still runs.
const TICK: Duration = Duration::from_millis(50);
/// The pause between two looks at something that cannot be waited for.
const POLL: Duration = Duration::from_millis(1);
/// How long the last words on stderr may take to arrive once the child is gone.
const LAST_WORDS: Duration = Duration::from_millis(500);

/// Why a line could not be sent or received.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PipeError {
    Timeout,
    /// The child exited, or closed its end of the pipe.
    Closed,
    Halted,
}

/// What is left of a process.
pub struct Exit {
    /// `None` if it had to be killed.
    pub status: Option<ExitStatus>,
    pub stderr: Vec<String>,
}

pub struct Process {
    child: Child,
    stdin: Option<ChildStdin>,
    stdout: Receiver<OutputLine>,
    /// A line that came too late for one call, kept for the next.
    overdue: Option<OutputLine>,
    stderr: Tail,
    transcript: Transcript,
    halt: Control,
    /// Once the group is killed its number may be reused, so it is never signalled again.
    group_killed: bool,
}

impl Process {
    pub fn spawn(
        command: &mut Command,
        recording: Recording,
        halt: &Control,
    ) -> io::Result<Process> {
        let transcript = recording.transcript.clone();
        let (stdout, stdout_writer) = io::pipe()?;
        let (stderr, stderr_writer) = io::pipe()?;
        let stdout = output::forward(stdout, transcript.clone())?;
        let stderr = Tail::follow(stderr, recording)?;
        transcript.record(Channel::Note, format!("starting {command:?}"));
        os::isolate(command);
        let child =
            command.stdin(Stdio::piped()).stdout(stdout_writer).stderr(stderr_writer).spawn();
        // The command holds the writing ends, and the readers see no end of file until it lets go.
        command.stdout(Stdio::null()).stderr(Stdio::null());

        let mut child = child?;
        let stdin = child.stdin.take();
        let process = Process {
            child,
            stdin,
            stdout,
            overdue: None,
            stderr,
            transcript,
            halt: halt.clone(),
            group_killed: false,
        };
        process.stdin.iter().try_for_each(os::never_block)?;
        Ok(process)
    }

    pub fn send(&mut self, mut bytes: &[u8], deadline: Instant) -> Result<(), PipeError> {
        let stdin = self.stdin.as_mut().ok_or(PipeError::Closed)?;
        self.transcript.record(Channel::Stdin, bytes);
        while !bytes.is_empty() {
            match stdin.write(bytes) {
                Ok(written) => bytes = &bytes[written..],
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
                {
                    keep_waiting(&self.halt, deadline)?;
                    thread::sleep(POLL);
                }
                Err(_) => return Err(PipeError::Closed),
            }
        }
        Ok(())
    }

    /// The next line of stdout. One that was read in time counts even if the arena was slow to ask.
    pub fn receive(&mut self, deadline: Instant) -> Result<OutputLine, PipeError> {
        let mut exited = false;
        loop {
            if self.halt.is_stopped() {
                return Err(PipeError::Halted);
            }
            let wait = deadline.saturating_duration_since(Instant::now()).min(TICK);
            match self.overdue.take().map_or_else(|| self.stdout.recv_timeout(wait), Ok) {
                Ok(line) if line.at > deadline => {
                    self.overdue = Some(line);
                    return Err(PipeError::Timeout);
                }
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err(PipeError::Closed),
                // A process that left the group still holds the pipe open.
                Err(RecvTimeoutError::Timeout) if exited => return Err(PipeError::Closed),
                Err(RecvTimeoutError::Timeout) => exited = self.exit_status().is_some(),
            }
            keep_waiting(&self.halt, deadline)?;
        }
    }

    /// Adds a remark to the log.
    pub fn note(&self, text: &str) {
        self.transcript.record(Channel::Note, text);
    }

    pub fn close_stdin(&mut self) {
        self.stdin = None;
    }

    /// Gives the child `patience` to exit, and then kills it with everything that it started.
    pub fn end(&mut self, patience: Duration) -> Exit {
        let status = poll(patience, || {
            // A child that is blocked on a full pipe could never exit.
            self.stdout.try_iter().take(output::QUEUED_LINES).for_each(drop);
            self.exit_status()
        });
        self.kill();
        poll(LAST_WORDS, || self.stderr.is_complete().then_some(()));
        Exit { status, stderr: self.stderr.lines() }
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        let status = self.child.try_wait().ok()??;
        self.kill();
        Some(status)
    }

    fn kill(&mut self) {
        if !std::mem::replace(&mut self.group_killed, true) {
            os::kill_group(&self.child);
            // These fail only if the child is already gone.
            let _ = self.child.kill();
            self.close_stdin();
            if let Ok(status) = self.child.wait() {
                self.note(&format!("ended with {status}"));
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The signal that ends every wait on every process. Ctrl-C and termination signals send it, and a
/// program can have only one.
pub fn halt_on_interrupt() -> Result<Control, ctrlc::Error> {
    let halt = Control::new();
    let shared = halt.clone();
    os::respecting_nohup(|| ctrlc::set_handler(move || shared.stop())).map(|()| halt)
}

fn keep_waiting(halt: &Control, deadline: Instant) -> Result<(), PipeError> {
    if halt.is_stopped() {
        Err(PipeError::Halted)
    } else if Instant::now() > deadline {
        Err(PipeError::Timeout)
    } else {
        Ok(())
    }
}

fn poll<T>(patience: Duration, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let found = look();
        if found.is_some() || start.elapsed() >= patience {
            return found;
        }
        thread::sleep(POLL);
    }
}
