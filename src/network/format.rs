//! The bytes of a network.
//!
//! ```text
//! preamble    "fournets", version, columns, rows, diagonals, discs in a line
//! table       the evaluator's features
//! table       the planner's features
//! checksum    u32: the CRC-32 of all before it
//! ```

use super::table::{FeatureWeights, Table};
use super::{evaluator, planner};
use crate::board::Rules;
use crate::system::files::{CHECKSUM_BYTES, FileFault, FileKind, with_checksum};

pub const NETWORK: FileKind =
    FileKind { magic: *b"fournets", version: 3, name: "network", most_mib: 16 };

/// All that a network's file says.
#[derive(Clone)]
pub struct Parameters {
    /// The game that the network knows best.
    pub rules: Rules,
    /// The weights of the evaluator's features.
    pub evaluator: FeatureWeights<{ evaluator::UNITS }>,
    /// The weights of the planner's features, if the network has one.
    pub planner: FeatureWeights<{ planner::UNITS }>,
}

impl Parameters {
    /// A network with no weights.
    pub fn new(rules: Rules) -> Parameters {
        Parameters { rules, evaluator: FeatureWeights::new(), planner: FeatureWeights::new() }
    }

    /// Only the evaluator's first bank of units, which makes a far smaller and weaker network.
    #[must_use]
    pub fn first_bank(mut self) -> Parameters {
        self.evaluator.retain(|&feature, _| evaluator::bank_of(feature) == 0);
        Parameters { evaluator: self.evaluator, ..Parameters::new(self.rules) }
    }

    /// The bytes of the file.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = NETWORK.preamble(self.rules);
        Table::write(&self.evaluator, &mut bytes);
        Table::write(&self.planner, &mut bytes);
        with_checksum(bytes)
    }
}

/// A file of the present version, in its parts.
pub struct Parts<'a> {
    pub rules: Rules,
    pub evaluator: Table<'a, { evaluator::UNITS }>,
    pub planner: Table<'a, { planner::UNITS }>,
}

impl Parts<'_> {
    /// Reads no weight, and so takes no time.
    pub fn of(file: &[u8]) -> Result<Parts<'_>, FileFault> {
        let (preamble, rest) = NETWORK.read_preamble(file)?;
        let (evaluator, rest) = Table::split_off(rest).ok_or(FileFault::Truncated)?;
        let (planner, rest) = Table::split_off(rest).ok_or(FileFault::Truncated)?;
        ensure_length(rest, CHECKSUM_BYTES)?;
        Ok(Parts { rules: preamble.rules, evaluator, planner })
    }
}

/// Fails unless `file`, which is of the present version, is whole and undamaged.
pub fn check(file: &[u8]) -> Result<(), FileFault> {
    let Parts { evaluator, planner, .. } = Parts::of(file)?;
    NETWORK.ensure_checksum(file)?;
    let is_sorted = evaluator.features().is_sorted_by(|a, b| a < b)
        && planner.features().is_sorted_by(|a, b| a < b);
    is_sorted.then_some(()).ok_or(NETWORK.damaged("its features are out of order"))
}

/// Fails unless the `rest` of a file has this `length`.
pub fn ensure_length(rest: &[u8], length: usize) -> Result<(), FileFault> {
    match rest.len().cmp(&length) {
        std::cmp::Ordering::Less => Err(FileFault::Truncated),
        std::cmp::Ordering::Greater => Err(NETWORK.damaged("it is too long")),
        std::cmp::Ordering::Equal => Ok(()),
    }
}
