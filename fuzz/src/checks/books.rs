//! Books and book journals. Checksums are repaired first, or next to no input would get past them.

use std::fs;

use fourfold::Rules;
use fourfold::book::invariants::{check_book, check_book_journal};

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
