//! The lines that an engine has printed, and its owner has not yet taken.

use std::collections::VecDeque;
use std::io;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use fourfold::system::lock;

use crate::Status;

/// It has no bound, so that a program can send a whole script before it receives.
#[derive(Default)]
pub struct Replies {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    lines: VecDeque<String>,
    /// Why no more lines will come.
    end: Option<Status>,
}

impl Replies {
    /// Adds the lines of `text`. After the end it fails as a closed pipe does, which ends the session.
    pub fn push(&self, text: &str) -> io::Result<()> {
        let mut state = lock(&self.state);
        if state.end.is_some() {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        state.lines.extend(text.split('\n').map(String::from));
        self.changed.notify_all();
        Ok(())
    }

    pub fn end(&self, reason: Status) {
        lock(&self.state).end = Some(reason);
        self.changed.notify_all();
    }

    pub fn pop(&self, timeout: Duration) -> Result<String, Status> {
        let is_pending = |it: &mut State| it.lines.is_empty() && it.end.is_none();
        let waited = self.changed.wait_timeout_while(lock(&self.state), timeout, is_pending);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        state.lines.pop_front().ok_or(state.end.unwrap_or(Status::Timeout))
    }
}
