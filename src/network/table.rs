//! The weights of features, read from a file's bytes as they lie.
//!
//! ```text
//! u32     the number of features
//! u64     for each, its name, in ascending order
//! i16     for each, a weight for every unit
//! ```

use std::collections::BTreeMap;

use ahash::AHashMap;

use crate::system::cpu::with_best_features;

/// The integer for a weight of 1.
pub const FEATURE_ONE: i16 = 1024;

/// Something that rows of weights can have in common, on one board or on several. The highest byte
/// tells its kind, and its details take the bytes from the lowest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature(pub u64);

impl Feature {
    pub(super) fn new<const N: usize>(kind: u8, details: [usize; N]) -> Feature {
        let details = details.into_iter().rfold(0, |all, detail| all << 8 | detail as u64);
        Feature(u64::from(kind) << 56 | details)
    }
}

/// The weights of some features, as a table is written from them.
pub type FeatureWeights<const UNITS: usize> = BTreeMap<Feature, [i16; UNITS]>;

/// A feature that is not in the table has weights of 0.
#[derive(Clone, Copy)]
pub struct Table<'a, const UNITS: usize> {
    names: &'a [[u8; 8]],
    rows: &'a [[[u8; 2]; UNITS]],
}

impl<'a, const UNITS: usize> Table<'a, UNITS> {
    /// The table that `bytes` start with, and the bytes that follow. `None` if they are too few.
    pub fn split_off(bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let (count, rest) = bytes.split_first_chunk()?;
        let count = u32::from_le_bytes(*count) as usize;
        let (names, rest) = rest.split_at_checked(count.checked_mul(size_of::<Feature>())?)?;
        let (rows, rest) = rest.split_at_checked(count.checked_mul(size_of::<[i16; UNITS]>())?)?;
        Some((Table { names: names.as_chunks().0, rows: rows.as_chunks().0.as_chunks().0 }, rest))
    }

    /// Adds the table of `weights` to `bytes`.
    pub fn write(weights: &FeatureWeights<UNITS>, bytes: &mut Vec<u8>) {
        bytes.extend((weights.len() as u32).to_le_bytes());
        bytes.extend(weights.keys().flat_map(|feature| feature.0.to_le_bytes()));
        bytes.extend(weights.values().flatten().flat_map(|weight| weight.to_le_bytes()));
    }

    pub fn features(self) -> impl DoubleEndedIterator<Item = Feature> {
        self.names.iter().map(|&name| Feature(u64::from_le_bytes(name)))
    }

    pub fn weights(self) -> FeatureWeights<UNITS> {
        self.features().zip(self.rows.iter().map(|row| row.map(i16::from_le_bytes))).collect()
    }

    pub fn is_empty(self) -> bool {
        self.names.is_empty()
    }

    pub fn has(self, feature: Feature) -> bool {
        self.names.binary_search_by_key(&feature.0, |&name| u64::from_le_bytes(name)).is_ok()
    }

    /// Gets ready for the tens of thousands of look-ups that a board takes.
    pub fn indexed(self) -> Index<'a, UNITS> {
        Index(self.features().zip(self.rows).collect())
    }
}

/// The row of each feature in a table.
pub struct Index<'a, const UNITS: usize>(AHashMap<Feature, &'a [[u8; 2]; UNITS]>);

impl<const UNITS: usize> Index<'_, UNITS> {
    /// The sum of the weights of `features`, on the scale where a weight of 1 is `one`.
    pub fn sum(&self, features: impl Iterator<Item = Feature>, one: i16) -> [i16; UNITS] {
        with_best_features(
            #[inline(always)]
            || {
                let (mut sums, mut scaled) = ([0_i32; UNITS], [0; UNITS]);
                for feature in features {
                    let Some(row) = self.0.get(&feature) else { continue };
                    for unit in 0..UNITS {
                        sums[unit] += i32::from(i16::from_le_bytes(row[unit]));
                    }
                }
                let (one, scale) = (i32::from(one), i32::from(FEATURE_ONE));
                for unit in 0..UNITS {
                    scaled[unit] = ((sums[unit] * one + scale / 2) >> scale.ilog2()) as i16;
                }
                scaled
            },
        )
    }
}
