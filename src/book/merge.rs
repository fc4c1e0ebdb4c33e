//! Joins shards, or whole books, into one book.

use std::path::PathBuf;

use super::tree::TooDeep;
use super::{Book, Header, Tree, encode};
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
    let Header { rules, mut depth, .. } = first.header();
    let mut scores = first.scores()?;
    for book in others {
        book.ensure_rules(rules)?;
        depth = depth.max(book.header().depth);
        for (slot, score) in book.scores()?.iter() {
            if scores.insert(slot, score).is_some_and(|old| old != score) {
                return Err(MergeError::Conflict(book.path().to_owned()));
            }
        }
    }
    let tree = Tree::new(first.slots(), depth)?;
    let missing = tree.leaves().iter().filter(|&(slot, _)| scores.get(slot).is_none());
    if let count @ 1.. = missing.count() {
        return Err(MergeError::Incomplete { count, depth });
    }
    tree.back_up(&mut scores);
    Ok(encode(Header { rules, depth, is_shard: false }, &scores))
}
