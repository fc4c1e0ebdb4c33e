//! The learned evaluation: one hidden layer over the state of every line and threat, which gives a
//! position's value and the odds of each move.

mod accumulator;
mod choice;
mod estimate;
mod features;
mod format;
mod inputs;
mod layout;
mod marks;
mod model;
#[cfg(test)]
pub mod tests;
mod units;
mod weights;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use accumulator::{Accumulator, HUNDREDTHS_PER_LOGIT};
pub use choice::{HOSTED_NETWORK, Networks};
pub use estimate::estimate_with;
pub use features::{Describer, Feature, Features};
pub use format::{decode_features, encode_network, first_bank};
pub use inputs::Inputs;
pub use layout::{Layout, Meaning, Row};
pub use units::{BANKS, UNITS};

use crate::board::Rules;
use crate::files::{Asset, CHECKSUM_BYTES, FileError};
use format::Body;
use weights::Weights;

/// A learned evaluation. Clones share their memory.
///
/// It serves all rules, unless it comes from a file of version 1, which is for one set of them.
/// The repository's `tools/train` makes the files.
///
/// ```no_run
/// use fourfold::{Network, Networks, Options};
///
/// let mut options = Options::default();
/// options.networks = Networks::Custom(Network::open("my.net")?);
/// # Ok::<(), fourfold::NetworkError>(())
/// ```
#[derive(Clone)]
pub struct Network(Arc<Contents>);

struct Contents {
    path: PathBuf,
    rules: Rules,
    /// The file's length and checksum, which tell networks apart.
    fingerprint: (usize, Option<[u8; CHECKSUM_BYTES]>),
    body: Body,
}

/// Why a network cannot be used. The message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct NetworkError(FileError);

impl Network {
    /// Reads a network file, and checks that it is whole and undamaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Network, NetworkError> {
        Network::load(path.as_ref()).map_err(NetworkError)
    }

    /// Like [`Network::open`], for the bytes of a file that errors call `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Network, NetworkError> {
        Network::decode(Path::new(name), bytes).map_err(NetworkError)
    }

    fn decode(path: &Path, bytes: &[u8]) -> Result<Network, FileError> {
        let (rules, body) = format::decode(bytes).map_err(|fault| fault.at(path))?;
        let fingerprint = (bytes.len(), bytes.last_chunk().copied());
        Ok(Network(Arc::new(Contents { path: path.to_owned(), rules, fingerprint, body })))
    }

    /// The game that the network has learned. If it serves all, this is the one that it knows best.
    pub fn rules(&self) -> Rules {
        self.0.rules
    }

    /// The weights for `rules`, which the network must serve.
    fn weights(&self, rules: Rules) -> Arc<Weights> {
        match &self.0.body {
            Body::OneBoard(weights) => Arc::clone(weights),
            Body::AllBoards(model) => model.weights(rules),
        }
    }
}

/// Networks are equal if their files are.
impl PartialEq for Network {
    fn eq(&self, other: &Network) -> bool {
        self.0.fingerprint == other.0.fingerprint
    }
}

impl Eq for Network {}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Network").field(&self.0.path).field(&self.rules()).finish()
    }
}
