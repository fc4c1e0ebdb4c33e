//! Guesses whether the solver can finish in the time that a move has, and shares that time out.

use crate::engine::strategy::Task;
use crate::search::Search;

/// A turn of fewer nodes than this is not worth starting the solver for.
pub const SHORTEST_TURN: u64 = 1_000;

/// The solver's rough speed on one thread. It only converts time into a size of proof.
const NODES_PER_SECOND: f64 = 2.5e6;
/// With no limit, the search is expected to go on for this many times what it has taken.
const OPEN_ENDED_GROWTH: f64 = 16.0;
/// How often the size of a proof doubles with each empty cell, in an even position.
const DOUBLINGS_PER_CELL: f64 = 0.51;
/// The doublings saved for each hundredth that the estimate is away from even, up to a limit.
const DOUBLINGS_PER_HUNDREDTH: f64 = 0.015;
const MOST_DOUBLINGS_SAVED: f64 = 8.0;

/// The solver's nodes for each node of the search, by the most doublings that a typical proof may be
/// beyond the budget. Proofs vary a thousandfold in size, so even a distant one gets a try.
const SHARES: [(f64, f64); 3] = [(2.0, 4.0), (5.0, 0.5), (10.0, 0.06)];
const LEAST_SHARE: f64 = 0.01;

/// The nodes that the solver is due for each node of `search`, once `nodes` are spent in all.
pub fn solver_share(task: &Task<'_>, search: &Search<'_>, nodes: u64) -> f64 {
    // Only the solver can find how long a decided game lasts.
    if search.moves()[0].bounds.verdict().is_some() {
        return SHARES[0].1;
    }
    let by_time = task.budget.planned_time().map(|time| time.as_secs_f64() * NODES_PER_SECOND);
    let by_count = task.budget.limits().nodes.map(|nodes| nodes as f64);
    let budget = by_time.into_iter().chain(by_count).reduce(f64::min);
    let budget = budget.unwrap_or(nodes as f64 * OPEN_ENDED_GROWTH);

    let empty = task.position.empty_cells();
    let lead = f64::from(search.moves()[0].estimate().hundredths().abs());
    let saved = (lead * DOUBLINGS_PER_HUNDREDTH).min(MOST_DOUBLINGS_SAVED);
    let shortfall =
        empty as f64 * DOUBLINGS_PER_CELL - saved - f64::from((budget as u64 | 1).ilog2());
    SHARES.iter().find(|(most, _)| shortfall <= *most).map_or(LEAST_SHARE, |&(_, share)| share)
}
