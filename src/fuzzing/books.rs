//! What must hold for any book or book journal that opens.

use std::fs;
use std::path::Path;

use crate::board::{Position, Rules, Score};
use crate::book::{Book, BookError, Flaw, Journal, Key, Scores, check, encode, merge};

/// Opens the book at `path`, looks up all it holds, verifies it, and writes it again. Panics if
/// those disagree.
pub fn check_book(path: &Path) -> Result<(), BookError> {
    let book = Book::open_any(path)?;
    let (header, scores) = (book.header(), book.entries().collect::<Scores>());
    assert_eq!(Book::open(path).is_err(), header.is_shard);

    let mut strays = 0;
    for (key, score) in book.entries() {
        let Some(position) = key.position(header.rules) else {
            strays += 1;
            continue;
        };
        assert_eq!(Position::from_fen(&position.fen(), header.rules), Ok(position));
        assert_eq!([position, position.mirrored()].map(|it| book.score(&it)), [Some(score); 2]);
        for (_, child) in position.children() {
            let has_key = child.outcome().is_none() && child.ply() <= Key::MAX_PLY;
            let expected = has_key.then(|| scores.get(&Key::of(&child)).copied()).flatten();
            assert_eq!(book.score(&child), expected);
        }
    }

    let flaws = check(&book).expect("a small book needs no large tree").flaws;
    assert_eq!(flaws.iter().filter(|flaw| matches!(flaw, Flaw::NoPosition(_))).count(), strays);
    assert!(flaws.len() <= (Rules::MAX_SIDE + 2) * (scores.len() + 1), "{} flaws", flaws.len());

    let rewritten = encode(header, &scores);
    if flaws.is_empty() && !header.is_shard {
        assert_eq!(merge(&book, std::slice::from_ref(&book)).ok().as_ref(), Some(&rewritten));
    }
    fs::write(path, rewritten).expect("the book is writable");
    let reread = Book::open_any(path).expect("a book that was just written opens");
    assert!(reread.header() == header && reread.entries().eq(scores));
    Ok(())
}

/// Resumes the journal beside `book`, adds a score, and resumes again. Panics if one is lost.
pub fn check_book_journal(book: &Path, rules: Rules) -> Result<(), BookError> {
    let (journal, mut scores) = Journal::beside(book, rules)?;
    let (key, score) = (Key::of(&Position::new(rules)), Score::new(1));
    journal.record(key, score).expect("the journal is writable");
    drop(journal);
    scores.insert(key, score);

    let (_, resumed) = Journal::beside(book, rules).expect("a journal opens again");
    // Filling out a torn record can complete it, so there may be one score more.
    assert_eq!(resumed.get(&key), Some(&score));
    assert!(scores.keys().all(|key| resumed.contains_key(key)));
    assert!(resumed.len() <= scores.len() + 1);
    Ok(())
}
