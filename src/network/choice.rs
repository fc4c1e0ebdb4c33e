//! The embedded networks, and the choice of an evaluation for each board.

use std::path::Path;
use std::sync::LazyLock;

use super::{Network, NetworkError, estimate_with};
use crate::board::{Outcome, Position, Rules, safe_columns};
use crate::eval::{Estimate, evaluate_position};

macro_rules! embed {
    ($($width:literal x $height:literal),*) => {
        [$((Rules::known($width, $height), LazyLock::new(|| {
            let name = concat!("embedded ", $width, "x", $height, ".net");
            let bytes = include_bytes!(concat!("../../networks/", $width, "x", $height, ".net"));
            Network::decode(Path::new(name), bytes).expect("the embedded networks are valid")
        }))),*]
    };
}

/// Each is decoded when its board is first played.
static EMBEDDED: [(Rules, LazyLock<Network>); 4] = embed![7 x 6, 7 x 7, 8 x 8, 9 x 7];

/// The networks with which an engine may estimate positions. A board that has none gets the
/// hand-made evaluation. The choice changes no proven score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Networks {
    /// No network: the hand-made evaluation on every board.
    None,
    /// The networks that are part of the library: for 7x6, 7x7, 8x8 and 9x7, with diagonals.
    Embedded,
    /// This network under its rules, and the embedded ones under others.
    Custom(Network),
}

impl Networks {
    /// The network for games under `rules`, if there is one.
    pub(crate) fn for_rules(&self, rules: Rules) -> Option<&Network> {
        match self {
            Networks::None => None,
            Networks::Custom(network) if network.rules() == rules => Some(network),
            _ => EMBEDDED.iter().find(|(its, _)| *its == rules).map(|(_, network)| &**network),
        }
    }

    /// Estimates `position`, looking no further ahead than forced play. Networks know only the
    /// positions that offer a choice.
    pub(crate) fn estimate(&self, position: &Position) -> Estimate {
        let ends_game =
            |(_, child): (_, Position)| matches!(child.outcome(), Some(Outcome::Win(_)));
        let safe = safe_columns(position);
        let mut safe = position.children().filter(|(column, _)| safe.contains(column));
        match (safe.next(), safe.next(), self.for_rules(position.rules())) {
            _ if position.outcome() == Some(Outcome::Draw) => Estimate::default(),
            _ if position.children().any(ends_game) => Estimate::MAX,
            (None, ..) => -Estimate::MAX,
            (Some((_, forced)), None, _) => -self.estimate(&forced),
            (.., Some(network)) => estimate_with(network, position),
            (.., None) => evaluate_position(position),
        }
    }

    /// Fails if a network was named that is not for `rules`.
    pub(crate) fn ensure_rules(&self, rules: Rules) -> Result<(), NetworkError> {
        if let Networks::Custom(network) = self { network.ensure_rules(rules) } else { Ok(()) }
    }
}
