//! A list of byte strings, any of which is found at once.
//!
//! ```text
//! count   u32
//! ends    u32 for each part: where it ends, from the start of the first
//! parts
//! ```

/// A list that is read where it lies. A damaged one gives empty parts, and never panics.
#[derive(Clone, Copy, Default)]
pub struct Parts<'a> {
    ends: &'a [[u8; 4]],
    bytes: &'a [u8],
}

impl<'a> Parts<'a> {
    /// Appends the list of `parts` to `bytes`.
    pub fn write(parts: &[Vec<u8>], bytes: &mut Vec<u8>) {
        bytes.extend((parts.len() as u32).to_le_bytes());
        let mut end = 0;
        for part in parts {
            end += part.len() as u32;
            bytes.extend(end.to_le_bytes());
        }
        bytes.extend(parts.iter().flatten());
    }

    /// The list that `bytes` start with, and what follows it; `None` if they are too few.
    #[inline]
    pub fn split(bytes: &'a [u8]) -> Option<(Parts<'a>, &'a [u8])> {
        let (&count, rest) = bytes.split_first_chunk()?;
        let ends = rest.as_chunks().0.get(..u32::from_le_bytes(count) as usize)?;
        let length = ends.last().map_or(0, |&end| u32::from_le_bytes(end) as usize);
        let (bytes, rest) = rest[size_of_val(ends)..].split_at_checked(length)?;
        Some((Parts { ends, bytes }, rest))
    }

    pub fn count(self) -> usize {
        self.ends.len()
    }

    /// The part at `index`, which is empty if there is none.
    #[inline]
    pub fn get(self, index: usize) -> &'a [u8] {
        let end =
            |index: usize| self.ends.get(index).map_or(0, |&end| u32::from_le_bytes(end) as usize);
        self.bytes.get(index.checked_sub(1).map_or(0, end)..end(index)).unwrap_or_default()
    }

    pub fn iter(self) -> impl Iterator<Item = &'a [u8]> {
        (0..self.count()).map(move |index| self.get(index))
    }

    /// Whether no parts overlap.
    pub fn is_in_order(self) -> bool {
        self.ends.is_sorted_by_key(|&end| u32::from_le_bytes(end))
    }
}
