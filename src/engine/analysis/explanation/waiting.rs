//! Proves that threats which stand on the board already are enough to win.
//!
//! It searches a harder game, in which the winner's other lines do not count: it wins only on one of
//! the *goals*, while the defender wins with any line. A win there is a win in the real game, and
//! one that those threats alone explain.

use ahash::AHashMap;

use crate::board::{Bits, Board, Grid};
use crate::solver::FollowUp;

/// The harder game.
pub struct Waiting {
    grid: Grid<u128>,
    goals: u128,
    /// Where the winner may play when it need not block.
    allowed: u128,
    /// The positions that may still be searched. With none left, the winner has failed.
    nodes: u32,
    known: AHashMap<u128, bool>,
}

impl Waiting {
    pub fn new(grid: Grid<u128>, goals: u128, allowed: u128, nodes: u32) -> Waiting {
        Waiting { grid, goals, allowed, nodes, known: AHashMap::new() }
    }

    /// Whether the side to move is proven to lose.
    pub fn beats(&mut self, board: Board<u128>) -> bool {
        let (grid, board) = (self.grid, self.with_goals_only(board));
        if self.is_beaten_at_a_glance(board) {
            return true;
        }
        if !board.opponent_threats.any() || board.winning_moves(grid).any() || self.nodes == 0 {
            return false;
        }
        if let Some(&known) = self.known.get(&board.key(grid)) {
            return known;
        }
        self.nodes -= 1;
        let mut defences = board.safe_moves(grid).singles();
        let beats = defences.all(|cell| self.answer(board.play(grid, cell), cell).is_some());
        self.known.insert(board.key(grid), beats);
        beats
    }

    /// A winning move after the defender's `last`, which has opened no goal.
    pub fn answer(&mut self, board: Board<u128>, last: u128) -> Option<u128> {
        let grid = self.grid;
        let moves = board.safe_moves(grid) & (self.allowed | board.opponent_threats);
        let quick = moves
            .singles()
            .find(|&it| self.is_beaten_at_a_glance(self.with_goals_only(board.play(grid, it))));
        let on_top = moves & (last << 1);
        let mut in_order = on_top.singles().chain((moves ^ on_top).singles());
        quick.or_else(|| in_order.find(|&it| self.beats(board.play(grid, it))))
    }

    fn with_goals_only(&self, board: Board<u128>) -> Board<u128> {
        Board { opponent_threats: board.opponent_threats & self.goals, ..board }
    }

    /// Whether the defender has no safe move, or following up reaches a goal and leaves it no line.
    fn is_beaten_at_a_glance(&self, board: Board<u128>) -> bool {
        let grid = self.grid;
        let reaches_a_goal = |way: FollowUp<u128>| {
            let goals = way.claimed & board.opponent_threats;
            let left = grid.up_to_lowest(goals) & !(board.opponent | way.claimed);
            (goals.any() && !grid.in_lines(left).any()).then_some(())
        };
        let may_follow = self.allowed == grid.cells;
        board.opponent_threats.any()
            && !board.winning_moves(grid).any()
            && (!board.safe_moves(grid).any()
                || may_follow && FollowUp::find(grid, board, board.ply(), reaches_a_goal).is_some())
    }
}
