//! Where the reader and the session meet: the commands that wait, and the running search.
//!
//! Lines are numbered as they arrive. A signal acts on every search with a lower number, whether
//! that search runs now or starts later, so it does not matter how far ahead the reader is.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};

use super::command::Signal;
use super::error::{BadLine, Error};
use crate::engine::{Control, Limits, Wait};
use crate::system::lock;

/// The most memory that waiting commands take.
const CAPACITY_BYTES: usize = 4 << 20;
/// The room that a full queue makes before it takes more, so that the reader wakes once for many lines.
const REFILL_BYTES: usize = 16 << 10;
/// What a waiting command takes beside its text.
const OVERHEAD_BYTES: usize = 64;

/// A line's place in the input, from 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineNumber(u64);

/// A line as it was read, which takes less room than a parsed one.
pub type Content = Result<Box<str>, BadLine>;

pub struct InputLine {
    pub number: LineNumber,
    pub content: Content,
}

/// An `isready` that has not been answered.
struct Ping {
    number: LineNumber,
    last_stop: LineNumber,
}

struct Running {
    number: LineNumber,
    control: Control,
    infinite: bool,
    ponder: bool,
}

#[derive(Default)]
struct State {
    lines: VecDeque<InputLine>,
    pings: VecDeque<Ping>,
    text_bytes: usize,
    is_full: bool,
    /// What keeps each sleeping thread asleep.
    sleepers: Vec<fn(&State) -> bool>,
    last_read: LineNumber,
    last_stop: LineNumber,
    last_ponder_hit: LineNumber,
    running: Option<Running>,
    is_closed: bool,
    write_error: Option<io::Error>,
}

/// Writes whole lines, and adds the last line break.
type Printer = Box<dyn Fn(&str) -> io::Result<()> + Send + Sync>;

pub struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
    print: Printer,
    /// Gives the reader a turn, where it has no thread of its own.
    poll: Option<Arc<dyn Fn(Wait) + Send + Sync>>,
}

impl Inbox {
    /// An empty inbox, whose replies go to `print`.
    pub fn new(print: Printer) -> Inbox {
        Inbox { state: Mutex::default(), changed: Condvar::new(), print, poll: None }
    }

    /// An inbox with no reading thread: the session calls `read` while it searches or is idle.
    pub fn polled(
        print: Printer,
        read: impl Fn(&Inbox, Wait) + Send + Sync + 'static,
    ) -> Arc<Inbox> {
        Arc::new_cyclic(|inbox: &Weak<Inbox>| {
            let inbox = inbox.clone();
            let poll = move |wait| inbox.upgrade().map_or((), |inbox| read(&inbox, wait));
            Inbox { poll: Some(Arc::new(poll)), ..Inbox::new(print) }
        })
    }
}

/// The reader's side.
impl Inbox {
    pub fn is_open(&self) -> bool {
        !lock(&self.state).is_closed
    }

    /// Whether any line can be given without waiting for room.
    pub fn is_receptive(&self) -> bool {
        let state = lock(&self.state);
        !state.is_closed && !state.holds_reader_back()
    }

    /// Queues a line, once there is room for it.
    pub fn push(&self, content: Content) {
        let mut state = self.wait_while(State::holds_reader_back);
        if state.is_full {
            drop(state);
            let name = content.as_deref().ok().and_then(|text| text.split_whitespace().next());
            return self.say(&Error::Overflow(name.unwrap_or("?").into()).reply());
        }
        let number = state.next_number();
        state.text_bytes += content.as_deref().map_or(0, str::len);
        state.lines.push_back(InputLine { number, content });
        self.release(state);
    }

    pub fn signal(&self, signal: Signal) {
        match signal {
            Signal::IsReady => self.ping(),
            Signal::Stop => self.update(State::stop),
            Signal::PonderHit => self.update(|state| state.last_ponder_hit = state.next_number()),
            Signal::Quit => self.update(State::quit),
        }
    }

    /// Notes the end of input.
    pub fn close(&self) {
        self.update(|state| state.is_closed = true);
    }

    fn ping(&self) {
        let mut state = self.wait_while(|state| state.is_full && !state.is_searching());
        if state.is_searching() {
            drop(state);
            return self.say("readyok");
        }
        let ping = Ping { number: state.next_number(), last_stop: state.last_stop };
        state.pings.push_back(ping);
        self.release(state);
    }
}

