//! The proof within a book: the moves by which a side keeps the proven result.
//!
//! It has a claim on the position after each such move. A reply to that move is *answered* if a
//! later claim keeps the result, and is otherwise left to the solver.

use ahash::AHashSet;

use super::{Discs, Entry, MAX_PLY, Scores, Slot, Slots};
use crate::board::{Position, Score};

/// That the side to move in a position scores at least a target, which is a draw or the least win.
pub type Duty = (Position, Score);

/// The entry that says no more than that a duty's `target` is reached.
pub fn at_least(target: Score) -> Entry {
    if target > Score::DRAW { Entry::WIN } else { Entry::NO_LOSS }
}

/// All that `claims` rest on, in the order of a walk from their first positions.
pub fn open_duties(slots: &Slots, claims: &Scores) -> Vec<Duty> {
    let (mut open, mut seen) = (Vec::new(), AHashSet::new());
    for (first, _) in claims.iter() {
        let mut pending = vec![first];
        while let Some(slot) = pending.pop() {
            let Some(claim) = claims.get(slot).filter(|_| seen.insert(slot)) else { continue };
            for duty in duties(&slots.discs(slot).position(slots.rules()), claim) {
                pending.extend(answers(slots, claims, duty));
                open.extend(is_open(slots, claims, duty).then_some(duty));
            }
        }
    }
    open
}

/// What must be true for `claim` to hold in `position`.
pub fn duties(position: &Position, claim: Entry) -> impl Iterator<Item = Duty> {
    let bounds = claim.weakened().bounds();
    let own = (bounds.lower >= Score::DRAW).then_some((*position, bounds.lower));
    let replies = position.children().filter(move |_| bounds.upper <= Score::DRAW);
    replies.map(move |(_, child)| (child, -bounds.upper)).chain(own)
}

/// Whether only a search can fulfil `duty`.
pub fn is_open(slots: &Slots, claims: &Scores, duty: Duty) -> bool {
    duty.0.winning_move().is_none() && answers(slots, claims, duty).next().is_none()
}

/// The claims that fulfil a duty.
fn answers(slots: &Slots, claims: &Scores, (position, target): Duty) -> impl Iterator<Item = Slot> {
    let children = position.children().map(|(_, child)| child);
    let with_slots = children.filter(|it| it.outcome().is_none() && it.ply() < MAX_PLY);
    let keeps = move |&slot: &Slot| claims.get(slot).is_some_and(|it| -it.bounds().upper >= target);
    with_slots.map(|child| slot_of(slots, &child)).filter(keeps)
}

pub fn slot_of(slots: &Slots, position: &Position) -> Slot {
    slots.of(Discs::of(position))
}
