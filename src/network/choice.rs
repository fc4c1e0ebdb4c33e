//! The embedded network, and the choice of an evaluation for each board.

use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use super::Network;
use super::format::NETWORK;
use crate::board::Rules;
use crate::system::files::{Asset, Choice, FileError};

/// A test checks it, so start-up need not.
#[cfg(feature = "embedded-networks")]
static EMBEDDED: LazyLock<Option<Network>> = LazyLock::new(|| {
    let file = include_bytes!("../../networks/fourfold.net");
    Some(Network::trusting(Path::new("embedded fourfold.net"), file.into()))
});
#[cfg(not(feature = "embedded-networks"))]
static EMBEDDED: LazyLock<Option<Network>> = LazyLock::new(|| None);

/// A network that counts as embedded once it is set, for a host that brings its own.
pub static HOSTED_NETWORK: OnceLock<Network> = OnceLock::new();
/// Stands in for [`HOSTED_NETWORK`] until that is set, and under the rules that it does not serve.
pub static FALLBACK_NETWORK: OnceLock<Network> = OnceLock::new();

/// The networks with which an engine may estimate positions. The choice changes no proven score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Networks {
    /// No network: the hand-made evaluation on every board.
    None,
    /// The network that is part of the library, which serves all rules.
    /// Without the feature `embedded-networks`, there is none.
    Embedded,
    /// This network under the rules that it serves, and the embedded one under others. If it has
    /// no planner for the solver, the embedded one plans.
    Custom(Network),
}

impl Networks {
    /// The network that plans proofs under `rules`, if there is one.
    pub(crate) fn planner_for(&self, rules: Rules) -> Option<&Network> {
        let mut networks =
            self.for_rules(rules).into_iter().flat_map(|it| [Some(it), Network::embedded(rules)]);
        networks.find_map(|network| network.filter(|it| it.has_planner()))
    }
}

impl Choice for Networks {
    type Asset = Network;
    const NONE: Networks = Networks::None;

    fn with(named: Option<Network>) -> Networks {
        named.map_or(Networks::Embedded, Networks::Custom)
    }

    fn named(&self) -> Option<&Network> {
        if let Networks::Custom(network) = self { Some(network) } else { None }
    }
}

impl Asset for Network {
    fn load(path: &Path) -> Result<Network, FileError> {
        Network::decode(path, NETWORK.read(path).map_err(|fault| fault.at(path))?)
    }

    fn embedded(rules: Rules) -> Option<&'static Network> {
        let hosted = HOSTED_NETWORK.get().filter(|network| network.serves(rules));
        EMBEDDED.as_ref().or(hosted).or(FALLBACK_NETWORK.get())
    }

    fn origin(&self) -> (&Path, Rules) {
        (&self.0.path, self.rules())
    }

    fn serves(&self, rules: Rules) -> bool {
        !self.is_for_one_board() || rules == self.rules()
    }
}
