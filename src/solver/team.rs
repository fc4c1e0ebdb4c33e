//! Lets threads that search one tree, in one move order, keep out of each other's way.
//!
//! All of this only steers the threads. Scores travel through the table alone.

use std::sync::atomic::{AtomicU64, Ordering};

use super::child::Child;
use super::entry::Place;
use super::question::Question;

/// Closer to the deadline, marking a node for other threads costs more than sharing it gains.
const FEWEST_SHARED_PLIES: usize = 18;
const MARKS: usize = 2048;

/// Why a search gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupt {
    /// Nobody wants the answer any more.
    Stopped,
    /// Another thread has settled the position at this depth of the path.
    Overtaken { depth: u8 },
}

/// Marks on the positions that some thread is in. A clash only loses a mark.
pub struct Marks([AtomicU64; MARKS]);

impl Marks {
    pub fn new() -> Marks {
        Marks([const { AtomicU64::new(0) }; _])
    }

    fn of(&self, place: Place) -> &AtomicU64 {
        &self.0[place.id() as usize % MARKS]
    }
}

/// A position that a thread is in, and what it asks there.
struct Step<'a> {
    place: Option<Place<'a>>,
    question: Question,
}

/// One thread's part in a shared search.
pub struct Teammate<'a> {
    marks: &'a Marks,
    path: Vec<Step<'a>>,
}

impl<'a> Teammate<'a> {
    pub fn new(marks: &'a Marks) -> Teammate<'a> {
        Teammate { marks, path: Vec::new() }
    }

    /// Whether threads share out the children of a node with `ply` discs.
    #[inline(always)]
    pub fn shares(question: Question, ply: usize) -> bool {
        question.plies_left(ply) >= FEWEST_SHARED_PLIES
    }

    /// Whether another thread is in `child`.
    pub fn is_taken<B>(&self, child: &Child<B>) -> bool {
        child.place.is_some_and(|place| self.marks.of(place).load(Ordering::Relaxed) == place.id())
    }

    /// Marks `child`, which is searched to answer its parent's `question`, and gives its depth.
    pub fn enter<B>(&mut self, child: &Child<'a, B>, question: Question) -> u8 {
        if let Some(place) = child.place {
            self.marks.of(place).store(place.id(), Ordering::Relaxed);
        }
        let question = if child.keeps_turn { question } else { question.for_opponent() };
        self.path.push(Step { place: child.place, question });
        self.path.len() as u8 - 1
    }

    /// Undoes the last [`Teammate::enter`].
    pub fn leave(&mut self) {
        if let Some(place) = self.path.pop().and_then(|step| step.place) {
            self.marks.of(place).store(0, Ordering::Relaxed);
        }
    }

    /// Interrupts the search if another thread has already settled a position on this one's path.
    pub fn check_path(&self) -> Result<(), Interrupt> {
        let is_settled =
            |step: &Step| step.place.is_some_and(|place| !step.question.is_open(place.probe()));
        match self.path.iter().position(is_settled) {
            Some(depth) => Err(Interrupt::Overtaken { depth: depth as u8 }),
            None => Ok(()),
        }
    }
}
