//! Finds what is wrong with a book's scores, as far as that needs no search.

use super::tree::{TooDeep, best_of_children};
use super::{Book, Tree};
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

/// What a book's entries say about each other.
#[derive(Default)]
pub struct Findings {
    pub flaws: Vec<Flaw>,
    /// The entries that only a solver can confirm, since the book lacks one of their children.
    pub leaves: Vec<(Position, Score)>,
}

/// Checks that `book` has every position to its depth, and that parents agree with children.
pub fn check(book: &Book) -> Result<Findings, TooDeep> {
    let mut findings = Findings::default();
    if !book.header().is_shard {
        // A tree with more positions than the book shows a gap already, so a tiny file that claims
        // a great depth costs little.
        let entries = book.entries().count();
        let tree = Tree::until_more_than(entries, book.rules(), book.header().depth)?;
        let missing = tree.positions().filter(|position| book.score(position).is_none());
        findings.flaws.extend(missing.copied().map(Flaw::Missing));
    }
    for (key, stated) in book.entries() {
        match key.position(book.rules()) {
            Some(position) => findings.compare_with_children(book, position, stated),
            None => findings.flaws.push(Flaw::NoPosition(key.ply())),
        }
    }
    Ok(findings)
}

impl Findings {
    fn compare_with_children(&mut self, book: &Book, position: Position, stated: Score) {
        let (judge, found) = match best_of_children(&position, |key| book.find(key)) {
            Some(best) => ("its children", Some(best).filter(|&best| best != stated)),
            None => {
                self.leaves.push((position, stated));
                let known = position.children().filter_map(|(_, child)| Some(-book.score(&child)?));
                ("its children at least", known.max().filter(|&best| best > stated))
            }
        };
        self.flaws.extend(found.map(|found| Flaw::Wrong { position, stated, judge, found }));
    }
}
