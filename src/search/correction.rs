//! Correction history: mends estimates by what searches have found with the same threats on the board.
//!
//! Threats last for many moves, so an estimate that misjudges them errs in much of the tree.

use super::value::{Value, Window};
use crate::board::{Bits, Board};

/// The sets of threats that are told apart. Others share a correction.
const SLOTS: usize = 4096;
/// Corrections are kept in these parts of a hundredth.
const GRAIN: i32 = 256;
/// The parts of an error that are made up for each ply that was searched, up to a limit.
const PACE: i32 = 3;
const MOST_PLIES_COUNTED: usize = 8;
/// In hundredths.
const LARGEST_ERROR: i32 = 200;
const LARGEST_CORRECTION: i32 = 100;

/// For each set of threats and side to move.
pub struct Corrections(Box<[[i16; 2]; SLOTS]>);

impl Corrections {
    pub fn new() -> Corrections {
        Corrections(Box::new([[0; 2]; SLOTS]))
    }

    /// The `estimate` of `board`, corrected.
    #[inline(always)]
    pub fn applied<B: Bits>(&self, board: Board<B>, estimate: Value) -> Value {
        estimate.shifted(i32::from(self.0[slot(board)][board.ply() % 2]) / GRAIN)
    }

    /// Notes that a search of `board`, whose corrected `estimate` this was, gave `value` at `depth`
    /// and within `window`.
    #[inline(always)]
    pub fn learn<B: Bits>(
        &mut self,
        board: Board<B>,
        estimate: Value,
        value: Value,
        depth: usize,
        window: Window,
    ) {
        let error = value.lead_over(estimate).clamp(-LARGEST_ERROR, LARGEST_ERROR);
        // A bound shows an error only if the estimate is on its wrong side.
        let is_shown = if error > 0 { value > window.alpha } else { value < window.beta };
        if is_shown && !value.is_decisive() {
            let correction = &mut self.0[slot(board)][board.ply() % 2];
            let sum = i32::from(*correction) + error * PACE * depth.min(MOST_PLIES_COUNTED) as i32;
            *correction = sum.clamp(-LARGEST_CORRECTION * GRAIN, LARGEST_CORRECTION * GRAIN) as i16;
        }
    }
}

#[inline(always)]
fn slot<B: Bits>(board: Board<B>) -> usize {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |hash: u64, threats: u128| {
        let halves = threats as u64 ^ (threats >> u64::BITS) as u64;
        (hash.rotate_left(29) ^ halves).wrapping_mul(GOLDEN_RATIO)
    };
    let hash = mix(mix(0, board.mover_threats.into()), board.opponent_threats.into());
    (hash >> (u64::BITS - SLOTS.ilog2())) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Grid, Position, Rules};
    use crate::network::Estimate;

    #[test]
    fn an_error_is_made_up_only_where_the_threats_and_the_mover_are_the_same() {
        let rules = Rules::STANDARD;
        let [taught, alike, other_mover, other_threats] = ["172736", "17273611", "1727361", "44"]
            .map(|it| {
                Board::<u128>::new(Grid::new(rules), &Position::from_moves(rules, it).unwrap())
            });
        let value = |hundredths| Value::estimated(Estimate::new(hundredths));
        let after_learning = |found, window| {
            let mut corrections = Corrections::new();
            for _ in 0..200 {
                let estimate = corrections.applied(taught, value(0));
                corrections.learn(taught, estimate, value(found), 8, window);
            }
            [alike, other_mover, other_threats].map(|it| corrections.applied(it, value(0)))
        };
        assert_eq!(after_learning(-60, Window::ALL), [-60, 0, 0].map(value));
        assert_eq!(after_learning(500, Window::ALL), [LARGEST_CORRECTION, 0, 0].map(value));
        // An upper bound above the estimate does not contradict it.
        assert_eq!(after_learning(60, Window::null(value(80))), [value(0); 3]);
    }
}
