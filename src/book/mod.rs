//! Opening books: bounds on scores, looked up in place.
//!
//! This module holds all about books that needs no solver: the files, the positions that belong in
//! one, and how their scores must fit together.

mod build;
mod check;
mod choice;
mod claims;
mod costly;
mod deepening;
mod discs;
mod entry;
mod extension;
mod format;
mod journal;
mod layer;
mod merge;
mod scores;
mod shard;
mod slots;
mod strategy;
#[cfg(test)]
pub mod tests;
mod tree;

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

pub use build::Build;
pub use check::{Flaw, check};
pub use choice::{Books, host};
pub use claims::Claims;
pub use deepening::Deepening;
pub use discs::Discs;
pub use entry::Entry;
pub use extension::{Extension, MOST_CANDIDATES};
pub use format::{Header, Stored, encode};
pub use journal::{Cost, Journal, Progress, Work};
pub use merge::merge;
pub use scores::Scores;
pub use slots::{MAX_PLY, Slot, Slots};
pub use tree::Tree;

use crate::board::{Bits, Board, Grid, Position, Rules, Score, ScoreBounds};
use crate::system::files::{Asset, FileError, FileFault};
use format::{BOOK, NO_POSITION, Part, Section};

const SHARD: FileFault =
    FileFault::Unusable("one shard of a book: join it to the others with `fourfold book merge`");

/// What is proven of early positions under one set of rules: their scores or who wins them, and
/// perhaps the moves of a proof. Clones share their memory.
///
/// `fourfold book build` makes the files.
#[derive(Clone, derive_more::Debug)]
#[debug("Book({path:?}, {:?})", self.header())]
pub struct Book {
    path: Arc<Path>,
    file: Arc<Contents>,
    /// Those of a proof that was named beside the book.
    added: Option<Arc<Claims>>,
}

struct Contents {
    stored: Stored,
    /// In version 2 of the format, or a later one.
    bytes: Cow<'static, [u8]>,
    /// The number of sections in each [`Part`].
    plies: [usize; 2],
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

    /// The `claims` of the proof at `path`, on top of a `book` for the same rules.
    pub(crate) fn with_claims(book: Option<&Book>, path: &Path, claims: Arc<Claims>) -> Book {
        let book = book.cloned().unwrap_or_else(|| {
            let header = Header { rules: claims.rules, depth: 0, is_shard: false, is_weak: true };
            Book::trusted(path, encode(header, &Scores::default(), &Scores::default()).into())
        });
        Book { path: path.into(), added: Some(claims), ..book }
    }

    fn decode(path: &Path, bytes: Vec<u8>) -> Result<Book, FileError> {
        let stored = format::read_header(&bytes).map_err(|fault| fault.at(path))?;
        let bytes = format::checked(stored, bytes).map_err(|fault| fault.at(path))?;
        Ok(Book::new(path, stored, bytes.into()))
    }

    /// This book, unless it is a shard.
    pub(crate) fn whole(self) -> Result<Book, FileError> {
        if self.header().is_shard { Err(SHARD.at(self.path())) } else { Ok(self) }
    }

    /// A book whose bytes are our own.
    fn trusted(path: &Path, bytes: Cow<'static, [u8]>) -> Book {
        Book::new(path, format::read_header(&bytes).expect("our own books are valid"), bytes)
    }

    fn new(path: &Path, stored: Stored, bytes: Cow<'static, [u8]>) -> Book {
        let plies = [Part::Scores, Part::Proof].map(|part| part.sections(&bytes).count());
        let file = Contents { stored, bytes, plies, slots: Slots::new(stored.header.rules) };
        Book { path: path.into(), file: Arc::new(file), added: None }
    }

    /// The game that the scores are for.
    pub fn rules(&self) -> Rules {
        self.header().rules
    }

    /// The score of `position`, if the book has it. No book has finished games.
    pub fn score(&self, position: &Position) -> Option<Score> {
        self.entry(self.discs_of(position)?)?.score()
    }

    /// Bounds on the score of `position`, if the book has it or a position that leads to it.
    pub fn bounds(&self, position: &Position) -> Option<ScoreBounds> {
        let (discs, rules) = (self.discs_of(position)?, ScoreBounds::before_search(position));
        let own = self.entry(discs).map(Entry::bounds);
        if own.is_some_and(|it| it.exact().is_some()) {
            return own;
        }
        // No move gives its player more than the score before it.
        let parents = discs.parents().filter_map(|parent| self.entry(parent));
        let at_least = |entry: Entry| ScoreBounds { lower: -entry.bounds().upper, ..rules };
        let known = parents.map(at_least).chain(own).map(|it| it.intersect(rules));
        known.reduce(ScoreBounds::intersect)
    }

