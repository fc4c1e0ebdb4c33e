//! The bytes of a network. Numbers are little-endian.
//!
//! ```text
//! preamble    "fournets", version, columns, rows, diagonals, discs in a line
//! version 1   64 i16 for each row of the board's layout
//! version 2   u32: the number of features; for each, a u64 and 64 i16
//! checksum    u32: the CRC-32 of all before it
//! ```

use std::cmp::Ordering;
use std::sync::Arc;

use super::features::Feature;
use super::layout::Layout;
use super::model::{FEATURE_ONE, Model};
use super::units::{UNITS, Units};
use super::weights::Weights;
use crate::board::Rules;
use crate::files::{CHECKSUM_BYTES, FileFault, FileKind, Preamble, with_checksum};

pub const NETWORK: FileKind =
    FileKind { magic: *b"fournets", version: 2, name: "network", most_mib: 4 };
const ROW_BYTES: usize = UNITS * size_of::<i16>();
const FEATURE_BYTES: usize = size_of::<Feature>() + ROW_BYTES;

/// What a file holds.
pub enum Body {
    OneBoard(Arc<Weights>),
    AllBoards(Model),
}

/// The file of the network nearest to the real `weights` of some features. It knows `rules` best.
pub fn encode_network(
    rules: Rules,
    weights: impl IntoIterator<Item = (Feature, [f32; UNITS])>,
) -> Vec<u8> {
    let round = |weight: f32| (weight * f32::from(FEATURE_ONE)).round() as i16;
    let rows = weights.into_iter().map(|(feature, weights)| (feature, weights.map(round)));
    let rows: Vec<_> = rows.filter(|(_, weights)| *weights != [0; UNITS]).collect();
    let mut bytes = NETWORK.preamble(rules);
    bytes.extend((rows.len() as u32).to_le_bytes());
    for (feature, weights) in rows {
        bytes.extend(feature.0.to_le_bytes());
        bytes.extend(weights.into_iter().flat_map(i16::to_le_bytes));
    }
    with_checksum(bytes)
}

/// The features in a file of version 2, with their real weights.
pub fn decode_features(bytes: &[u8]) -> Result<Vec<(Feature, [f32; UNITS])>, FileFault> {
    let (Preamble { version: 2, .. }, rest) = NETWORK.read_preamble(bytes)? else {
        return Err(FileFault::Version(1));
    };
    let real = |weight| f32::from(weight) / f32::from(FEATURE_ONE);
    Ok(features(bytes, rest)?.map(|(feature, weights)| (feature, weights.map(real))).collect())
}

/// A file of version 2 with only its first bank of units, which makes a smaller and weaker network.
pub fn first_bank(bytes: &[u8]) -> Result<Vec<u8>, FileFault> {
    let (Preamble { rules, .. }, _) = NETWORK.read_preamble(bytes)?;
    Ok(encode_network(rules, decode_features(bytes)?.into_iter().filter(|it| it.0.bank() == 0)))
}

pub fn decode(bytes: &[u8]) -> Result<(Rules, Body), FileFault> {
    let (Preamble { version, rules }, rest) = NETWORK.read_preamble(bytes)?;
    if version > 1 {
        return Ok((rules, Body::AllBoards(Model::new(features(bytes, rest)?))));
    }
    let layout = Layout::of_version_1(rules);
    let rows = records::<ROW_BYTES>(bytes, rest, layout.meanings().len())?;
    let rows = rows.iter().map(|bytes| Units(row(bytes))).collect();
    Ok((rules, Body::OneBoard(Arc::new(Weights::new(layout, rows)))))
}

/// The features in `rest`, which is what follows the preamble of `file`.
fn features<'a>(
    file: &[u8],
    rest: &'a [u8],
) -> Result<impl Iterator<Item = (Feature, [i16; UNITS])> + use<'a>, FileFault> {
    let (count, rest) = rest.split_first_chunk().ok_or(FileFault::Truncated)?;
    let records = records::<FEATURE_BYTES>(file, rest, u32::from_le_bytes(*count) as usize)?;
    Ok(records.iter().map(|record| {
        let feature = Feature(u64::from_le_bytes(record.as_chunks().0[0]));
        (feature, row(&record[size_of::<Feature>()..]))
    }))
}

/// The `count` records in `rest`, with which `file` ends.
fn records<'a, const BYTES: usize>(
    file: &[u8],
    rest: &'a [u8],
    count: usize,
) -> Result<&'a [[u8; BYTES]], FileFault> {
    match rest.len().cmp(&count.saturating_mul(BYTES).saturating_add(CHECKSUM_BYTES)) {
        Ordering::Less => Err(FileFault::Truncated),
        Ordering::Greater => Err(NETWORK.damaged("it is too long")),
        Ordering::Equal => NETWORK.ensure_checksum(file).map(|()| rest.as_chunks().0),
    }
}

fn row(bytes: &[u8]) -> [i16; UNITS] {
    std::array::from_fn(|unit| i16::from_le_bytes(bytes.as_chunks().0[unit]))
}
