//! The principal variation search below the root, on one thread.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::entry::{Entries, Entry};
use super::order::MoveOrder;
use super::value::{Value, Window};
use crate::board::{Bits, Board, Column, Geometry, Rules, Score, ScoreBounds, Word};
use crate::cpu::Cpu;
use crate::eval::evaluate;

/// The nodes between calls of the watcher.
const POLL_NODES: u64 = 256;

/// The watcher ended the search. Nothing that was unfinished has been stored.
pub struct Stopped;

/// What one thread keeps from iteration to iteration.
#[derive(Clone)]
pub struct Memory {
    pub nodes: u64,
    /// The most discs that a searched position has had.
    pub deepest_ply: usize,
    order: MoveOrder,
    /// For each number of discs, the best play from the open-window node there, last move first.
    lines: Vec<Vec<Column>>,
}

impl Memory {
    pub fn new(rules: Rules) -> Memory {
        let lines = vec![Vec::new(); rules.cells() + 1];
        Memory { nodes: 0, deepest_ply: 0, order: MoveOrder::new(rules), lines }
    }

    /// The best play from the last position with `ply` discs that had a value inside its window.
    pub fn line(&self, ply: usize) -> impl Iterator<Item = Column> {
        self.lines[ply].iter().rev().copied()
    }

    fn extend_line(&mut self, ply: usize, column: Column) {
        let (here, below) = self.lines.split_at_mut(ply + 1);
        here[ply].clone_from(&below[0]);
        here[ply].push(column);
    }
}

/// A move, with the board that it leads to.
#[derive(Clone, Copy)]
struct Child<B> {
    cell: B,
    board: Board<B>,
    priority: i32,
}

type Children<B> = ArrayVec<Child<B>, { Rules::MAX_SIDE }>;

/// One thread's search.
pub struct Tree<'a, G, C> {
    pub geometry: G,
    pub cpu: C,
    pub entries: Entries<'a>,
    pub memory: &'a mut Memory,
    /// Gets this thread's node count.
    pub watcher: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
}

impl<G: Geometry, C: Cpu> Tree<'_, G, C> {
    /// The value of the move that gives `child`, for the side that made it. Unless the move is
    /// expected to be best, a null window first tests whether it beats `window.alpha` at all.
    #[inline(always)]
    pub fn search_move(
        &mut self,
        child: Board<G::Bits>,
        depth: usize,
        window: Window,
        is_expected_best: bool,
    ) -> Result<Value, Stopped> {
        if !is_expected_best && !window.is_null() {
            let value = -self.search(child, depth, -Window::null(window.alpha))?;
            if value <= window.alpha || value >= window.beta {
                return Ok(value);
            }
        }
        Ok(-self.search(child, depth, -window)?)
    }

    /// The value of `board`, on which the mover must have no winning move, `depth` plies deep.
    /// A result at or beyond an end of `window` is a bound from that side.
    fn search(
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
            self.memory.lines[ply].clear();
        }
        let win_in = |plies| Score::win_with_disc(grid.rules, ply + plies);
        let moves = board.safe_moves(grid);
        if !moves.any() {
            // On a full board, this is a draw.
            return Ok(Value::proven(-win_in(2)));
        }
        let possible = ScoreBounds { lower: -win_in(4), upper: win_in(3) };
        if Value::proven(possible.upper) <= window.alpha {
            return Ok(Value::proven(possible.upper));
        }
        if Value::proven(possible.lower) >= window.beta {
            return Ok(Value::proven(possible.lower));
        }
        if !moves.without_lowest().any() {
            // A forced move costs no depth, so no estimate is made in the middle of a skirmish.
            let value = -self.search(board.play(grid, moves), depth, -window)?;
            self.note_best(ply, moves, window);
            return Ok(value);
        }
        if depth == 0 {
            return Ok(Value::estimated(evaluate(grid, board)).within(possible));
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
        // Making the children first gives the bucket time to arrive.
        let mut children = self.children(board, moves);
        if let Some(entry) = self.entries.probe(address) {
            // An open window is searched anyway, to get its whole line.
            if window.is_null() && entry.settles(depth, window) {
                return Ok(entry.value);
            }
            for child in &mut children {
                if grid.cell(child.cell).column == entry.column {
                    child.priority = i32::MAX;
                }
            }
        }
        let (value, cell) = self.best_child(board.ply(), &mut children, depth, window)?;
        let (is_lower, is_upper) = (value > window.alpha, value < window.beta);
        let column = grid.cell(cell).column;
        self.entries.store(address, Entry { value, depth, column, is_lower, is_upper });
        Ok(value)
    }

    #[inline(always)]
    fn children(&self, board: Board<G::Bits>, moves: G::Bits) -> Children<G::Bits> {
        let mut children = Children::new();
        for cell in moves.singles() {
            let child = board.play(self.geometry.grid(), cell);
            let priority = self.memory.order.priority(board.ply(), cell, child);
            children.push(Child { cell, board: child, priority });
        }
        children
    }

    /// The best value among `children` and its move; the first move, if none beats `window.alpha`.
    #[inline(always)]
    fn best_child(
        &mut self,
        ply: usize,
        children: &mut Children<G::Bits>,
        depth: usize,
        window: Window,
    ) -> Result<(Value, G::Bits), Stopped> {
        let (mut best, mut best_cell) = (-Value::INFINITE, G::Bits::EMPTY);
        let mut tried = G::Bits::EMPTY;
        while let Some(Child { cell, board, .. }) = take_most_promising(children) {
            let rest = Window { alpha: window.alpha.max(best), ..window };
            let value = self.search_move(board, depth - 1, rest, !tried.any())?;
            best = best.max(value);
            if value > rest.alpha || !tried.any() {
                best_cell = cell;
                self.note_best(ply, cell, window);
            }
            if value >= window.beta {
                self.memory.order.reward(ply, depth, cell, tried);
                break;
            }
            tried = tried | cell;
        }
        Ok((best, best_cell))
    }

    #[inline(always)]
    fn note_best(&mut self, ply: usize, cell: G::Bits, window: Window) {
        if !window.is_null() {
            self.memory.extend_line(ply, self.geometry.grid().cell(cell).column);
        }
    }

    #[inline(always)]
    fn count_node(&mut self, ply: usize) -> Result<(), Stopped> {
        self.memory.nodes += 1;
        self.memory.deepest_ply = self.memory.deepest_ply.max(ply);
        let nodes = self.memory.nodes;
        if nodes.is_multiple_of(POLL_NODES) && (self.watcher)(nodes).is_break() {
            return Err(Stopped);
        }
        Ok(())
    }
}

/// Most nodes end after a move or two, so picking one at a time beats sorting.
#[inline(always)]
fn take_most_promising<B: Bits>(children: &mut Children<B>) -> Option<Child<B>> {
    let index = (0..children.len()).max_by_key(|&index| children[index].priority)?;
    Some(children.swap_remove(index))
}
