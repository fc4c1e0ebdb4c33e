//! The leaves, node count and line of play of a fixed-depth search.

use crate::board::{Bits, Board, Column, Geometry, Grid, Moves, Score};
use crate::engine::report::Line;
use crate::engine::reporter::Reporter;
use crate::network::classical::evaluate;
use crate::search::{Stopped, Value, Window};
use crate::system::cpu::Cpu;

/// The nodes between looks at the clock.
const POLL_INTERVAL: u64 = 1024;

/// How a search chooses among the moves of a position.
pub trait Lookahead {
    /// The best of [`Walk::value_of_move`] over the moves of `board`, which has some. `depth` is at
    /// least 1. A result outside `window` may be a mere bound, with the true value further out.
    fn best_of_moves<G: Geometry, C: Cpu>(
        walk: &mut Walk<'_, G, C>,
        board: Board<G::Bits>,
        depth: usize,
        window: Window,
    ) -> Result<Value, Stopped>;
}

/// The state of a search.
pub struct Walk<'a, G, C> {
    geometry: G,
    cpu: C,
    reporter: Reporter<'a, Vec<Line>>,
    nodes: u64,
    most_nodes: u64,
    /// For each remaining depth, the best line of the position last searched with that depth.
    lines: Vec<Moves>,
}

impl<'a, G: Geometry, C: Cpu> Walk<'a, G, C> {
    pub fn new(geometry: G, cpu: C, reporter: Reporter<'a, Vec<Line>>, most_nodes: u64) -> Self {
        let lines = vec![Moves::new(); geometry.grid().rules.cells() + 1];
        Walk { geometry, cpu, reporter, nodes: 0, most_nodes, lines }
    }

    #[inline(always)]
    pub fn grid(&self) -> Grid<G::Bits> {
        self.geometry.grid()
    }

    pub fn report(&mut self, lines: Vec<Line>) {
        self.reporter.budget.count(self.nodes);
        self.reporter.report(lines);
    }

    /// The mover's value for dropping a disc on `cell`, which is the first of `depth` plies.
    /// `depth` must be from 1 to the number of empty cells.
    pub fn value_of_move<L: Lookahead>(
        &mut self,
        board: Board<G::Bits>,
        cell: G::Bits,
        depth: usize,
        window: Window,
    ) -> Result<Value, Stopped> {
        self.count_node()?;
        self.lines[depth - 1].clear();
        self.cpu.enable(
            #[inline(always)]
            || {
                let grid = self.grid();
                let child = board.play(grid, cell);
                if (cell & board.mover_threats).any() {
                    Ok(Value::proven(Score::win_with_disc(grid.rules, child.ply())))
                } else if !child.empty(grid).any() {
                    Ok(Value::proven(Score::DRAW))
                } else if depth == 1 {
                    Ok(Value::estimated(-evaluate(grid, child)))
                } else {
                    Ok(-L::best_of_moves(self, child, depth - 1, -window)?)
                }
            },
        )
    }

    /// Records the move that was just valued, with the play after it, as the best line at `depth`.
    #[inline(always)]
    pub fn keep_line(&mut self, cell: G::Bits, depth: usize) -> &[Column] {
        let column = self.grid().cell(cell).column;
        let (shallower, deeper) = self.lines.split_at_mut(depth);
        let line = &mut deeper[0];
        line.clear();
        line.push(column);
        line.extend_from_slice(&shallower[depth - 1]);
        line
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Stopped> {
        let is_last = self.nodes >= self.most_nodes;
        let must_poll = is_last || self.nodes % POLL_INTERVAL == POLL_INTERVAL - 1;
        if must_poll && (self.reporter.must_stop(self.nodes) || is_last) {
            return Err(Stopped);
        }
        self.nodes += 1;
        Ok(())
    }
}
