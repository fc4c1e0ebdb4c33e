//! Estimates one position, outside any search.

use super::{Accumulator, Network, Networks};
use crate::board::{Board, Grid, Outcome, Position, safe_columns};
use crate::network::classical::{Estimate, evaluate_position};
use crate::system::cpu::Portable;
use crate::system::files::Choice;

impl Networks {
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
}

/// Estimates an unfinished game under rules that `network` serves.
pub fn estimate_with(network: &Network, position: &Position) -> Estimate {
    let rules = position.rules();
    Accumulator::new(network, rules).estimate(Portable, Board::new(Grid::new(rules), position))
}
