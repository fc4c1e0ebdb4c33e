//! Runs a search on a thread of its own, for callers that must not block.

use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use super::{Decision, Engine};
use crate::board::Position;
use crate::limits::{Control, Limits};
use crate::strategy::Report;

/// News from a [`Worker`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The state of the search.
    Report(Report),
    /// The search has ended. This comes once, and last.
    Done(Decision),
}

/// An engine that is searching in the background. Dropping it stops the search.
///
/// ```
/// use fourfold::{Engine, Event, Limits, Options, Position, Rules};
///
/// let mut limits = Limits::default();
/// limits.infinite = true;
/// let worker = Engine::new(Options::default())?.go(Position::new(Rules::STANDARD), limits);
/// worker.control().stop();
/// let last = worker.events().iter().last();
/// assert!(matches!(last, Some(Event::Done(decision)) if decision.best_move.is_some()));
/// let engine = worker.finish();
/// # Ok::<(), fourfold::HashError>(())
/// ```
pub struct Worker {
    control: StopOnDrop,
    events: Receiver<Event>,
    thread: JoinHandle<Engine>,
}

struct StopOnDrop(Control);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Engine {
    /// Starts a search on a new thread. [`Worker::finish`] gives the engine back.
    pub fn go(mut self, position: Position, limits: Limits) -> Worker {
        let control = Control::new();
        let (sender, events) = mpsc::channel();
        let signals = control.clone();
        let thread = thread::spawn(move || {
            // Sending fails only once the worker is dropped, and then nobody wants the news.
            let send = |event| drop(sender.send(event));
            let on_report = |report: &Report| send(Event::Report(report.clone()));
            send(Event::Done(self.search(&position, &limits, &signals, on_report)));
            self
        });
        Worker { control: StopOnDrop(control), events, thread }
    }
}

impl Worker {
    /// Steers the search.
    pub fn control(&self) -> &Control {
        &self.control.0
    }

    /// The events, in order. The channel closes after [`Event::Done`].
    pub fn events(&self) -> &Receiver<Event> {
        &self.events
    }

    /// Stops the search if it still runs, and gives the engine back with all that it has learnt.
    pub fn finish(self) -> Engine {
        drop(self.control);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
