//! Chooses the questions that close in on a score.

use crate::board::{Bits, Board, Column, Grid, Position, Score, ScoreBounds};

/// Scale [`Goal::quick_win_nodes`], for a score and for a verdict, which any win settles. More
/// favours easy positions, and less the others.
const QUICK_WIN_PERCENTS: [u64; 2] = [40, 1];

/// How much must be proven about a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The score itself.
    Exact,
    /// Win, draw or loss.
    Verdict,
    /// Whether the score is at least this.
    AtLeast(Score),
}

/// What has been proven so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The score lies within these.
    pub bounds: ScoreBounds,
    /// The nodes that this proof has taken.
    pub nodes: u64,
    /// A move that scores at least `bounds.lower`, if the proof has named one.
    pub witness: Option<Column>,
    /// A score that is often the right one, so that one refutation settles it.
    pub likely: Option<Score>,
}

impl Progress {
    /// What the next two discs prove. Unless that is the score, the side to move has a safe move and
    /// no winning one.
    pub fn new(position: &Position) -> Progress {
        let grid = Grid::new(position.rules());
        let board = Board::new(grid, position);
        let by_the_rules = ScoreBounds::before_search(position);
        let (winning_moves, safe_moves) = (board.winning_moves(grid), board.safe_moves(grid));
        let win_in = |plies| Score::win_with_disc(grid.rules, position.ply() + plies);
        let (bounds, cell) = if position.outcome().is_some() {
            (by_the_rules, None)
        } else if winning_moves.any() {
            (ScoreBounds::exactly(by_the_rules.upper), Some(winning_moves))
        } else if safe_moves.any() {
            (ScoreBounds { lower: -win_in(4), upper: win_in(3) }, Some(safe_moves))
        } else {
            // Even when all is lost, block a threat.
            let blocks = board.playable(grid) & board.opponent_threats;
            let last_stand = blocks.if_any(blocks, board.playable(grid)).singles().last();
            (ScoreBounds::exactly(by_the_rules.lower), last_stand)
        };
        Progress { bounds, nodes: 0, witness: cell.map(|it| grid.cell(it).column), likely: None }
    }
}

impl Goal {
    /// The score to ask for next, which splits the bounds; `None` once they settle the goal. An answer
    /// that `is_known` from an earlier solve is taken before any quick win is looked for.
    pub(super) fn next_target(
        self,
        progress: Progress,
        empty_cells: usize,
        is_known: impl FnOnce(Score) -> bool,
    ) -> Option<Score> {
        let ScoreBounds { lower, upper } = progress.bounds;
        // Outwards from a draw. Showing a win that is slower than the best is cheap, and refuting one
        // that is quicker is dear, so this beats bisection: it refutes only once.
        let outwards = Score::new(lower.value() + 1).max(Score::new(1)).min(upper);
        match (self, progress.likely.filter(|it| (lower..=upper).contains(it))) {
            _ if self.is_met_by(progress.bounds) => None,
            (Goal::AtLeast(target), _) => Some(target),
            (Goal::Exact, Some(likely)) => Some(Score::new(likely.value() + 1).min(upper)),
            _ if progress.nodes >= self.quick_win_nodes(empty_cells) => Some(outwards),
            _ if is_known(outwards) => Some(outwards),
            _ => Some(quickest_open_win(progress.bounds)),
        }
    }

    /// Whether `bounds` tell all that is wanted.
    pub fn is_met_by(self, bounds: ScoreBounds) -> bool {
        match self {
            Goal::Exact => bounds.exact().is_some(),
            Goal::Verdict => bounds.verdict().is_some(),
            Goal::AtLeast(target) => bounds.lower >= target || bounds.upper < target,
        }
    }

    /// The nodes spent on looking for a quick win, before asking who wins at all. That question grows
    /// far faster with the empty cells, so this stays a small share of it.
    fn quick_win_nodes(self, empty_cells: usize) -> u64 {
        let percent = QUICK_WIN_PERCENTS[usize::from(self == Goal::Verdict)];
        libm::exp2(empty_cells as f64 / 3.0) as u64 * percent / 100
    }
}

/// Asks about the two quickest wins that `bounds` allow, for the side whose wins those are.
fn quickest_open_win(bounds: ScoreBounds) -> Score {
    let (lower, upper) = (bounds.lower.value(), bounds.upper.value());
    Score::new(if upper >= -lower { upper - 1 } else { lower + 2 }.clamp(lower + 1, upper))
}
