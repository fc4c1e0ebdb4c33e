//! The embedded books, and the choice of a book for each board.

use std::path::Path;
use std::sync::LazyLock;

use super::{Book, BookError};
use crate::board::Rules;

macro_rules! embed {
    ($($name:literal),*) => {
        [$((concat!("embedded ", $name), &include_bytes!(concat!("../../books/", $name))[..])),*]
    };
}

/// Tests check these books' entries, so that starting up need not touch them.
pub(super) static EMBEDDED: LazyLock<[Book; 2]> = LazyLock::new(|| {
    embed!["7x6.book", "6x6-no-diagonals.book"].map(|(name, bytes)| {
        Book::in_place(Path::new(name), bytes.into()).expect("the embedded books are valid")
    })
});

/// The opening books that a solver or an engine may use. They save time, and change no score.
///
/// ```
/// use fourfold::{Books, HashSize, Position, Rules, Score, Solver};
///
/// let mut solver = Solver::new(HashSize::default())?.with_books(Books::Embedded);
/// assert_eq!(solver.solve(&Position::new(Rules::STANDARD)), Score::new(1));
/// assert_eq!(solver.nodes(), 0);
/// # Ok::<(), fourfold::HashError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Books {
    /// No book: every score is found by search.
    None,
    /// The books that are part of the library.
    Embedded,
    /// This book under its rules, and the embedded ones under others.
    Custom(Book),
}

impl Books {
    /// The book for games under `rules`, if there is one.
    pub(crate) fn for_rules(&self, rules: Rules) -> Option<&Book> {
        match self {
            Books::None => None,
            Books::Custom(book) if book.rules() == rules => Some(book),
            _ => EMBEDDED.iter().find(|book| book.rules() == rules),
        }
    }

    /// Fails if a book was named that is not for `rules`.
    pub(crate) fn ensure_rules(&self, rules: Rules) -> Result<(), BookError> {
        if let Books::Custom(book) = self { book.ensure_rules(rules) } else { Ok(()) }
    }
}
