//! Converts files of earlier versions, which have an evaluator and no planner. Between the preamble
//! and the checksum they have:
//!
//! ```text
//! version 1   64 i16 for each row of one board's layout, less those of openers
//! version 2   u32: the number of features; for each, a u64 and 64 i16
//! ```

use super::evaluator::{Layout, Meaning, UNITS, feature_of_row, one_of};
use super::format::{NETWORK, Parameters, ensure_length};
use super::table::{FEATURE_ONE, Feature, FeatureWeights};
use crate::board::Rules;
use crate::system::files::{CHECKSUM_BYTES, FileFault, Preamble};

const ROW_BYTES: usize = size_of::<[i16; UNITS]>();
const FEATURE_BYTES: usize = size_of::<Feature>() + ROW_BYTES;

/// A file of the present version that means the same as `file`.
pub fn upgraded(file: Vec<u8>) -> Result<Vec<u8>, FileFault> {
    let (Preamble { version, rules }, rest) = NETWORK.read_preamble(&file)?;
    let evaluator = match version {
        1 => read_version_1(rules, rest)?,
        2 => read_version_2(rest)?,
        _ => return Ok(file),
    };
    NETWORK.ensure_checksum(&file)?;
    Ok(Parameters { evaluator, ..Parameters::new(rules) }.encode())
}

/// Each row becomes a feature of its own, whose finer scale rounds back to the same weights. It
/// ends at 32, and training has always kept weights within 2.
fn read_version_1(rules: Rules, rest: &[u8]) -> Result<FeatureWeights<UNITS>, FileFault> {
    let layout = Layout::new(rules);
    let rows = (0..).zip(layout.meanings().iter().copied());
    let rows: Vec<_> = rows.filter(|(_, meaning)| !meaning.is_opener()).collect();
    let convert = |(&(row, meaning), bytes): (&(_, Meaning), &[u8; ROW_BYTES])| {
        let scale = f32::from(FEATURE_ONE) / f32::from(one_of(meaning));
        (feature_of_row(row), weights(bytes).map(|it| (f32::from(it) * scale).round() as i16))
    };
    Ok(rows.iter().zip(records(rest, rows.len())?).map(convert).collect())
}

fn read_version_2(rest: &[u8]) -> Result<FeatureWeights<UNITS>, FileFault> {
    let (count, rest) = rest.split_first_chunk().ok_or(FileFault::Truncated)?;
    let convert = |record: &[u8; FEATURE_BYTES]| {
        let feature = Feature(u64::from_le_bytes(record.as_chunks().0[0]));
        (feature, weights(&record[size_of::<Feature>()..]))
    };
    Ok(records(rest, u32::from_le_bytes(*count) as usize)?.iter().map(convert).collect())
}

/// The `count` records that the `rest` of a file has before its checksum.
fn records<const BYTES: usize>(rest: &[u8], count: usize) -> Result<&[[u8; BYTES]], FileFault> {
    ensure_length(rest, count.saturating_mul(BYTES).saturating_add(CHECKSUM_BYTES))?;
    Ok(rest.as_chunks().0)
}

fn weights(bytes: &[u8]) -> [i16; UNITS] {
    std::array::from_fn(|unit| i16::from_le_bytes(bytes.as_chunks().0[unit]))
}
