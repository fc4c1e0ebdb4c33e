//! Sends a search's last report in one write with its result, since a write and the reader's
//! wake-up take as long as a quick solve.

use super::inbox::Inbox;
use crate::board::ScoreBounds;
use crate::engine::{Limits, Proof};

pub struct Replies<'a> {
    inbox: &'a Inbox,
    /// The proof after which the search has nothing left to do or to wait for.
    last_step: Option<Proof>,
    unsent: Option<String>,
}

impl<'a> Replies<'a> {
    pub fn new(inbox: &'a Inbox, limits: &Limits) -> Replies<'a> {
        let ends_with_proof = limits.scores_only && !limits.infinite && !limits.ponder;
        Replies { inbox, last_step: limits.solve.filter(|_| ends_with_proof), unsent: None }
    }

    /// Prints a report, unless all that it has `proven` shows that the result is about to follow.
    pub fn report(&mut self, text: String, proven: impl Iterator<Item = Option<ScoreBounds>>) {
        let mut proven = proven.peekable();
        let last_step = self.last_step.filter(|_| proven.peek().is_some());
        let is_met = |proof: Proof| proven.all(|it| it.is_some_and(|it| proof.is_met_by(it)));
        if self.unsent.is_none() && last_step.is_some_and(is_met) {
            self.unsent = Some(text + "\n");
        } else {
            self.say(&text);
        }
    }

    pub fn say(&mut self, text: &str) {
        self.inbox.say(&(self.unsent.take().unwrap_or_default() + text));
    }
}
