//! What must hold for any book or book journal that opens.

use std::fs;
use std::path::Path;

use super::{Book, Discs, Flaw, Journal, MAX_PLY, check, encode, merge};
use crate::board::{Position, Rules, Score};
use crate::system::files::FileError;

/// Opens the book at `path`, looks up all it holds, verifies it, and writes it again. Panics if
/// those disagree.
pub fn check_book(path: &Path) -> Result<(), FileError> {
    let book = Book::open_any(path)?;
    let (header, slots, entries) = (book.header(), book.slots(), book.results().count());
    assert_eq!(Book::open(path).is_err(), header.is_shard);

    let mut flaws = Vec::new();
    let checked = check(&book, |flaw| flaws.push(flaw)).expect("a small book needs no large tree");
    assert_eq!(checked.positions, entries);
    assert!(flaws.len() <= (Rules::MAX_SIDE + 2) * (entries + 1), "{} flaws", flaws.len());
    let scores = book.scores();
    assert_eq!(scores.is_err(), flaws.iter().any(|flaw| matches!(flaw, Flaw::NoPosition(_))));
    let Ok(scores) = scores else { return Ok(()) };

    for (slot, score) in scores.iter() {
        let position = slots.discs(slot).position(header.rules);
        assert_eq!(Position::from_fen(&position.fen(), header.rules), Ok(position));
        assert_eq!([position, position.mirrored()].map(|it| book.score(&it)), [Some(score); 2]);
        for (_, child) in position.children() {
            let has_slot = child.outcome().is_none() && child.ply() <= MAX_PLY;
            let expected = has_slot.then(|| scores.get(slots.of(Discs::of(&child)))).flatten();
            assert_eq!(book.score(&child), expected);
        }
    }

    let rewritten = encode(header, &scores);
    if flaws.is_empty() && !header.is_shard {
        assert_eq!(merge(&book, std::slice::from_ref(&book)).ok().as_ref(), Some(&rewritten));
    }
    fs::write(path, rewritten).expect("the book is writable");
    let reread = Book::open_any(path).expect("a book that was just written opens");
    assert!(reread.header() == header && reread.scores().ok() == Some(scores));
    Ok(())
}

/// Resumes the journal beside `book`, adds a score, and resumes again. Panics if one is lost.
pub fn check_book_journal(book: &Path, rules: Rules) -> Result<(), FileError> {
    let mut journal = Journal::beside(book, rules)?;
    let (mut scores, costs) = (journal.work().scores.clone(), journal.work().costs.clone());
    let (root, score) = (journal.work().slots.of(Discs::of(&Position::new(rules))), Score::new(1));
    journal.record_scores(&[(root, score)]).expect("the journal is writable");
    scores.insert(root, score);
    drop(journal);

    let resumed = Journal::beside(book, rules).expect("a journal opens again");
    assert!(resumed.work().scores == scores && resumed.work().costs == costs);
    Ok(())
}
