//! The guesses by which a selective search skips or shortens unlikely lines.
//!
//! None can fake a proof. A cut gives an estimate, which is never a win or a loss; a node skips moves
//! only once it has one that is not lost; and a win or a loss is true at any depth.

use super::guide::Candidate;
use super::value::{Value, Window};

/// Reductions are reckoned in these parts of a ply.
const PLY: i32 = 256;
/// What the quarter doublings of a move's place, and each hundred of its doubt, add to a reduction
/// for each quarter doubling of the depth.
const LATENESS_WEIGHT: i32 = 3;
const DOUBT_WEIGHT: i32 = 13;
/// What each hundred of doubt, and each hundred that the estimate is below alpha, add at any depth.
const FLAT_DOUBT_WEIGHT: i32 = 32;
const DEFICIT_WEIGHT: i32 = 96;
const LARGEST_DEFICIT: i32 = 300;
/// What is taken off for any move, for a forcing one, and on the principal variation.
const RELIEF: i32 = 64;
const FORCING_RELIEF: i32 = 85;
const PRINCIPAL_RELIEF: i32 = 128;

/// Both kinds of futility apply within this many plies of the horizon.
const FUTILITY_DEPTH: usize = 5;
/// Margins are in the estimate's hundredths.
const FUTILITY_MARGIN: i32 = 105;
const FUTILITY_MARGIN_PER_PLY: i32 = 94;
const FUTILITY_HANDICAP_PER_MOVE: i32 = 12;
const FUTILITY_DOUBT_PERCENT: i32 = 150;
const REVERSE_FUTILITY_MARGIN: i32 = 15;
const REVERSE_FUTILITY_MARGIN_PER_PLY: i32 = 46;
/// The part of a lead over beta that is not believed.
const LEAD_DISCOUNT_PERCENT: i32 = 25;

/// A root move that needs a value loses a ply for each step of this size that its estimate is beyond
/// the margin, up to a limit.
const LOPSIDED_MARGIN: i32 = 100;
const LOPSIDED_STEP: i32 = 40;
const MOST_LOPSIDED_PLIES: usize = 8;

/// A move after the first, at its turn to be searched.
#[derive(Clone, Copy)]
pub struct LateMove {
    /// The number of moves that were searched before it.
    index: usize,
    doubt: i32,
    /// Whether it leaves the opponent one safe move at most.
    is_forcing: bool,
}

impl LateMove {
    #[inline(always)]
    pub fn new<B>(candidate: Candidate<B>, index: usize, is_forcing: bool) -> LateMove {
        LateMove { index, doubt: candidate.doubt, is_forcing }
    }

    /// Futility pruning: near the horizon, an unlikely quiet move will not lift `estimate` to alpha.
    #[inline(always)]
    pub fn is_futile(self, estimate: Value, depth: usize, window: Window) -> bool {
        let handicap = window.alpha.lead_over(estimate)
            + self.doubt * FUTILITY_DOUBT_PERCENT / 100
            + FUTILITY_HANDICAP_PER_MOVE * self.index as i32;
        depth <= FUTILITY_DEPTH
            && !self.is_forcing
            && window.is_null()
            && !window.alpha.is_decisive()
            && handicap > FUTILITY_MARGIN + FUTILITY_MARGIN_PER_PLY * depth as i32
    }

    /// Late move reduction: the plies by which to shorten the move's first test, at a node with
    /// `depth` to go that looks worth `estimate`.
    #[inline(always)]
    pub fn reduction(self, estimate: Value, depth: usize, window: Window) -> usize {
        let deficit = window.alpha.lead_over(estimate).clamp(-LARGEST_DEFICIT, LARGEST_DEFICIT);
        let gloom = (FLAT_DOUBT_WEIGHT * self.doubt + DEFICIT_WEIGHT * deficit) / 100;
        let relief = RELIEF
            + FORCING_RELIEF * i32::from(self.is_forcing)
            + PRINCIPAL_RELIEF * i32::from(!window.is_null());
        whole_plies(lateness(depth, self.index, self.doubt) + gloom - relief, depth)
    }
}

/// The reduction for root move number `index`, from 0.
pub fn root_reduction(depth: usize, index: usize) -> usize {
    whole_plies(lateness(depth, index, 0), depth)
}

/// The reduction for a root move that needs a value, and seems to have `value`. Once a move is clearly
/// won or lost, more depth hardly changes its expected points, so the nodes do more good elsewhere.
pub fn lopsided_reduction(value: Value, depth: usize) -> usize {
    let steps = (value.estimate().hundredths().abs() - LOPSIDED_MARGIN).max(0) / LOPSIDED_STEP;
    (steps as usize).min(MOST_LOPSIDED_PLIES).min((depth - 1) * 3 / 4)
}

/// Reverse futility pruning: near the horizon, a lead this far above beta will not be lost. Gives the
/// node's value if so.
#[inline(always)]
pub fn value_if_far_ahead(estimate: Value, depth: usize, window: Window) -> Option<Value> {
    let lead = estimate.lead_over(window.beta);
    let margin = REVERSE_FUTILITY_MARGIN + REVERSE_FUTILITY_MARGIN_PER_PLY * depth as i32;
    (depth <= FUTILITY_DEPTH && window.is_null() && !window.beta.is_decisive() && lead >= margin)
        .then(|| estimate.shifted(-lead * LEAD_DISCOUNT_PERCENT / 100))
}

/// In parts of a ply. It grows with the logarithms of the depth and of the move's place.
#[inline(always)]
fn lateness(depth: usize, index: usize, doubt: i32) -> i32 {
    let quarter_doublings = |number: usize| (number.pow(4) | 1).ilog2() as i32;
    quarter_doublings(depth)
        * (LATENESS_WEIGHT * quarter_doublings(index + 1) + DOUBT_WEIGHT * doubt / 100)
}

#[inline(always)]
fn whole_plies(reduction: i32, depth: usize) -> usize {
    ((reduction.max(0) / PLY) as usize).min(depth - 1)
}
