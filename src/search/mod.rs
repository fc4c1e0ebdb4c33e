//! The heuristic search: iterative-deepening alpha-beta, which estimates what it cannot prove.

mod approach;
mod correction;
mod entry;
mod guide;
mod helpers;
mod iteration;
mod order;
mod root;
mod selective;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod value;
mod worker;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

pub use approach::{Approach, Breadth};
pub use root::RootMove;
pub use table::Table;
pub use tree::Stopped;
pub use value::{Value, Window};

use crate::board::{Column, Position, ScoreBounds};
use entry::Entries;
use iteration::Iteration;
use worker::Worker;

/// Until a search has taken this many nodes, an iteration is over before a thread has started.
const NODES_BEFORE_HELPERS: u64 = 10_000;

/// A search of one position, which goes a ply deeper on each request.
pub struct Search<'a> {
    position: Position,
    moves: Vec<RootMove>,
    depth: usize,
    entries: Entries<'a>,
    worker: Worker,
    helpers: Vec<Worker>,
    helper_nodes: AtomicU64,
}

impl<'a> Search<'a> {
    /// A search among `candidates`, of which at least one must be legal. `table` may only hold
    /// what searches under the same rules and with the same network have left.
    pub fn new(
        position: Position,
        candidates: &[Column],
        table: &'a Table,
        approach: Approach<'_>,
    ) -> Search<'a> {
        let children = position.children().filter(|(column, _)| candidates.contains(column));
        let mut moves: Vec<_> =
            children.map(|(column, child)| RootMove::new(column, child)).collect();
        root::rank(&mut moves);
        let worker = || Worker::new(position.rules(), approach);
        Search {
            position,
            moves,
            depth: 0,
            entries: Entries::new(table, position.ply(), approach.breadth),
            worker: worker(),
            helpers: (1..approach.threads.get()).map(|_| worker()).collect(),
            helper_nodes: AtomicU64::new(0),
        }
    }

    /// The candidates, best first.
    pub fn moves(&self) -> &[RootMove] {
        &self.moves
    }

    /// The depth of the last whole iteration.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The plies of the longest variation searched.
    pub fn selective_depth(&self) -> usize {
        self.worker.deepest_ply.saturating_sub(self.position.ply()).max(self.depth)
    }

    /// The positions visited by all threads.
    pub fn nodes(&self) -> u64 {
        self.worker.nodes + self.helper_nodes.load(Ordering::Relaxed)
    }

    /// Whether the depth has reached the end of the game. Further iterations repeat it.
    pub fn is_exhausted(&self) -> bool {
        self.depth >= self.position.empty_cells()
    }

    /// Searches one ply deeper, to find the best `lines` moves and their values.
    ///
    /// `must_stop` gets the node count every few hundred nodes, except in the first iteration, which
    /// always finishes. If it ends the iteration, this breaks, and what was finished is kept.
    pub fn deepen(
        &mut self,
        lines: NonZeroUsize,
        must_stop: &mut dyn FnMut(u64) -> bool,
    ) -> ControlFlow<()> {
        let depth = self.position.empty_cells().min(self.depth + 1);
        let wants_help = self.worker.nodes >= NODES_BEFORE_HELPERS && !self.helpers.is_empty();
        let iteration = Iteration {
            position: self.position,
            moves: &mut self.moves,
            depth,
            lines: lines.get(),
            entries: self.entries,
            worker: &mut self.worker,
            must_stop: &mut |nodes| {
                depth > 1 && must_stop(nodes + self.helper_nodes.load(Ordering::Relaxed))
            },
        };
        let result = if wants_help {
            helpers::search_with_helpers(iteration, &mut self.helpers, &self.helper_nodes)
        } else {
            iteration.search()
        };
        root::rank(&mut self.moves);
        if result.is_err() {
            return ControlFlow::Break(());
        }
        self.depth = depth;
        ControlFlow::Continue(())
    }

    /// Takes in a proof about the score of playing `column`. Later iterations skip what it rules out.
    pub fn learn(&mut self, column: Column, bounds: ScoreBounds) {
        if let Some(index) = self.moves.iter().position(|it| it.column == column) {
            let root_move = &mut self.moves[index];
            let known = root_move.bounds;
            root_move.bounds = known.intersect(bounds);
            // The variation was a guess, and must not pass for the play behind a proven result.
            if root_move.bounds != known && root_move.bounds.verdict().is_some() {
                root_move.pv.clear();
            }
            root::share_with_image(&self.position, &mut self.moves, index);
        }
        root::rank(&mut self.moves);
    }

    /// Replaces the variation of the move at `rank`. It may stop where a side has no safe move.
    pub fn set_pv(&mut self, rank: usize, pv: Vec<Column>) {
        self.moves[rank].pv = pv;
        self.moves[rank].finish_pv();
    }

    /// Puts `column` first, until the moves are next ranked.
    pub fn prefer(&mut self, column: Column) {
        self.moves.sort_by_key(|root_move| root_move.column != column);
    }
}
