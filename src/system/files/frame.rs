//! The start and the end of every binary file. Numbers are little-endian.
//!
//! ```text
//! preamble   magic word, version, columns, rows, diagonals, discs in a line
//! ...
//! checksum   u32: the CRC-32 of all before it
//! ```

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::FileFault;
use crate::board::Rules;

pub const CHECKSUM_BYTES: usize = size_of::<u32>();
const PREAMBLE_BYTES: u64 = 13;

/// What a file starts with, after its magic word.
pub struct Preamble {
    pub version: u8,
    pub rules: Rules,
}

/// A kind of file that starts with its magic word, its version and the rules.
pub struct FileKind {
    pub magic: [u8; 8],
    /// The version that is written. All from 1 to this are read.
    pub version: u8,
    pub name: &'static str,
    pub most_mib: u64,
}

impl FileKind {
    pub const fn damaged(&self, cause: &'static str) -> FileFault {
        FileFault::Damaged { name: self.name, cause }
    }

    /// Fails unless `bytes` end with their checksum.
    pub fn ensure_checksum(&self, bytes: &[u8]) -> Result<(), FileFault> {
        without_checksum(bytes).map(drop).ok_or(self.damaged("its checksum is wrong"))
    }

    pub fn preamble(&self, rules: Rules) -> Vec<u8> {
        [&self.magic[..], &[self.version], &rules.identity()].concat()
    }

    /// The preamble that `bytes` start with, and the bytes that follow.
    pub fn read_preamble<'a>(&self, bytes: &'a [u8]) -> Result<(Preamble, &'a [u8]), FileFault> {
        let rest = bytes.strip_prefix(&self.magic).ok_or(FileFault::Foreign(self.name))?;
        let (&[version, identity @ ..], rest) =
            rest.split_first_chunk::<5>().ok_or(FileFault::Truncated)?;
        if !(1..=self.version).contains(&version) {
            return Err(FileFault::Version(version));
        }
        let rules = Rules::from_identity(identity).ok_or(FileFault::UnknownRules)?;
        Ok((Preamble { version, rules }, rest))
    }

    /// Reads a file whole, since a mapped one could change under a search. A foreign file is
    /// refused by its first bytes.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, FileFault> {
        let (file, mut bytes) = (&File::open(path)?, Vec::new());
        file.take(PREAMBLE_BYTES).read_to_end(&mut bytes)?;
        self.read_preamble(&bytes)?;
        let most_bytes = self.most_mib << 20;
        let too_large = FileFault::TooLarge { name: self.name, most_mib: self.most_mib };
        if file.metadata()?.len() > most_bytes {
            return Err(too_large);
        }
        // A pipe does not tell its length.
        file.take(most_bytes).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > most_bytes { Err(too_large) } else { Ok(bytes) }
    }
}

/// `bytes`, followed by their checksum.
pub fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// What came before the checksum that `bytes` end with, if that is right.
pub fn without_checksum(bytes: &[u8]) -> Option<&[u8]> {
    let (body, &checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(body) == u32::from_le_bytes(checksum)).then_some(body)
}
