//! Books and book journals. Checksums are repaired first, or next to no input would get past them.

use std::fs;

use fourfold::Rules;
use fourfold::fuzzing::{check_book, check_book_journal};

use super::assert_clear_error;
use super::frame::{PREAMBLE_BYTES, repair_checksum};

const JOURNAL_MAGIC: &[u8] = b"fourwork";
const RECORD_BYTES: usize = 22;

/// What opens is consistent and can be written again. What does not is left as it was.
pub fn check(data: &[u8]) -> bool {
    let folder = tempfile::tempdir().expect("a folder can be made");
    let book = folder.path().join("book");
    let is_journal = data.starts_with(JOURNAL_MAGIC);
    let path = if is_journal { book.with_extension("journal") } else { book.clone() };

    let mut bytes = data.to_vec();
    if is_journal {
        let records = bytes.get_mut(PREAMBLE_BYTES..).unwrap_or_default();
        // Every second record stays as it is, and so is often damaged.
        records.chunks_exact_mut(RECORD_BYTES).step_by(2).for_each(repair_checksum);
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
