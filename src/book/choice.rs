//! The embedded books, and the choice of a book for each board.

use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use super::{Book, format};
use crate::board::Rules;
use crate::system::files::{Asset, Choice, FileError};

/// The name and the bytes of each embedded book.
static FILES: &[(&str, &[u8])] = &[
    #[cfg(feature = "embedded-books")]
    ("embedded 7x6.book", include_bytes!("../../books/7x6.book")),
    #[cfg(feature = "embedded-books")]
    ("embedded 6x6-no-diagonals.book", include_bytes!("../../books/6x6-no-diagonals.book")),
];

/// Tests check these books' entries, so that starting up need not touch them.
pub(super) static EMBEDDED: LazyLock<Vec<Book>> = LazyLock::new(|| {
    let book = |&(name, bytes): &(&str, &'static [u8])| {
        let stored = format::read_header(bytes).expect("the embedded books are valid");
        Book::trusted(Path::new(name), stored, bytes.into())
    };
    FILES.iter().map(book).collect()
});

/// A book that counts as embedded once it is set, for a host that fetches it while the engine runs.
pub static HOSTED_BOOK: OnceLock<Book> = OnceLock::new();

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
    /// The books that are part of the library. Without the feature `embedded-books`, there are none.
    Embedded,
    /// This book under its rules, and the embedded ones under others.
    Custom(Book),
}

impl Choice for Books {
    type Asset = Book;
    const NONE: Books = Books::None;

    fn with(named: Option<Book>) -> Books {
        named.map_or(Books::Embedded, Books::Custom)
    }

    fn named(&self) -> Option<&Book> {
        if let Books::Custom(book) = self { Some(book) } else { None }
    }
}

impl Asset for Book {
    fn load(path: &Path) -> Result<Book, FileError> {
        Book::open_any(path)?.whole()
    }

    fn embedded(rules: Rules) -> Option<&'static Book> {
        EMBEDDED.iter().chain(HOSTED_BOOK.get()).find(|book| book.rules() == rules)
    }

    fn origin(&self) -> (&Path, Rules) {
        (self.path(), self.rules())
    }
}
