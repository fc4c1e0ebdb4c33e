//! The engine that every front end drives. It knows no text, and never prints.

mod analysis;
mod bench;
pub mod generate;
mod limits;
mod options;
mod solve;
mod strategy;

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub use analysis::{Analysis, Assessment, Grade, MoveReview, Review};
pub use bench::bench;
pub use limits::{Budget, Clock, Control, Limits, Proof, Wait};
pub use options::{Options, OptionsError};
pub use strategy::{
    Effort, Evaluation, Level, Line, Report, StrategyKind, UnknownLevel, UnknownStrategy,
    points_for, points_of, score_of_mate,
};

use crate::board::{Column, Moves, Position, Rules};
use crate::book::Book;
use crate::network::Network;
use crate::system::files::Choice;
use crate::system::{HashError, HashSize};
use strategy::{Purpose, Reporter, Tables, Task};

/// Chooses moves, under any rules, and remembers what it learns until the next game.
///
/// ```
/// use fourfold::{Column, Engine, Limits, Options, Position, Rules};
///
/// let mut engine = Engine::new(Options::default())?;
/// let position = Position::from_moves(Rules::STANDARD, "121212")?;
/// assert_eq!(engine.best_move(&position, &Limits::depth(8)), Some(Column::new(0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    options: Options,
    tables: Tables,
    /// The rules for which the tables hold entries.
    rules: Rules,
    /// The book whose scores may be among those entries.
    book: Option<Book>,
    /// The network whose estimates may be among them.
    network: Option<Network>,
    rng: ChaCha8Rng,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The move to play. Only a finished game has none.
    pub best_move: Option<Column>,
    /// The last lines that were reported, and all the work done.
    pub report: Report,
}

impl Decision {
    /// The reply that the engine expects to its move.
    pub fn expected_reply(&self) -> Option<Column> {
        let mut lines = self.report.lines.iter().map(|line| &line.moves);
        lines.find(|moves| moves.first() == self.best_move.as_ref())?.get(1).copied()
    }
}

impl Engine {
    /// An engine with empty tables. Beyond the default size, their memory is touched now, since the
    /// first moves would have no time left for searching.
    pub fn new(options: Options) -> Result<Engine, HashError> {
        let tables = Tables::new(options.hash)?;
        if options.hash > HashSize::default() {
            tables.wipe();
        }
        let rng = ChaCha8Rng::seed_from_u64(options.seed);
        Ok(Engine { options, tables, rules: Rules::STANDARD, book: None, network: None, rng })
    }

    /// The current settings.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the settings; on an error, none of them.
    ///
    /// Tables of a new size are empty, and their memory is touched now so that no move pays for it.
    pub fn set_options(&mut self, options: Options) -> Result<(), HashError> {
        if options.hash != self.options.hash {
            // The old tables are freed before the new are touched, so the two never add up.
            self.tables = Tables::new(options.hash)?;
            self.tables.wipe();
        }
        if options.seed != self.options.seed {
            self.rng = ChaCha8Rng::seed_from_u64(options.seed);
        }
        self.options = options;
        Ok(())
    }

    /// Forgets all earlier searches, so that the engine acts like a new one. Cheap at any size.
    ///
    /// Only the mistakes of a lower level under seed 0 do not start again: see [`Options::seed`].
    pub fn new_game(&mut self) {
        self.tables.forget();
        if !self.options.varies_between_games() {
            self.reseed();
        }
    }

    /// Starts the random choices from the seed again.
    pub(crate) fn reseed(&mut self) {
        self.rng = ChaCha8Rng::seed_from_u64(self.options.seed);
    }

    /// Empties the tables and touches all their memory, so that no later search pays for either.
    pub fn wipe_tables(&mut self) {
        self.tables.wipe();
    }

    /// The move to play, or `None` in a finished game. Nothing can stop this call, so `limits`
    /// must not be infinite or ponder.
    pub fn best_move(&mut self, position: &Position, limits: &Limits) -> Option<Column> {
        self.search(position, limits, &Control::new(), |_| {}).best_move
    }

