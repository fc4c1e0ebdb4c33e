//! Opening books: exact scores, looked up in place.
//!
//! This module holds all about books that needs no solver: the files, the positions that belong in
//! one, and how their scores must fit together.

mod build;
mod check;
mod choice;
mod costly;
mod discs;
mod extension;
mod format;
mod journal;
mod layer;
mod merge;
mod scores;
mod shard;
mod slots;
#[cfg(test)]
pub mod tests;
mod tree;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use build::Build;
pub use check::{Flaw, check};
pub use choice::{Books, HOSTED_BOOK};
pub use discs::Discs;
pub use extension::{Extension, MOST_CANDIDATES};
pub use format::{Header, Stored, encode};
pub use journal::{Cost, Journal, Progress, Work};
pub use merge::merge;
pub use scores::Scores;
pub use slots::{MAX_PLY, Slot, Slots};
pub use tree::Tree;

use crate::board::{Bits, Board, Grid, Position, Rules, Score};
use crate::system::files::{Asset, FileError, FileFault};
use format::{BOOK, NO_POSITION, Section};

const SHARD: FileFault =
    FileFault::Unusable("one shard of a book: join it to the others with `fourfold book merge`");

/// The exact scores of early positions under one set of rules. Clones share their memory.
///
/// `fourfold book build` makes the files.
#[derive(Clone, derive_more::Debug)]
#[debug("Book({:?}, {:?})", self.path(), self.header())]
pub struct Book(Arc<Contents>);

struct Contents {
    path: PathBuf,
    stored: Stored,
    /// In the latest version of the format.
    bytes: Cow<'static, [u8]>,
    plies: usize,
    slots: Slots,
}

/// Why a book cannot be used. The message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct BookError(FileError);

impl Book {
    /// Reads a book file, and checks that it is whole and undamaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, BookError> {
        Book::load(path.as_ref()).map_err(BookError)
    }

    /// Like [`Book::open`], for the bytes of a file that errors call `name`.
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Result<Book, BookError> {
        Book::decode(Path::new(name), bytes).and_then(Book::whole).map_err(BookError)
    }

    /// Like [`Book::open`], but a shard will do.
    #[doc(hidden)]
    pub fn open_any(path: &Path) -> Result<Book, FileError> {
        Book::decode(path, BOOK.read(path).map_err(|fault| fault.at(path))?)
    }

    fn decode(path: &Path, bytes: Vec<u8>) -> Result<Book, FileError> {
        let stored = format::read_header(&bytes).map_err(|fault| fault.at(path))?;
        let bytes = format::checked(stored, bytes).map_err(|fault| fault.at(path))?;
        Ok(Book::trusted(path, stored, bytes.into()))
    }

    /// This book, unless it is a shard.
    pub(crate) fn whole(self) -> Result<Book, FileError> {
        if self.header().is_shard { Err(SHARD.at(self.path())) } else { Ok(self) }
    }

    fn trusted(path: &Path, stored: Stored, bytes: Cow<'static, [u8]>) -> Book {
        let (plies, slots) = (format::sections(&bytes).count(), Slots::new(stored.header.rules));
        Book(Arc::new(Contents { path: path.to_owned(), stored, bytes, plies, slots }))
    }

    /// The game that the scores are for.
    pub fn rules(&self) -> Rules {
        self.header().rules
    }

    /// The score of `position`, if the book has it. No book has finished games.
    pub fn score(&self, position: &Position) -> Option<Score> {
        self.score_of_discs(self.discs_of(position)?)
    }

    /// The least that `position` scores, if the book has a position that leads to it: no move
    /// gives its player more than the score before it.
    pub(crate) fn lower_bound(&self, position: &Position) -> Option<Score> {
        let parents = self.discs_of(position)?.parents();
        parents.filter_map(|parent| Some(-self.score_of_discs(parent)?)).max()
    }

    /// The score of a board under the book's rules, if the book has it.
    pub(crate) fn score_of_board<B: Bits>(&self, grid: Grid<B>, board: Board<B>) -> Option<Score> {
        self.find(grid, Discs::on(board))
    }

    /// Every position in the book has fewer discs than this.
    #[inline(always)]
    pub(crate) fn plies(&self) -> usize {
        self.0.plies
    }

    /// The ply and the score of each entry.
    #[doc(hidden)]
    pub fn results(&self) -> impl Iterator<Item = (usize, Score)> {
        (0..self.plies()).flat_map(|ply| self.entries_at(ply).map(move |(_, score)| (ply, score)))
    }

    /// All entries, unless one is no position.
    #[doc(hidden)]
    pub fn scores(&self) -> Result<Scores, FileError> {
        let mut has_strays = false;
        let scores = self.scores_and_strays(|_| has_strays = true);
        if has_strays { Err(NO_POSITION.at(self.path())) } else { Ok(scores) }
    }

    /// The entries that are positions. `stray` gets the ply of each other one.
    fn scores_and_strays(&self, mut stray: impl FnMut(usize)) -> Scores {
        let (slots, mut scores) = (self.slots(), Scores::default());
        for ply in 0..self.plies() {
            scores.extend(self.entries_at(ply));
            let misplaced = scores
                .with_discs(slots, ply)
                .filter(|&(slot, discs, _)| !slots.is_position(slot, discs));
            for slot in misplaced.map(|(slot, ..)| slot).collect::<Vec<_>>() {
                scores.remove(slot);
                stray(ply);
            }
        }
        scores
    }

    #[doc(hidden)]
    pub fn header(&self) -> Header {
        self.0.stored.header
    }

    pub(crate) fn stored(&self) -> Stored {
        self.0.stored
    }

    #[doc(hidden)]
    pub fn slots(&self) -> &Slots {
        &self.0.slots
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0.path
    }

    fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The discs of `position`, if it is an unfinished game under the book's rules.
    fn discs_of(&self, position: &Position) -> Option<Discs> {
        let fits = position.rules() == self.rules() && position.outcome().is_none();
        fits.then(|| Discs::of(position))
    }

    fn score_of_discs(&self, Discs { mover, occupied }: Discs) -> Option<Score> {
        match self.slots().narrow_grid() {
            Some(grid) => self.find(grid, Discs { mover: mover as u64, occupied: occupied as u64 }),
            None => self.find(self.slots().grid, Discs { mover, occupied }),
        }
    }

    fn find<B: Bits>(&self, grid: Grid<B>, discs: Discs<B>) -> Option<Score> {
        let ply = Some(discs.occupied.count() as usize).filter(|&ply| ply < self.plies())?;
        self.section(ply)?.find(self.slots(), grid, discs)
    }

    fn entries_at(&self, ply: usize) -> impl Iterator<Item = (Slot, Score)> {
        self.section(ply).into_iter().flat_map(move |section| section.entries(self.slots(), ply))
    }

    fn section(&self, ply: usize) -> Option<Section<'_>> {
        Section::new(format::sections(self.bytes()).get(ply))
    }
}

/// Books are equal if their bytes are.
impl PartialEq for Book {
    fn eq(&self, other: &Book) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.bytes() == other.bytes()
    }
}

impl Eq for Book {}
