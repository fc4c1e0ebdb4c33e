//! The heuristic search: iterative-deepening alpha-beta, which estimates what it cannot prove.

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
use std::sync::atomic::{AtomicU64, Ordering};

pub use root::{RootMove, RootMoves, finished_line};
pub use table::Table;
pub use tree::Stopped;
pub use value::{Value, Window};

use crate::board::Position;
use crate::network::Network;
use crate::system::Stop;
use entry::Entries;
use iteration::Iteration;
use worker::Worker;

/// Until a search has taken this many nodes, an iteration is over before a thread has started.
const NODES_BEFORE_HELPERS: u64 = 10_000;

/// Which lines a search follows to its depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breadth {
    /// All of them, so the search also proves that there is no quicker win within its depth.
    Full,
    /// The likely ones, which plays far better in the same time. Wins and losses that it finds are
    /// still proofs, but finding none proves nothing.
    Selective,
}

/// How to search.
#[derive(Clone, Copy)]
pub struct Approach<'a> {
    /// Which lines to follow.
    pub breadth: Breadth,
    /// The network for the position's rules, or else the hand-made evaluation is used.
    pub network: Option<&'a Network>,
    /// The most threads to use.
    pub threads: NonZeroUsize,
}

/// A search of one position, which goes a ply deeper on each request.
pub struct Search<'a> {
    position: Position,
    /// The depth of the last whole iteration.
    pub depth: usize,
    pub table: &'a Table,
    approach: Approach<'a>,
    /// The main thread's, and then its helpers'. The first iteration makes them.
    workers: Vec<Worker>,
    helper_nodes: AtomicU64,
}

impl<'a> Search<'a> {
    /// `table` may only hold what searches under the same rules and with the same network have left.
    pub fn new(position: &Position, table: &'a Table, approach: Approach<'a>) -> Search<'a> {
        let (workers, helper_nodes) = Default::default();
        Search { position: *position, depth: 0, table, approach, workers, helper_nodes }
    }

    /// The plies of the longest variation searched.
    pub fn selective_depth(&self) -> usize {
        let deepest_ply = self.workers.first().map_or(0, |main| main.deepest_ply);
        deepest_ply.saturating_sub(self.position.ply()).max(self.depth)
    }

    /// The positions visited by all threads.
    pub fn nodes(&self) -> u64 {
        self.workers.first().map_or(0, |main| main.nodes)
            + self.helper_nodes.load(Ordering::Relaxed)
    }

    /// Whether the depth has reached the end of the game. Further iterations repeat it.
    pub fn is_exhausted(&self) -> bool {
        self.depth >= self.position.empty_cells()
    }

    /// Searches one ply deeper, to find the best `lines` of the position's `moves` and their values.
    ///
    /// The first iteration always finishes. If `stop` ends a later one, this is false, and what was
    /// finished is kept.
    pub fn deepen(&mut self, moves: &mut RootMoves, lines: usize, stop: Stop<'_>) -> bool {
        let Search { position, approach, .. } = *self;
        if self.workers.is_empty() {
            self.workers
                .resize_with(approach.threads.get(), || Worker::new(position.rules(), approach));
            moves.guess();
        }
        let (worker, helpers) = self.workers.split_first_mut().expect("there is a thread");
        let depth = position.empty_cells().min(self.depth + 1);
        let wants_help = worker.nodes >= NODES_BEFORE_HELPERS && !helpers.is_empty();
        let iteration = Iteration {
            moves,
            depth,
            lines,
            entries: Entries::new(self.table, position.ply(), approach.breadth),
            worker,
            must_stop: &mut |nodes| {
                depth > 1 && stop(nodes + self.helper_nodes.load(Ordering::Relaxed))
            },
        };
        let result = if wants_help {
            helpers::search_with_helpers(iteration, helpers, &self.helper_nodes)
        } else {
            iteration.search()
        };
        moves.rank();
        if result.is_ok() {
            self.depth = depth;
        }
        result.is_ok()
    }
}
