//! A protocol session on a thread of its own. Whoever sends a line acts as the session's reader.

use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use fourfold::protocol::command::Signal;
use fourfold::protocol::inbox::Inbox;
use fourfold::protocol::session::Session;
use fourfold::protocol::{input, run_session};
use fourfold::system::lock;
use fourfold::{Conventions, Engine, Options};

use crate::Status;
use crate::replies::Replies;

/// The stack of the program's main thread on Linux. Unoptimized searches overflow Rust's default.
const STACK_BYTES: usize = 8 << 20;

/// An engine, with its game and its options. It is live from `fourfold_new` until `fourfold_free`.
pub struct Connection {
    inbox: Arc<Inbox>,
    replies: Arc<Replies>,
    /// The line that the caller is reading, with its zero byte.
    lent: Mutex<String>,
    thread: Option<JoinHandle<()>>,
}

impl Connection {
    pub(crate) fn open() -> Option<Connection> {
        let engine = Engine::new(Options::default()).ok()?;
        Connection::start(|inbox| {
            // A session fails only if it cannot reply, and then the connection is being dropped.
            let _ = run_session(Session::new(engine, Conventions::default(), inbox), inbox);
        })
    }

    fn start(session: impl FnOnce(&Inbox) + Send + 'static) -> Option<Connection> {
        let replies = Arc::new(Replies::default());
        let output = Arc::clone(&replies);
        let inbox = Arc::new(Inbox::new(Box::new(move |text| output.push(text))));
        let work = {
            let (inbox, replies) = (Arc::clone(&inbox), Arc::clone(&replies));
            move || run(session, &inbox, &replies)
        };
        let thread =
            Builder::new().name("fourfold".into()).stack_size(STACK_BYTES).spawn(work).ok()?;
        Some(Connection { inbox, replies, lent: Mutex::default(), thread: Some(thread) })
    }

    pub(crate) fn send(&self, text: &[u8]) -> Result<(), Status> {
        if !self.inbox.is_open() {
            return Err(Status::Closed);
        }
        input::feed(text, &self.inbox);
        Ok(())
    }

    /// The next line as a C string, which lasts until the next call.
    pub(crate) fn receive(&self, timeout: Duration) -> Result<*const c_char, Status> {
        let line = self.replies.pop(timeout)?;
        let mut lent = lock(&self.lent);
        *lent = line + "\0";
        Ok(lent.as_ptr().cast())
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // A reply that fails ends all work at once. `quit` would carry out the commands that wait.
        self.replies.end(Status::Closed);
        self.inbox.say("");
        if let Some(thread) = self.thread.take() {
            // `run` has caught any panic.
            let _ = thread.join();
        }
    }
}

/// Runs the session, and leaves no caller waiting for it, however it ends.
fn run(session: impl FnOnce(&Inbox), inbox: &Inbox, replies: &Replies) {
    let outcome = catch_unwind(AssertUnwindSafe(|| session(inbox)));
    inbox.signal(Signal::Quit);
    replies.end(if outcome.is_ok() { Status::Closed } else { Status::InternalError });
    // A sender may be waiting for room.
    while !matches!(inbox.next(), Ok(None)) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_session_that_panics_releases_its_callers() {
        let connection = Connection::start(|inbox| {
            inbox.say("last words");
            while inbox.is_receptive() {
                std::thread::yield_now();
            }
            panic!("a bug");
        })
        .unwrap();
        let more_than_fits = "newgame\nisready\n".repeat(100_000);
        assert_eq!(connection.send(more_than_fits.as_bytes()), Ok(()));
        assert_eq!(connection.replies.pop(Duration::MAX).as_deref(), Ok("last words"));
        assert_eq!(connection.receive(Duration::MAX), Err(Status::InternalError));
        assert_eq!(connection.send(b"isready"), Err(Status::Closed));
    }
}
