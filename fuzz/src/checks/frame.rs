//! What books, their journals and networks have in common.

pub const PREAMBLE_BYTES: usize = 13;
pub const CHECKSUM_BYTES: usize = 4;

/// Makes `bytes` end in the checksum of the rest.
pub fn repair_checksum(bytes: &mut [u8]) {
    if let Some((body, checksum)) = bytes.split_last_chunk_mut::<CHECKSUM_BYTES>() {
        *checksum = crc32fast::hash(body).to_le_bytes();
    }
}
