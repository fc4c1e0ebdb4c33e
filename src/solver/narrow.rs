//! Closes in on a score by a series of null-window searches.

use std::ops::ControlFlow;

use super::Solver;
use super::search::{Node, Search};
use crate::board::{Bits, Board, Column, Geometry, Position, Score, ScoreBounds};
use crate::cpu::{Cpu, Job, Lanes};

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
    /// A move that scores at least `bounds.lower`; `None` only in a finished game.
    pub witness: Option<Column>,
}

impl Goal {
    /// The score to test next, which splits `bounds`; `None` once they settle the goal.
    fn next_target(self, bounds: ScoreBounds) -> Option<Score> {
        let splits = |target: &Score| bounds.lower < *target && *target <= bounds.upper;
        match self {
            Goal::Exact => Some(bisect(bounds)).filter(splits),
            Goal::Verdict => [Score::new(1), Score::DRAW].into_iter().find(splits),
            Goal::AtLeast(target) => Some(target).filter(splits),
        }
    }
}

fn bisect(bounds: ScoreBounds) -> Score {
    let (lower, upper) = (bounds.lower.value(), bounds.upper.value());
    let middle = lower + (upper - lower) / 2;
    Score::new(1 + if middle <= 0 { middle.min(lower / 2) } else { middle.max(upper / 2) })
}

/// One call of [`Solver::narrow`].
pub struct Narrow<'a> {
    pub solver: &'a Solver,
    pub position: &'a Position,
    pub goal: Goal,
    pub watcher: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

impl Job for Narrow<'_> {
    type Output = Progress;

    fn run<G: Geometry, C: Cpu>(self, geometry: G, cpu: C) -> Progress {
        if const { size_of::<G::Bits>() == size_of::<u64>() } {
            self.run_on::<G, C::Narrow>(geometry, cpu)
        } else {
            self.run_on::<G, C::Wide>(geometry, cpu)
        }
    }
}

impl Narrow<'_> {
    fn run_on<G: Geometry, L: Lanes>(self, geometry: G, cpu: L::Cpu) -> Progress {
        let grid = geometry.grid();
        let board = Board::new(grid, self.position);
        let root = Node { board, moves: board.safe_moves(grid) };
        let mut progress = Progress {
            bounds: ScoreBounds::before_search(self.position),
            nodes: 0,
            witness: self.position.legal_moves().next(),
        };
        if progress.witness.is_none() {
            return progress;
        }
        let win_in = |plies| Score::win_with_disc(grid.rules, board.ply() + plies);
        if board.winning_moves(grid).any() {
            progress.bounds.lower = progress.bounds.upper;
            progress.witness = Some(grid.cell(board.winning_moves(grid)).column);
        } else if root.moves.any() {
            progress.bounds = ScoreBounds { lower: -win_in(4), upper: win_in(3) };
            progress.witness = Some(grid.cell(root.moves).column);
        } else {
            progress.bounds.upper = progress.bounds.lower;
        }
        while let Some(target) = self.goal.next_target(progress.bounds) {
            let known = progress;
            let mut search = Search::<G, L> {
                geometry,
                cpu,
                table: &self.solver.table,
                order: &self.solver.order,
                nodes: progress.nodes,
                witness: G::Bits::EMPTY,
                poll: &mut |nodes| (self.watcher)(Progress { nodes, ..known }),
            };
            let result = search.search(&root, target);
            progress.nodes = search.nodes;
            let Ok(score) = result else { break };
            if score >= target {
                progress.bounds.lower = score;
                progress.witness = Some(grid.cell(search.witness).column);
            } else {
                progress.bounds.upper = score;
            }
            if (self.watcher)(progress).is_break() {
                break;
            }
        }
        progress
    }
}