    /// Whether the move that led to `position` is one of a proof's, which the solver can follow up.
    pub(crate) fn is_in_proof(&self, position: &Position) -> bool {
        self.discs_of(position).and_then(|discs| self.claim(discs)).is_some()
    }

    /// The entry for a board under the book's rules. A proof's claims are too few to look for.
    pub(crate) fn entry_of_board<B: Bits>(&self, grid: Grid<B>, board: Board<B>) -> Option<Entry> {
        self.find(Part::Scores, grid, Discs::on(board))
    }

    /// Every position that [`Book::entry_of_board`] finds has fewer discs than this.
    #[inline(always)]
    pub(crate) fn plies(&self) -> usize {
        self.file.plies[Part::Scores as usize]
    }

    /// The ply and the entry of each position, apart from the proof's.
    #[doc(hidden)]
    pub fn results(&self) -> impl Iterator<Item = (usize, Entry)> {
        self.entries(Part::Scores).map(|(slot, entry)| (slot.ply, entry))
    }

    /// The number of positions in the file's proof.
    pub(crate) fn proof_length(&self) -> usize {
        self.entries(Part::Proof).count()
    }

    /// All entries apart from the proof's, unless one is no position.
    #[doc(hidden)]
    pub fn scores(&self) -> Result<Scores, FileError> {
        self.positions(Part::Scores)
    }

    /// The entries of the file's proof, unless one is no position.
    #[doc(hidden)]
    pub fn claims(&self) -> Result<Scores, FileError> {
        self.positions(Part::Proof)
    }

    fn positions(&self, part: Part) -> Result<Scores, FileError> {
        let mut has_strays = false;
        let scores = self.positions_and_strays(part, |_| has_strays = true);
        if has_strays { Err(NO_POSITION.at(self.path())) } else { Ok(scores) }
    }

    /// The entries that are positions. `stray` gets the ply of each other one.
    fn positions_and_strays(&self, part: Part, mut stray: impl FnMut(usize)) -> Scores {
        let (slots, mut scores) = (self.slots(), self.entries(part).collect::<Scores>());
        for ply in 0..scores.plies() {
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
        self.file.stored.header
    }

    pub(crate) fn stored(&self) -> Stored {
        self.file.stored
    }

    #[doc(hidden)]
    pub fn slots(&self) -> &Slots {
        &self.file.slots
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    fn bytes(&self) -> &[u8] {
        &self.file.bytes
    }

    /// The discs of `position`, if it is an unfinished game under the book's rules.
    fn discs_of(&self, position: &Position) -> Option<Discs> {
        let fits = position.rules() == self.rules() && position.outcome().is_none();
        fits.then(|| Discs::of(position))
    }

    /// All that the book says of `discs` themselves.
    fn entry(&self, discs: Discs) -> Option<Entry> {
        let known = self.find_any(Part::Scores, discs).into_iter().chain(self.claim(discs));
        known.reduce(|entry, claim| entry.and(claim).unwrap_or(entry))
    }

    fn claim(&self, discs: Discs) -> Option<Entry> {
        let added = self.added.as_ref().and_then(|it| it.get(self.slots().grid, discs));
        added.or_else(|| self.find_any(Part::Proof, discs))
    }

    /// [`Book::find`], in the quicker word if the board fits one.
    fn find_any(&self, part: Part, discs: Discs) -> Option<Entry> {
        let narrow = Discs { mover: discs.mover as u64, occupied: discs.occupied as u64 };
        match self.slots().narrow_grid() {
            Some(grid) => self.find(part, grid, narrow),
            None => self.find(part, self.slots().grid, discs),
        }
    }

    fn find<B: Bits>(&self, part: Part, grid: Grid<B>, discs: Discs<B>) -> Option<Entry> {
        self.section(part, discs.occupied.count() as usize)?.find(self.slots(), grid, discs)
    }

    /// The entries of `part`, in order.
    fn entries(&self, part: Part) -> impl Iterator<Item = (Slot, Entry)> {
        let at = move |ply| Some(self.section(part, ply)?.entries(self.slots(), ply));
        (0..).map_while(at).flatten()
    }

    #[inline]
    fn section(&self, part: Part, ply: usize) -> Option<Section<'_>> {
        let is_there = ply < self.file.plies[part as usize];
        is_there.then(|| Section::new(part.sections(self.bytes()).get(ply), self.slots(), ply))?
    }
}

/// Books are equal if their bytes are, and they have the same proof beside them.
impl PartialEq for Book {
    fn eq(&self, other: &Book) -> bool {
        let has_same_file = Arc::ptr_eq(&self.file, &other.file) || self.bytes() == other.bytes();
        has_same_file && self.added == other.added
    }
}

impl Eq for Book {}