    /// Searches on the calling thread, until a limit is reached or `control` ends the search.
    ///
    /// To search in the background, call this on another thread and keep a clone of `control`:
    ///
    /// ```
    /// use fourfold::{Control, Engine, Limits, Options, Position, Rules};
    ///
    /// let mut engine = Engine::new(Options::default())?;
    /// let (position, control) = (Position::new(Rules::STANDARD), Control::new());
    /// let mut limits = Limits::default();
    /// limits.infinite = true;
    ///
    /// let signals = control.clone();
    /// let thinking = std::thread::spawn(move || engine.search(&position, &limits, &signals, |_| {}));
    /// control.stop();
    /// assert!(thinking.join().unwrap().best_move.is_some());
    /// # Ok::<(), fourfold::HashError>(())
    /// ```
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: &Control,
        mut on_report: impl FnMut(&Report),
    ) -> Decision {
        let budget = Budget::start(limits, control, position, self.options.move_overhead);
        let decision = self.run(position, Purpose::Play, &budget, &mut on_report);
        budget.wait_for_release();
        decision
    }

    /// Searches at full strength, and reports a line for every move. Nothing is held back.
    pub(crate) fn survey(
        &mut self,
        position: &Position,
        purpose: Purpose,
        limits: &Limits,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        let budget = Budget::start(limits, control, position, Duration::ZERO);
        self.run(position, purpose, &budget, on_report).report
    }

    fn run(
        &mut self,
        position: &Position,
        purpose: Purpose,
        budget: &Budget<'_>,
        listener: &mut dyn FnMut(&Report),
    ) -> Decision {
        let (limits, is_playing) = (budget.limits(), purpose == Purpose::Play);
        self.adopt(position.rules(), limits);
        let (kind, level) = if is_playing && !limits.wants_proof() {
            (self.options.strategy, self.options.level)
        } else {
            (StrategyKind::Best, Level::MAX)
        };
        let candidates = candidates(position, limits);
        let (tables, mut report) = (&self.tables, Report::default());
        let best_move = (!candidates.is_empty()).then(|| {
            kind.strategy(&level).choose(Task {
                purpose,
                position: *position,
                candidates: &candidates,
                multi_pv: if is_playing { self.options.multi_pv } else { NonZeroUsize::MAX },
                threads: self.options.threads,
                budget,
                tables,
                book: self.book.as_ref(),
                network: self.network.as_ref(),
                proof: self.options.proof.as_ref(),
                rng: &mut self.rng,
                is_seeded: self.options.seed != 0,
                reporter: Reporter { budget, tables, listener, latest: &mut report },
            })
        });
        report.effort = tables.effort(report.effort.nodes, budget);
        Decision { best_move, report }
    }

    /// Chooses the book and the network for a search, and forgets what others have left.
    fn adopt(&mut self, rules: Rules, limits: &Limits) {
        let book = self.options.books.for_rules(rules).filter(|_| limits.depth.is_none());
        let network = self.options.networks.for_rules(rules);
        if (rules, book, network) != (self.rules, self.book.as_ref(), self.network.as_ref()) {
            self.tables.forget();
            (self.rules, self.book, self.network) = (rules, book.cloned(), network.cloned());
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("options", &self.options).finish_non_exhaustive()
    }
}

fn candidates(position: &Position, limits: &Limits) -> Moves {
    let legal = position.legal_moves();
    let asked: Moves =
        legal.clone().filter(|column| limits.search_moves.contains(column)).collect();
    if asked.is_empty() { legal.collect() } else { asked }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn has_memory(tables: Tables) -> [bool; 2] {
        [tables.search.request_memory(), tables.solver.request_memory()]
    }

    #[test]
    fn resized_tables_get_their_memory_at_once() {
        let mut engine = Engine::new(Options::default()).unwrap();
        let hash = HashSize::from_mib(2).unwrap();
        engine.set_options(Options { hash, ..Options::default() }).unwrap();
        assert_eq!(has_memory(engine.tables), [true; 2]);
    }

    #[test]
    fn only_large_tables_get_their_memory_before_the_first_search() {
        for (mib, is_touched) in [(1, false), (HashSize::default().mib() + 1, true)] {
            let hash = HashSize::from_mib(mib).unwrap();
            let tables = Engine::new(Options { hash, ..Options::default() }).unwrap().tables;
            assert_eq!(has_memory(tables), [is_touched; 2]);
        }
    }
}