/// The session's side.
impl Inbox {
    /// Waits for the next line, and answers each `isready` before it. `None` once input has ended.
    pub fn next(&self) -> io::Result<Option<InputLine>> {
        loop {
            let mut state = self.wait_for_input();
            if let Some(error) = state.write_error.take() {
                return Err(error);
            }
            let next = state.lines.front().map(|line| line.number);
            if state.pings.pop_front_if(|ping| next.is_none_or(|it| ping.number < it)).is_none() {
                let line = state.lines.pop_front();
                state.text_bytes -=
                    line.as_ref().map_or(0, |line| line.content.as_deref().map_or(0, str::len));
                self.release(state);
                return Ok(line);
            }
            self.release(state);
            self.say("readyok");
        }
    }

    /// Does the long `work` of line `number`, which signals steer through the control.
    pub fn run<T>(
        &self,
        number: LineNumber,
        limits: &Limits,
        work: impl FnOnce(&Control) -> T,
    ) -> T {
        let polled = self.poll.clone().map(|poll| Control::polled(move |_, wait| poll(wait)));
        let control = polled.unwrap_or_default();
        let Limits { infinite, ponder, .. } = *limits;
        let mut pings = 0;
        self.update(|state| {
            state.running = Some(Running { number, control: control.clone(), infinite, ponder });
            // These were sent during this search, as the sender sees it.
            pings = state.pings.partition_point(|ping| ping.last_stop < number);
            state.pings.drain(..pings);
        });
        (0..pings).for_each(|_| self.say("readyok"));
        let result = work(&control);
        // This comes before the result is printed, so that a later `isready` waits its turn.
        self.update(|state| state.running = None);
        result
    }

    /// Prints whole lines. If that fails, nobody is listening, and all work ends.
    pub fn say(&self, text: &str) {
        if let Err(error) = (self.print)(text) {
            self.update(|state| {
                state.quit();
                state.write_error.get_or_insert(error);
            });
        }
    }

    /// Changes the state, and passes on what that means for the running search.
    fn update(&self, change: impl FnOnce(&mut State)) {
        let mut state = lock(&self.state);
        change(&mut state);
        state.steer();
        self.release(state);
    }

    /// Unlocks a changed state. A wake-up is a system call, so it is made only if a thread can go on.
    fn release(&self, mut state: MutexGuard<'_, State>) {
        let most = if state.is_full { CAPACITY_BYTES - REFILL_BYTES } else { CAPACITY_BYTES };
        state.is_full = state.text_bytes + state.waiting() * OVERHEAD_BYTES >= most;
        if state.sleepers.iter().any(|sleeps| !sleeps(&state)) {
            state.sleepers.clear();
            drop(state);
            self.changed.notify_all();
        }
    }

    fn wait_for_input(&self) -> MutexGuard<'_, State> {
        if let Some(poll) = &self.poll {
            while lock(&self.state).is_idle() {
                poll(Wait::ForInput);
            }
        }
        self.wait_while(State::is_idle)
    }

    fn wait_while(&self, condition: fn(&State) -> bool) -> MutexGuard<'_, State> {
        let mut state = lock(&self.state);
        while condition(&state) {
            state.sleepers.push(condition);
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        state
    }
}

impl State {
    fn next_number(&mut self) -> LineNumber {
        self.last_read.0 += 1;
        self.last_read
    }

    fn stop(&mut self) {
        self.last_stop = self.next_number();
    }

    fn quit(&mut self) {
        self.stop();
        self.is_closed = true;
    }

    fn steer(&self) {
        let Some(running) = &self.running else { return };
        if self.last_ponder_hit > running.number {
            running.control.ponder_hit();
        }
        if self.last_stop > running.number || (self.is_closed && self.is_held()) {
            running.control.stop();
        }
    }

    fn waiting(&self) -> usize {
        self.lines.len() + self.pings.len()
    }

    fn is_idle(&self) -> bool {
        self.waiting() == 0 && !self.is_closed
    }

    /// A full queue does, unless only more input can empty it.
    fn holds_reader_back(&self) -> bool {
        self.is_full && !self.is_held()
    }

    /// Whether a search runs that has not been told to stop.
    fn is_searching(&self) -> bool {
        self.running.as_ref().is_some_and(|running| self.last_stop < running.number)
    }

    /// Whether a search runs that only a signal can end.
    fn is_held(&self) -> bool {
        let waits = |it: &Running| it.infinite || (it.ponder && self.last_ponder_hit < it.number);
        self.is_searching() && self.running.as_ref().is_some_and(waits)
    }
}
