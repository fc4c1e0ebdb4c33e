//! Records of any length in a file that only grows. Damage costs only the records that it touches.
//!
//! ```text
//! length     u32, and its CRC-32
//! contents   that many bytes, and their CRC-32
//! ```

use super::{CHECKSUM_BYTES, with_checksum, without_checksum};

const HEAD_BYTES: usize = size_of::<u32>() + CHECKSUM_BYTES;

/// The record that holds `contents`.
pub fn as_record(contents: Vec<u8>) -> Vec<u8> {
    let length = (contents.len() as u32).to_le_bytes().to_vec();
    [with_checksum(length), with_checksum(contents)].concat()
}

/// The contents of each undamaged record in some bytes.
pub struct Records<'a> {
    rest: &'a [u8],
    torn: usize,
}

impl<'a> Records<'a> {
    pub fn new(bytes: &'a [u8]) -> Records<'a> {
        Records { rest: bytes, torn: bytes.len() }
    }

    /// The number of bytes after the last record that was given. Whoever appends must first cut off
    /// those that are left in the end, or a torn record would swallow the next.
    pub fn torn(&self) -> usize {
        self.torn
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        loop {
            let (head, rest) = self.rest.split_at_checked(HEAD_BYTES)?;
            let Some(&length) = without_checksum(head).and_then(<[u8]>::first_chunk) else {
                self.rest = &self.rest[1..];
                continue;
            };
            let length = (u32::from_le_bytes(length) as usize).saturating_add(CHECKSUM_BYTES);
            let (body, rest) = rest.split_at_checked(length)?;
            self.rest = rest;
            if let Some(contents) = without_checksum(body) {
                self.torn = rest.len();
                return Some(contents);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flipped_bit_costs_one_record_and_a_cut_only_the_last() {
        let contents = [&b"first"[..], b"", b"the third"];
        let records = contents.map(|it| as_record(it.to_vec()));
        let (bytes, middle) = (records.concat(), records[0].len()..records[..2].concat().len());
        for bit in 8 * middle.start..8 * middle.end {
            let mut altered = bytes.clone();
            altered[bit / 8] ^= 1 << (bit % 8);
            assert!(Records::new(&altered).eq([contents[0], contents[2]]), "bit {bit}");
        }
        for length in middle.end..bytes.len() {
            let mut read = Records::new(&bytes[..length]);
            assert!(read.by_ref().eq(contents[..2].iter().copied()), "cut at {length}");
            assert_eq!(read.torn(), length - middle.end);
        }
    }
}
