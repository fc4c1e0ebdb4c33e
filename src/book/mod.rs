//! Opening books: exact scores, looked up in place.
//!
//! This module holds all about books that needs no solver: the files, the positions that belong in
//! one, and how their scores must fit together.

mod check;
mod choice;
mod costly;
mod error;
mod format;
mod journal;
mod key;
mod merge;
#[cfg(test)]
pub mod tests;
mod tree;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use check::{Flaw, check};
pub use choice::Books;
pub use costly::costliest;
pub use error::{BookError, Fault};
pub use format::{Header, Scores, VERSION, encode};
pub use journal::Journal;
pub use key::Key;
pub use merge::merge;
pub use tree::{Shard, Tree};

use crate::board::{Bits, Board, Grid, Position, Rules, Score};
use crate::files::{FrameFault, without_checksum};
use format::Section;

/// The exact scores of early positions under one set of rules. Clones share their memory.
///
/// `fourfold book build` makes the files.
#[derive(Clone)]
pub struct Book(Arc<Contents>);

struct Contents {
    path: PathBuf,
    header: Header,
    bytes: Cow<'static, [u8]>,
    /// Where each ply's entries are in `bytes`.
    sections: Vec<Range<usize>>,
}

impl Book {
    /// Reads a book file, and checks that it is whole and undamaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, BookError> {
        Book::open_any(path.as_ref())?.whole()
    }

    /// Like [`Book::open`], but a shard will do.
    pub(crate) fn open_any(path: &Path) -> Result<Book, BookError> {
        let bytes = format::BOOK.read(path, format::MOST_MIB).map_err(Fault::from);
        let book = bytes.and_then(|bytes| Book::in_place(path, bytes.into()));
        book.and_then(Book::checked).map_err(|fault| fault.at(path))
    }

    /// This book, unless it is a shard.
    pub(crate) fn whole(self) -> Result<Book, BookError> {
        if self.header().is_shard { Err(Fault::Shard.at(self.path())) } else { Ok(self) }
    }

    /// The book in `bytes`, of which only the header is read.
    fn in_place(path: &Path, bytes: Cow<'static, [u8]>) -> Result<Book, Fault> {
        let (header, sections) = format::locate(&bytes)?;
        Ok(Book(Arc::new(Contents { path: path.to_owned(), header, bytes, sections })))
    }

    /// This book, if all its bytes are as they were written and safe to rely on.
    fn checked(self) -> Result<Book, Fault> {
        let best = |key: Key| Score::win_with_disc(self.rules(), key.ply() + 1);
        if without_checksum(self.bytes()).is_none() {
            Err(Fault::Damaged("its checksum is wrong"))
        } else if !self.entries().is_sorted_by(|(left, _), (right, _)| left < right) {
            Err(Fault::Damaged("its entries are out of order"))
        } else if self.entries().any(|(key, score)| score.max(-score) > best(key)) {
            Err(Fault::Damaged("it has an impossible score"))
        } else {
            Ok(self)
        }
    }

    /// The game that the scores are for.
    pub fn rules(&self) -> Rules {
        self.0.header.rules
    }

    /// The score of `position`, if the book has it. No book has finished games.
    pub fn score(&self, position: &Position) -> Option<Score> {
        let grid = Grid::new(self.rules());
        let is_eligible = position.rules() == self.rules() && position.outcome().is_none();
        is_eligible.then(|| self.score_of_board(grid, Board::new(grid, position)))?
    }

    /// The score of a board under the book's rules, if the book has it.
    pub(crate) fn score_of_board<B: Bits>(&self, grid: Grid<B>, board: Board<B>) -> Option<Score> {
        (board.ply() < self.plies()).then(|| self.find(Key::of_board(grid, board)))?
    }

    /// Fails unless the book is for `wanted`.
    pub(crate) fn ensure_rules(&self, wanted: Rules) -> Result<(), BookError> {
        FrameFault::ensure_rules(self.rules(), wanted).map_err(|it| Fault::from(it).at(self.path()))
    }

    /// Every position in the book has fewer discs than this.
    #[inline(always)]
    pub(crate) fn plies(&self) -> usize {
        self.0.sections.len()
    }

    /// The entries with `ply` discs, in order.
    pub(crate) fn entries_at(&self, ply: usize) -> impl Iterator<Item = (Key, Score)> {
        self.section(ply).into_iter().flat_map(Section::entries)
    }

    /// All entries, in order.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Key, Score)> {
        (0..self.plies()).flat_map(|ply| self.entries_at(ply))
    }

    pub(crate) fn header(&self) -> Header {
        self.0.header
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0.path
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    fn find(&self, key: Key) -> Option<Score> {
        self.section(key.ply())?.find(key)
    }

    fn section(&self, ply: usize) -> Option<Section<'_>> {
        let range = self.0.sections.get(ply)?.clone();
        Some(Section::new(self.rules(), ply, &self.bytes()[range]))
    }
}

/// Books are equal if their bytes are.
impl PartialEq for Book {
    fn eq(&self, other: &Book) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.bytes() == other.bytes()
    }
}

impl Eq for Book {}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Book").field(&self.path()).field(&self.header()).finish()
    }
}
