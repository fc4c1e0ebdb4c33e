//! The exact solver.

mod batch;
mod child;
mod goal;
mod kernel;
mod lookup;
mod narrow;
mod node;
mod order;
#[cfg(test)]
pub mod planted;
mod question;
mod reason;
pub mod record;
mod rules;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod threads;

use std::num::NonZeroUsize;
use std::sync::{Arc, Weak};

pub use goal::{Goal, Progress};
pub use kernel::Hint;
pub use node::NodeType;
pub use order::{tuned::TUNED, weights::Weights};
pub use rules::follow_up::{FollowUp, static_upper_bound};
pub use search::advice::Advice;
pub use table::ProofTable;

use crate::board::{Position, Score, Verdict};
use crate::book::{Book, Books};
use crate::network::Networks;
use crate::system::files::Choice;
use crate::system::{HashError, HashSize};
use kernel::Kernel;
use order::moves::MoveOrder;
use record::Recorder;
use table::Lane;

/// With fewer empty cells, the whole game is as quick to search as its [parts](rules::split).
const FEWEST_CELLS_TO_SPLIT: usize = 26;

/// Finds the exact score of positions, on any board.
///
/// A solver keeps what it has proven, so related positions get quicker to solve.
///
/// ```
/// use fourfold::{HashSize, Position, Rules, Score, Solver};
///
/// let mut solver = Solver::new(HashSize::default())?;
/// let position = Position::from_moves(Rules::STANDARD, "44455554221")?;
/// assert_eq!(solver.solve(&position), Score::new(-15));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(derive_more::Debug)]
#[debug("Solver {{ nodes: {nodes}, .. }}")]
pub struct Solver {
    pub(crate) table: Arc<ProofTable>,
    threads: NonZeroUsize,
    /// Its part of the table, if other solvers are at work there.
    lane: Option<Lane>,
    /// In a batch, this lives for as long as the results are wanted.
    reader: Option<Weak<()>>,
    weights: Weights,
    fewest_cells_to_split: usize,
    /// Whether the table grows with the work of all solves, and not only with that of the last few.
    keeps_old_work: bool,
    /// Made for the rules of the last search.
    prepared: Option<(Box<dyn Kernel>, MoveOrder)>,
    pub(crate) books: Books,
    pub(crate) networks: Networks,
    recorder: Option<Box<Recorder>>,
    nodes: u64,
}

impl Solver {
    /// A solver with a table of this size, one thread, no book and the embedded network.
    pub fn new(hash: HashSize) -> Result<Solver, HashError> {
        Ok(Solver::with_table(Arc::new(ProofTable::new(hash, 8)?)))
    }

    /// A solver on a table that only solvers write to.
    pub(crate) fn with_table(table: Arc<ProofTable>) -> Solver {
        Solver {
            table,
            threads: NonZeroUsize::MIN,
            lane: None,
            reader: None,
            weights: TUNED,
            fewest_cells_to_split: FEWEST_CELLS_TO_SPLIT,
            keeps_old_work: false,
            prepared: None,
            books: Books::None,
            networks: Networks::Embedded,
            recorder: None,
            nodes: 0,
        }
    }

    /// The same solver, which from now on takes from `books` all that they know.
    #[must_use]
    pub fn with_books(self, books: Books) -> Solver {
        Solver { books, ..self }
    }

    /// The same solver, which from now on lets `networks` guide its move order. They change its
    /// speed, and no score.
    #[must_use]
    pub fn with_networks(self, networks: Networks) -> Solver {
        Solver { networks, ..self }
    }

    /// The same solver, for a long series of solves that are likely to use each other's proofs.
    pub(crate) fn keeping_old_work(self, keeps_old_work: bool) -> Solver {
        Solver { keeps_old_work, ..self }
    }

    /// Another solver with the same table and settings, to work on other positions at the same time.
    /// It has one thread. Neither may [forget](Solver::forget) while the other is at work.
    #[must_use]
    pub fn share(&self) -> Solver {
        let (books, networks) = (self.books.clone(), self.networks.clone());
        let solver = Solver::with_table(Arc::clone(&self.table));
        Solver { books, networks, keeps_old_work: self.keeps_old_work, ..solver }
    }

    /// Solvers like [`Solver::share`]'s for `threads`, which keep out of each other's cache lines.
    pub(crate) fn share_among(&self, threads: NonZeroUsize) -> impl Iterator<Item = Solver> {
        let lanes = (0..threads.get()).map(move |index| Lane::new(index, threads.get()));
        lanes.map(|lane| Solver { lane: Some(lane), ..self.share() })
    }

    /// Sets the number of threads that work on each position. Scores never depend on it.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.threads = threads;
    }

    /// Forgets all that has been proven. This is quick at any table size.
    pub fn forget(&mut self) {
        self.table.forget();
    }

    /// The number of positions searched since the solver was made.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The score of `position` under perfect play.
    pub fn solve(&mut self, position: &Position) -> Score {
        self.least_score(position, Goal::Exact)
    }

    /// Whether `position` is won, drawn or lost, which is often much quicker to find than its score.
    pub fn solve_weak(&mut self, position: &Position) -> Verdict {
        self.least_score(position, Goal::Verdict).verdict()
    }

    /// Whether the score of `position` is at least `target`, which takes one search to find.
    pub(crate) fn reaches(&mut self, position: &Position, target: Score) -> bool {
        self.least_score(position, Goal::AtLeast(target)) >= target
    }

    /// The book for the rules of `position`, if there is one.
    pub(crate) fn book_for(&self, position: &Position) -> Option<&Book> {
        self.books.for_rules(position.rules())
    }

    /// The lower bound on the score of `position`, once `goal` is settled.
    fn least_score(&mut self, position: &Position, goal: Goal) -> Score {
        let mut progress = self.look_up_bounds(position);
        while self.ask_next(position, goal, &mut progress, &mut |_| false) {}
        progress.bounds.lower
    }

    /// Replaces the weights, for tuning them.
    #[doc(hidden)]
    pub fn set_weights(&mut self, weights: Weights) {
        (self.weights, self.prepared) = (weights, None);
    }
}
