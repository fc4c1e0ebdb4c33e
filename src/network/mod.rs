//! The learned model. It has two parts: the [evaluator] tells the heuristic search who is ahead,
//! and the [planner] tells the solver which proofs are likely to work, and what they cost.

mod choice;
pub mod classical;
mod estimate;
pub mod evaluator;
mod format;
pub mod planner;
mod recent;
mod table;
#[cfg(test)]
pub mod tests;
mod upgrade;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use choice::{FALLBACK_NETWORK, HOSTED_NETWORK, Networks};
pub use classical::Estimate;
pub use estimate::estimate_with;
pub use evaluator::{Accumulator, HUNDREDTHS_PER_LOGIT};
pub use format::Parameters;
pub use table::{FEATURE_ONE, Feature, FeatureWeights};

use crate::board::Rules;
use crate::system::files::{Asset, CHECKSUM_BYTES, FileError};
use format::Parts;
use recent::Recent;

/// A learned evaluation, and usually a guide for the solver too. Clones share their memory.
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
#[derive(Clone, derive_more::Debug)]
#[debug("Network({:?}, {:?})", _0.path, self.rules())]
pub struct Network(Arc<Contents>);

struct Contents {
    path: PathBuf,
    /// Sound, and of the present version.
    file: Cow<'static, [u8]>,
    evaluators: Recent<evaluator::Weights>,
    planners: Recent<planner::Weights>,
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
        Network::decode(Path::new(name), bytes.to_vec()).map_err(NetworkError)
    }

    fn decode(path: &Path, file: Vec<u8>) -> Result<Network, FileError> {
        let file = upgrade::upgraded(file).and_then(|file| format::check(&file).map(|()| file));
        Ok(Network::trusting(path, file.map_err(|fault| fault.at(path))?.into()))
    }

    fn trusting(path: &Path, file: Cow<'static, [u8]>) -> Network {
        let (evaluators, planners) = (Recent::new(), Recent::new());
        Network(Arc::new(Contents { path: path.to_owned(), file, evaluators, planners }))
    }

    /// The game that the network has learned. If it serves all, this is the one that it knows best.
    pub fn rules(&self) -> Rules {
        self.parts().rules
    }

    fn parts(&self) -> Parts<'_> {
        Parts::of(&self.0.file).expect("the file is sound")
    }

    #[doc(hidden)]
    pub fn is_for_one_board(&self) -> bool {
        evaluator::is_for_one_board(self.parts().evaluator)
    }

    fn has_planner(&self) -> bool {
        !self.parts().planner.is_empty()
    }

    /// The evaluator for `rules`, which the network must serve. The first call takes a few
    /// milliseconds.
    fn evaluator(&self, rules: Rules) -> Arc<evaluator::Weights> {
        let make = || evaluator::Weights::new(self.parts().evaluator, rules);
        self.0.evaluators.get_or_make(rules, make)
    }

    /// The same for the planner.
    fn planner(&self, rules: Rules) -> Arc<planner::Weights> {
        self.0.planners.get_or_make(rules, || planner::Weights::new(self.parts().planner, rules))
    }

    /// The file's length and checksum, which tell networks apart.
    fn fingerprint(&self) -> (usize, Option<&[u8; CHECKSUM_BYTES]>) {
        (self.0.file.len(), self.0.file.last_chunk())
    }
}

impl From<&Network> for Parameters {
    fn from(network: &Network) -> Parameters {
        let Parts { rules, evaluator, planner } = network.parts();
        Parameters { rules, evaluator: evaluator.weights(), planner: planner.weights() }
    }
}

/// Networks are equal if their files are.
impl PartialEq for Network {
    fn eq(&self, other: &Network) -> bool {
        self.fingerprint() == other.fingerprint()
    }
}

impl Eq for Network {}
