//! Finds what is wrong with a book's entries, as far as that needs no search.

use super::format::Part;
use super::layer::Layer;
use super::strategy::{at_least, open_duties, slot_of};
use super::tree::TooDeep;
use super::{Book, Entry, Scores, Slot, Slots, Tree};
use crate::board::{Position, ScoreBounds};

/// A mistake in a book whose bytes are undamaged.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("an entry with {0} discs is no position")]
    NoPosition(usize),
    #[error("{} is missing", .0.fen())]
    Missing(Position),
    #[error("wrong score for {}: the book has {stated}, {judge} {found}", position.fen())]
    Wrong { position: Position, stated: Entry, judge: &'static str, found: Entry },
}

/// What a check leaves to do.
pub struct Checked {
    /// The number of entries, apart from the proof's.
    pub positions: usize,
    /// What only a solver can confirm: entries that do not follow from their children, and the
    /// replies that the proof does not answer.
    pub leaves: Vec<(Slot, Entry)>,
}

/// Checks that `book` has every position to its depth, and that all its entries agree.
pub fn check(book: &Book, mut report: impl FnMut(Flaw)) -> Result<Checked, TooDeep> {
    let (slots, rules, mut positions) = (book.slots(), book.rules(), 0);
    let claims = book.positions_and_strays(Part::Proof, |ply| report(Flaw::NoPosition(ply)));
    let scores = book.positions_and_strays(Part::Scores, |ply| {
        positions += 1;
        report(Flaw::NoPosition(ply));
    });
    positions += scores.iter().count();
    if !book.header().is_shard {
        // A tree with more positions than the book shows a gap already, so a tiny file that claims
        // a great depth costs little.
        let tree = Tree::until_more_than(positions, slots, book.header().depth)?;
        let all = tree.layers.iter().flat_map(Layer::iter);
        let missing = all.filter(|&(slot, _)| !scores.has_enough(slot, book.header()));
        missing.for_each(|(_, discs)| report(Flaw::Missing(discs.position(rules))));
    }
    let mut leaves = check_scores(slots, &scores, &claims, &mut report);
    for (position, target) in open_duties(slots, &claims) {
        let stated = at_least(target);
        if position.outcome().is_none() {
            leaves.push((slot_of(slots, &position), stated));
        } else if let ScoreBounds { lower, .. } = ScoreBounds::before_search(&position)
            && lower < target
        {
            report(Flaw::Wrong { position, stated, judge: "the rules", found: lower.into() });
        }
    }
    Ok(Checked { positions, leaves })
}

/// Compares each of `scores` with its children and with `claims`, and gives those that neither confirms.
fn check_scores(
    slots: &Slots,
    scores: &Scores,
    claims: &Scores,
    report: &mut impl FnMut(Flaw),
) -> Vec<(Slot, Entry)> {
    let mut leaves = Vec::new();
    for ply in 0..scores.plies() {
        let mut floors = None;
        for (slot, discs, stated) in scores.with_discs(slots, ply) {
            let mut wrong = |judge, found| {
                report(Flaw::Wrong {
                    position: discs.position(slots.rules()),
                    stated,
                    judge,
                    found,
                });
            };
            let best = scores.best_of_children(slots, discs);
            let mut is_settled = false;
            for (judge, found) in [("its children", best), ("its proof", claims.get(slot))] {
                let Some(found) = found else { continue };
                is_settled |= found.and(stated).is_none_or(|both| both == found);
                if found.and(stated).is_none() {
                    wrong(judge, found);
                }
            }
            if best.is_none() {
                let floor = floors.get_or_insert_with(|| floors_of(slots, scores, ply)).get(slot);
                if let Some(floor) = floor.filter(|it| it.bounds().lower > stated.bounds().upper) {
                    wrong("its children at least", floor);
                }
            }
            leaves.extend((!is_settled).then_some((slot, stated)));
        }
    }
    leaves
}

/// For the entries with `ply` discs, what the best of their known children gives them. These are few
/// beyond a book's depth, so it is quickest to start from them.
fn floors_of(slots: &Slots, scores: &Scores, ply: usize) -> Scores {
    let mut floors = Scores::default();
    for (_, child, entry) in scores.with_discs(slots, ply + 1) {
        for parent in child.parents().map(|parent| slots.of(parent)) {
            let is_higher = |floor: Entry| floor.bounds().lower < -entry.bounds().upper;
            if scores.get(parent).is_some() && floors.get(parent).is_none_or(is_higher) {
                floors.insert(parent, -entry);
            }
        }
    }
    floors
}
