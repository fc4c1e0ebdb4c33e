//! Books and book journals. Checksums are repaired first, or next to no input would get past them.

use std::fs;
use std::path::Path;

use fourfold::book::{self, Book, Discs, Entry, Flaw, Journal, MAX_PLY, encode, merge};
use fourfold::system::files::FileError;
use fourfold::{Position, Rules, Score};

use super::assert_clear_error;
use super::frame::{CHECKSUM_BYTES, PREAMBLE_BYTES, repair_checksum};

const JOURNAL_MAGIC: &[u8] = b"fourwork";
const VERSION_1_RECORD_BYTES: usize = 22;
/// A length and its checksum.
const HEAD_BYTES: usize = 8;

/// What opens is consistent and can be written again. What does not is left as it was.
pub fn check(data: &[u8]) -> bool {
    let folder = tempfile::tempdir().expect("a folder can be made");
    let book = folder.path().join("book");
    let is_journal = data.starts_with(JOURNAL_MAGIC);
    let path = if is_journal { book.with_extension("journal") } else { book.clone() };

    let mut bytes = data.to_vec();
    if is_journal {
        repair_records(&mut bytes);
    } else {
        repair_checksum(&mut bytes);
    }
    fs::write(&path, &bytes).expect("a file can be written");

    let rules = Rules::new(5, 4).expect("the size is supported");
    let opened = if is_journal { check_book_journal(&book, rules) } else { check_book(&book) };
    if let Err(error) = &opened {
        assert_clear_error(error);
        assert_eq!(fs::read(&path).ok(), Some(bytes));
    }
    opened.is_ok()
}

/// Every second record stays as it is, and so is often damaged.
fn repair_records(journal: &mut [u8]) {
    let Some((preamble, mut rest)) = journal.split_at_mut_checked(PREAMBLE_BYTES) else { return };
    if preamble[JOURNAL_MAGIC.len()] == 1 {
        return rest.chunks_exact_mut(VERSION_1_RECORD_BYTES).step_by(2).for_each(repair_checksum);
    }
    for is_repaired in [true, false].into_iter().cycle() {
        let Some((head, tail)) = rest.split_first_chunk_mut::<HEAD_BYTES>() else { return };
        let length = u32::from_le_bytes([head[0], head[1], head[2], head[3]]) as usize;
        let Some((contents, tail)) =
            tail.split_at_mut_checked(length.saturating_add(CHECKSUM_BYTES))
        else {
            return;
        };
        if is_repaired {
            repair_checksum(head);
            repair_checksum(contents);
        }
        rest = tail;
    }
}

/// Opens the book at `path`, looks up all it holds, verifies it, and writes it again. Panics if
/// those disagree.
fn check_book(path: &Path) -> Result<(), FileError> {
    let book = Book::open_any(path)?;
    let (header, slots, entries) = (book.header(), book.slots(), book.results().count());
    assert_eq!(Book::open(path).is_err(), header.is_shard);

    let mut flaws = Vec::new();
    let checked =
        book::check(&book, |flaw| flaws.push(flaw)).expect("a small book needs no large tree");
    assert_eq!(checked.positions, entries);
    let scores = book.scores().and_then(|scores| Ok((scores, book.claims()?)));
    assert_eq!(scores.is_err(), flaws.iter().any(|flaw| matches!(flaw, Flaw::NoPosition(_))));
    let Ok((scores, claims)) = scores else { return Ok(()) };

    let all = entries + claims.iter().count();
    assert!(flaws.len() <= (Rules::MAX_SIDE + 3) * (all + 1), "{} flaws", flaws.len());

    // A claim can make a score of an entry that has none.
    let is_found = |position: &Position| {
        let has_slot = position.outcome().is_none() && position.ply() <= MAX_PLY;
        let slot = has_slot.then(|| slots.of(Discs::of(position)));
        let expected = slot.and_then(|it| scores.get(it)?.score());
        book.score(position) == expected || slot.is_some_and(|it| claims.get(it).is_some())
    };
    for (slot, _) in scores.iter() {
        let position = slots.discs(slot).position(header.rules);
        assert_eq!(Position::from_fen(&position.fen(), header.rules), Ok(position));
        assert!(is_found(&position) && is_found(&position.mirrored()));
        assert!(position.children().all(|(_, child)| is_found(&child)));
    }

    let rewritten = encode(header, &scores, &claims);
    if flaws.is_empty() && !header.is_shard && scores.iter().all(|it| header.admit(it.1).is_some())
    {
        assert_eq!(merge(&book, std::slice::from_ref(&book)).ok().as_ref(), Some(&rewritten));
    }
    fs::write(path, rewritten).expect("the book is writable");
    let reread = Book::open_any(path).expect("a book that was just written opens");
    assert!(reread.header() == header && reread.scores().ok() == Some(scores));
    Ok(())
}

/// Resumes the journal beside `book`, adds a score, and resumes again. Panics if one is lost.
fn check_book_journal(book: &Path, rules: Rules) -> Result<(), FileError> {
    let mut journal = Journal::beside(book, rules)?;
    let (mut scores, costs) = (journal.work().scores.clone(), journal.work().costs.clone());
    let (root, score) =
        (journal.work().slots.of(Discs::of(&Position::new(rules))), Entry::from(Score::new(1)));
    journal.record_scores(&[(root, score)]).expect("the journal is writable");
    scores.insert(root, score);
    drop(journal);

    let resumed = Journal::beside(book, rules).expect("a journal opens again");
    assert!(resumed.work().scores == scores && resumed.work().costs == costs);
    Ok(())
}
