//! What a position is worth against an opponent who may yet give the result away.

use crate::board::{Position, Score, ScoreBounds, Verdict};
use crate::engine::assessment::{log_odds, logistic, points_of};
use crate::network::Estimate;

/// The length, in plies, of a win that is given away half the time, if the position looks level.
const EVEN_ODDS_PLIES: f64 = 23.0;
/// The odds of an error grow with this power of the length.
const LENGTH_POWER: f64 = 4.5;
/// The share of the estimate's log-odds that carries over to the odds of an error.
const ESTIMATE_SHARE: f64 = 0.27;
/// An advantage, in hundredths, beyond which errors get no rarer.
const CLEAR_LEAD: i32 = 900;
/// The share of the empty cells that a game is taken to fill, unless it is proven lost.
const USUAL_FILL: f64 = 0.9;

/// A position with our move, as we see it.
pub struct Prospect {
    pub position: Position,
    pub proven: ScoreBounds,
    /// Our points under perfect play, by the estimate where the result is not proven.
    pub deserved: f64,
    /// Our points, with the opponent's errors to come.
    pub expected: f64,
}

impl Prospect {
    pub fn new(position: Position, proven: ScoreBounds, estimate: Estimate) -> Prospect {
        let [least, most] = [proven.lower, proven.upper].map(|score| points_of(score.verdict()));
        // The opponent is fallible, so the odds stay as timid as the network learnt them.
        let deserved = logistic(log_odds(estimate)).clamp(least, most);
        let length = |score: Score| score.plies_to_end(&position) as f64;
        let plies = match proven.verdict() {
            Some(Verdict::Loss) => length(proven.lower).midpoint(length(proven.upper)),
            _ => USUAL_FILL * position.empty_cells() as f64,
        };
        let expected = deserved + (1.0 - deserved) * chance_of_error(plies + 1.0, estimate);
        Prospect { position, proven, deserved, expected }
    }
}

/// The chance that an opponent who is `plies` from the end of the game errs on the way.
fn chance_of_error(plies: f64, estimate: Estimate) -> f64 {
    let lead = Estimate::new(estimate.hundredths().clamp(-CLEAR_LEAD, CLEAR_LEAD));
    let logit = LENGTH_POWER * libm::log(plies / EVEN_ODDS_PLIES) + ESTIMATE_SHARE * log_odds(lead);
    logistic(logit)
}
