//! Finds what is wrong with a book's scores, as far as that needs no search.

use super::layer::Layer;
use super::tree::TooDeep;
use super::{Book, Scores, Slot, Slots, Tree};
use crate::board::{Position, Score};

/// A mistake in a book whose bytes are undamaged.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("an entry with {0} discs is no position")]
    NoPosition(usize),
    #[error("{} is missing", .0.fen())]
    Missing(Position),
    #[error("wrong score for {}: the book has {stated}, {judge} {found}", position.fen())]
    Wrong { position: Position, stated: Score, judge: &'static str, found: Score },
}

/// What a check leaves to do.
pub struct Checked {
    /// The number of entries.
    pub positions: usize,
    /// The entries that only a solver can confirm, since the book lacks one of their children.
    pub leaves: Vec<(Slot, Score)>,
}

/// Checks that `book` has every position to its depth, and that parents agree with children.
pub fn check(book: &Book, mut report: impl FnMut(Flaw)) -> Result<Checked, TooDeep> {
    let (slots, rules, mut positions) = (book.slots(), book.rules(), 0);
    let scores = book.scores_and_strays(|ply| {
        positions += 1;
        report(Flaw::NoPosition(ply));
    });
    positions += scores.iter().count();
    if !book.header().is_shard {
        // A tree with more positions than the book shows a gap already, so a tiny file that claims
        // a great depth costs little.
        let tree = Tree::until_more_than(positions, slots, book.header().depth)?;
        let all = tree.layers.iter().flat_map(Layer::iter);
        let missing = all.filter(|&(slot, _)| scores.get(slot).is_none());
        missing.for_each(|(_, discs)| report(Flaw::Missing(discs.position(rules))));
    }
    let mut leaves = Vec::new();
    for ply in 0..scores.plies() {
        let mut floors = None;
        for (slot, discs, stated) in scores.with_discs(slots, ply) {
            let (judge, found) = match scores.best_of_children(slots, discs) {
                Some(best) => ("its children", Some(best).filter(|&best| best != stated)),
                None => {
                    leaves.push((slot, stated));
                    let floors = floors.get_or_insert_with(|| least_scores(slots, &scores, ply));
                    ("its children at least", floors.get(slot).filter(|&least| least > stated))
                }
            };
            if let Some(found) = found {
                report(Flaw::Wrong { position: discs.position(rules), stated, judge, found });
            }
        }
    }
    Ok(Checked { positions, leaves })
}

/// The least that the entries with `ply` discs score, by those of their children that are known.
/// These are few beyond a book's depth, so it is quickest to start from them.
fn least_scores(slots: &Slots, scores: &Scores, ply: usize) -> Scores {
    let mut floors = Scores::default();
    for (_, child, score) in scores.with_discs(slots, ply + 1) {
        for parent in child.parents().map(|parent| slots.of(parent)) {
            if scores.get(parent).is_some() {
                floors.insert(parent, floors.get(parent).map_or(-score, |floor| floor.max(-score)));
            }
        }
    }
    floors
}
