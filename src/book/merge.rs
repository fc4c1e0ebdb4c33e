//! Joins shards, whole books and proofs into one book.

use std::path::PathBuf;

use itertools::Itertools;

use super::tree::TooDeep;
use super::{Book, Header, Scores, Slot, Tree, encode};
use crate::system::files::{Asset, FileError};

/// Why books do not make a whole.
#[derive(Debug, thiserror::Error)]
pub enum MergeError {
    #[error(transparent)]
    Book(#[from] FileError),
    #[error(transparent)]
    TooDeep(#[from] TooDeep),
    #[error("{}: a score differs from that in an earlier file; verify them", .0.display())]
    Conflict(PathBuf),
    #[error("{count} positions with {depth} discs are missing: give every shard")]
    Incomplete { count: usize, depth: usize },
}

/// The bytes of a book with every entry of `first` and `others`, as deep as the deepest of them.
pub fn merge(first: &Book, others: &[Book]) -> Result<Vec<u8>, MergeError> {
    let (books, slots) = (std::iter::once(first).chain(others), first.slots());
    let (mut scores, mut claims) = (Scores::default(), Scores::default());
    for book in books.clone() {
        book.ensure_rules(first.rules())?;
        let added = book.added.as_ref().map(|it| it.scores(slots)).unwrap_or_default();
        // A proof of the empty board is a book of depth 0.
        let root = added.get(Slot::ROOT).map(|entry| (Slot::ROOT, entry));
        let agrees = book.scores()?.iter().chain(root).all(|(at, it)| scores.narrow(at, it))
            && book.claims()?.iter().chain(added.iter()).all(|(at, it)| claims.narrow(at, it));
        if !agrees {
            return Err(MergeError::Conflict(book.path().to_owned()));
        }
    }
    let depth = books.clone().map(|it| it.header().depth).max().unwrap_or_default();
    let tree = Tree::new(slots, depth)?;
    let missing = |header: Header| {
        tree.leaves().iter().filter(|&(slot, _)| !scores.has_enough(slot, header)).count()
    };
    // The book is exact if the deepest files that are exact have every leaf.
    let deepest = books.map(Book::header).filter(|it| it.depth == depth);
    let kinds = deepest.map(|it| Header { is_shard: false, ..it }).unique_by(|it| it.is_weak);
    let best = kinds.map(|it| (missing(it), it)).min_by_key(|&(count, it)| (count, it.is_weak));
    let (count, header) = best.expect("one book is the deepest");
    if count > 0 {
        return Err(MergeError::Incomplete { count, depth });
    }
    tree.back_up(header, &mut scores);
    Ok(encode(header, &scores, &claims))
}
