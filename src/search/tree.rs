//! The principal variation search below the root, on one thread.

use super::Breadth;
use super::entry::{Entries, Entry};
use super::guide::{Candidates, take_most_promising};
use super::selective::{self, LateMove};
use super::value::{Value, Window};
use super::worker::Worker;
use crate::board::{Bits, Board, Geometry, Score, ScoreBounds};
use crate::solver::static_upper_bound;
use crate::system::Stop;
use crate::system::cpu::Cpu;

/// The nodes between calls of `must_stop`.
const POLL_NODES: u64 = 256;

/// The search was ended from outside. Nothing that was unfinished has been stored.
pub struct Stopped;

/// A position that offers a choice of moves, and what is asked about it.
#[derive(Clone, Copy)]
struct Node<B> {
    board: Board<B>,
    depth: usize,
    window: Window,
    /// What the position looks worth before any search.
    estimate: Value,
}

/// One thread's search.
pub struct Tree<'a, G, C> {
    pub geometry: G,
    pub cpu: C,
    pub entries: Entries<'a>,
    pub worker: &'a mut Worker,
    /// Gets this thread's node count.
    pub must_stop: Stop<'a>,
}

impl<G: Geometry, C: Cpu> Tree<'_, G, C> {
    /// The value of `board`, on which the mover must have no winning move, `depth` plies deep.
    /// A result at or beyond an end of `window` is a bound from that side.
    pub fn search(
        &mut self,
        board: Board<G::Bits>,
        depth: usize,
        window: Window,
    ) -> Result<Value, Stopped> {
        self.cpu.enable(
            #[inline(always)]
            || self.visit(board, depth, window),
        )
    }

    /// The value of the move that gives `child`, for the side that made it, when another move is
    /// expected to be better. A null window, `reduction` plies less deep, first tests whether it
    /// beats `window.alpha` at all. Only then is it re-searched.
    #[inline(always)]
    pub fn scout(
        &mut self,
        child: Board<G::Bits>,
        depth: usize,
        reduction: usize,
        window: Window,
    ) -> Result<Value, Stopped> {
        let test = -Window::null(window.alpha);
        let mut value = -self.search(child, depth - reduction, test)?;
        if value > window.alpha && reduction > 0 {
            value = -self.search(child, depth, test)?;
        }
        if window.alpha < value && value < window.beta {
            value = -self.search(child, depth, -window)?;
        }
        Ok(value)
    }

    #[inline(always)]
    fn visit(
        &mut self,
        board: Board<G::Bits>,
        depth: usize,
        window: Window,
    ) -> Result<Value, Stopped> {
        let (grid, ply) = (self.geometry.grid(), board.ply());
        self.count_node(ply)?;
        if !window.is_null() {
            self.worker.clear_line(ply);
        }
        let win_in = |plies| Score::win_with_disc(grid.rules, ply + plies);
        let moves = board.safe_moves(grid);
        if !moves.any() {
            // On a full board, this is a draw.
            return Ok(Value::proven(-win_in(2)));
        }
        let mut possible = ScoreBounds { lower: -win_in(4), upper: win_in(3) };
        if Value::proven(possible.lower) >= window.beta {
            return Ok(Value::proven(possible.lower));
        }
        if !moves.several() {
            // A forced move costs no depth, so no estimate is made in the middle of a skirmish.
            let value = -self.search(board.play(grid, moves), depth, -window)?;
            self.note_best(ply, moves, window);
            return Ok(value);
        }
        if self.is_selective()
            && let Some(upper) = static_upper_bound(grid, board)
        {
            // How soon the game is lost is left to the solver.
            if upper < Score::DRAW {
                return Ok(Value::proven(upper));
            }
            possible.upper = upper;
        }
        if Value::proven(possible.upper) <= window.alpha {
            return Ok(Value::proven(possible.upper));
        }
        if depth == 0 {
            return Ok(self.estimate(board).within(possible));
        }
        self.branch(board, moves, depth, window)
    }

    /// Searches a position that offers a choice of `moves`, through the table.
    #[inline(always)]
    fn branch(
        &mut self,
        board: Board<G::Bits>,
        moves: G::Bits,
        depth: usize,
        window: Window,
    ) -> Result<Value, Stopped> {
        let grid = self.geometry.grid();
        let address = self.entries.locate(board.key(grid));
        // Estimating first gives the bucket time to arrive.
        let estimate = self.estimate(board);
        let entry = self.entries.probe(address);
        // An open window is searched anyway, to get its whole line.
        if let Some(entry) = entry.filter(|it| window.is_null() && it.settles(depth, window)) {
            return Ok(entry.value);
        }
        if self.is_selective()
            && let Some(value) = selective::value_if_far_ahead(estimate, depth, window)
        {
            return Ok(value);
        }
        let mut candidates = self.worker.guide.candidates(self.cpu, grid, board, moves);
        if let Some(entry) = entry {
            let column = grid.column(entry.column);
            for candidate in candidates.iter_mut().filter(|it| (it.cell & column).any()) {
                candidate.priority = i32::MAX;
            }
        }
        let node = Node { board, depth, window, estimate };
        let (value, cell) = self.best_move(node, &mut candidates)?;
        if self.is_selective() {
            self.worker.corrections.learn(board, estimate, value, depth, window);
        }
        let (is_lower, is_upper) = (value > window.alpha, value < window.beta);
        let column = grid.cell(cell).column;
        self.entries.store(address, Entry { value, depth, column, is_lower, is_upper });
        Ok(value)
    }

    /// The best value among `candidates` and its move; the first move, if none beats alpha.
    #[inline(always)]
    fn best_move(
        &mut self,
        node: Node<G::Bits>,
        candidates: &mut Candidates<G::Bits>,
    ) -> Result<(Value, G::Bits), Stopped> {
        let Node { board, depth, window, estimate } = node;
        let grid = self.geometry.grid();
        let (mut best, mut best_cell) = (-Value::INFINITE, G::Bits::EMPTY);
        let mut tried = G::Bits::EMPTY;
        while let Some(candidate) = take_most_promising(candidates) {
            let (cell, rest) = (candidate.cell, Window { alpha: window.alpha.max(best), ..window });
            let (child, index) = (board.play(grid, cell), tried.count() as usize);
            let value = if index == 0 {
                -self.search(child, depth - 1, -window)?
            } else if self.is_selective() {
                let is_forcing = !child.safe_moves(grid).several();
                let late = LateMove::new(candidate, index, is_forcing);
                // A loss is only proven if every move was tried.
                if !best.is_loss() && late.is_futile(estimate, depth, rest) {
                    continue;
                }
                self.scout(child, depth - 1, late.reduction(estimate, depth, rest), rest)?
            } else {
                self.scout(child, depth - 1, 0, rest)?
            };
            best = best.max(value);
            if value > rest.alpha || index == 0 {
                best_cell = cell;
                self.note_best(board.ply(), cell, window);
            }
            if value >= window.beta {
                self.worker.guide.order.reward(board.ply(), depth, cell, tried);
                break;
            }
            tried = tried | cell;
        }
        Ok((best, best_cell))
    }

    #[inline(always)]
    fn is_selective(&self) -> bool {
        self.worker.breadth == Breadth::Selective
    }

    #[inline(always)]
    fn estimate(&mut self, board: Board<G::Bits>) -> Value {
        let estimate = self.worker.guide.estimate(self.cpu, self.geometry.grid(), board);
        let estimate = Value::estimated(estimate);
        if self.is_selective() {
            self.worker.corrections.applied(board, estimate)
        } else {
            estimate
        }
    }

    #[inline(always)]
    fn note_best(&mut self, ply: usize, cell: G::Bits, window: Window) {
        if !window.is_null() {
            self.worker.extend_line(ply, self.geometry.grid().cell(cell).column);
        }
    }

    #[inline(always)]
    fn count_node(&mut self, ply: usize) -> Result<(), Stopped> {
        self.worker.nodes += 1;
        self.worker.deepest_ply = self.worker.deepest_ply.max(ply);
        let nodes = self.worker.nodes;
        if nodes.is_multiple_of(POLL_NODES) && (self.must_stop)(nodes) {
            return Err(Stopped);
        }
        Ok(())
    }
}
