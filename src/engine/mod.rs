//! The engine that every front end drives. It knows no text, and never prints.

mod analysis;
mod assessment;
mod batch;
mod bench;
pub mod generate;
mod limits;
mod opening;
mod options;
mod promises;
mod report;
mod reporter;
mod root;
mod scorecard;
mod solve;
mod strategy;
mod tables;

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub use analysis::{
    Analysis, Explanation, Grade, Idea, IdeaKind, MoveReview, OpeningReview, Review,
};
pub use assessment::{Assessment, points_of};
pub use batch::BatchEngine;
pub use bench::bench;
pub use limits::{Budget, Clock, Control, Limits, Proof, Wait};
pub use options::{Options, OptionsError};
pub use report::{Effort, Evaluation, Line, Report};
pub use root::score_of_mate;
pub use scorecard::{Grading, PhaseGrade, PoorMove, Rate, Scorecard, Z_95};
pub use strategy::{Level, StrategyKind, UnknownLevel, UnknownStrategy};

use crate::board::{Column, Moves, Position, Rules, Score};
use crate::book::{Book, Books};
use crate::network::{Network, Networks};
use crate::search::{Approach, Breadth, RootMoves, Search};
use crate::solver::Solver;
use crate::system::files::Choice;
use crate::system::{HashError, HashSize};
use assessment::Findings;
use promises::Promises;
use reporter::Reporter;
use root::{Purpose, Request, Root, bare_loss, lacks_move};
use strategy::Task;
use tables::Tables;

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
#[derive(derive_more::Debug)]
#[debug("Engine {{ options: {options:?}, .. }}")]
pub struct Engine {
    options: Options,
    tables: Tables,
    /// Made for the tables and the network of the last search.
    solver: Option<Solver>,
    /// The rules for which the tables hold entries.
    rules: Rules,
    /// The book whose scores may be among those entries.
    book: Option<Book>,
    /// The network whose estimates may be among them.
    network: Option<Network>,
    promises: Promises,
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
        Ok(Engine {
            options,
            tables,
            solver: None,
            rules: Rules::STANDARD,
            book: None,
            network: None,
            promises: Promises::default(),
            rng,
        })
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
            (self.tables, self.solver) = (Tables::new(options.hash)?, None);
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
        self.promises.forget();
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
        self.promises.forget();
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
        let mut report = Report::default();
        let mut listener = |lines, effort| {
            report = Report { lines, effort };
            on_report(&report);
        };
        let Options { strategy, level, multi_pv: lines, .. } = self.options;
        let is_full_strength = strategy == StrategyKind::Best && level == Level::MAX;
        let best_move = if is_full_strength || limits.wants_proof() {
            let is_solving = limits.solve.is_some();
            let listener = |it: &_, effort| listener(Line::all_of(it, is_solving), effort);
            let findings = self.run_root(position, Purpose::Play { lines }, &budget, listener);
            findings.moves.first().map(|it| it.column)
        } else {
            let (candidates, tables) = (candidates(position, limits), &self.tables);
            let listener = &mut |lines: &Vec<Line>| listener(lines.clone(), tables.effort(&budget));
            let task = Task {
                position: *position,
                candidates: &candidates,
                multi_pv: lines,
                table: &tables.solver,
                rng: &mut self.rng,
                reporter: Reporter::new(&budget, listener),
            };
            (!candidates.is_empty()).then(|| strategy.choose(level, task))
        };
        (report.effort.nodes, report.effort.elapsed) = (budget.nodes(), budget.elapsed());
        budget.wait_for_release();
        Decision { best_move, report }
    }

    /// Runs the root loop at full strength. Nothing is held back.
    fn run_root(
        &mut self,
        position: &Position,
        purpose: Purpose,
        budget: &Budget<'_>,
        mut listener: impl FnMut(&Findings, Effort),
    ) -> Findings {
        self.adopt(position.rules(), budget.limits);
        let Engine { options, tables, solver, book, network, promises, rng, .. } = self;
        let request = Request::new(position, purpose, budget.limits);
        let mut variety = (options.seed != 0 && request.is_for_a_game()).then_some(rng);
        let mut candidates = candidates(position, budget.limits);
        let is_for_a_game = request.is_for_a_game();
        let is_news = |score: &Score| {
            book.iter().filter_map(|it| it.bounds(position)).all(|it| it.lower < *score)
        };
        let uses_promises = is_for_a_game && request.horizon.is_none();
        let promised = promises.least_score(position).filter(|it| uses_promises && is_news(it));
        // The solver looks for a promised move among all of them.
        let seeks_move = || promised.is_some() || book.iter().any(|it| lacks_move(it, position));
        let may_halve = || *position == position.mirrored() && !seeks_move();
        if let Some(rng) = variety.as_mut().filter(|_| may_halve()) {
            keep_one_side(position.rules(), &mut candidates, rng.random());
        }
        let Some(moves) = RootMoves::new(position, |it| candidates.contains(&it)) else {
            return Findings::default();
        };
        let for_a_game = book.as_ref().filter(|_| is_for_a_game);
        let known_loss = for_a_game.and_then(|book| bare_loss(book, position));
        let solver = solver.get_or_insert_with(|| {
            Solver::with_table(Arc::clone(&tables.solver))
                .with_networks(network.clone().map_or(Networks::None, Networks::Custom))
        });
        let book = book.clone().filter(|_| known_loss.is_none());
        solver.books = book.map_or(Books::None, Books::Custom);
        solver.set_threads(options.threads);
        // A depth promises that no line within it is overlooked.
        let breadth = if request.horizon.is_some() { Breadth::Full } else { Breadth::Selective };
        let approach = Approach { breadth, network: network.as_ref(), threads: options.threads };
        let listener = &mut |findings: &Findings| listener(findings, tables.effort(budget));
        let mut root = Root::new(request, moves, solver, Reporter::new(budget, listener));
        root.search = Some(Search::new(position, &tables.search, approach));
        (root.variety, root.known_loss) = (variety, known_loss);
        if let Some(score) = promised {
            root.promise(score);
        }
        let findings = root.run();
        if let Some(chosen) = findings.moves.first().filter(|_| is_for_a_game) {
            promises.record(position, chosen);
        }
        findings
    }

    /// Chooses the book and the network for a search, and forgets what others have left.
    fn adopt(&mut self, rules: Rules, limits: &Limits) {
        let Options { books, networks, proof, .. } = &self.options;
        let books = if limits.depth.is_none() { books } else { &Books::None };
        let proof = proof.as_ref().filter(|it| it.rules() == rules);
        let book = proof.map(|it| it.book(books)).or_else(|| books.for_rules(rules).cloned());
        let network = networks.for_rules(rules);
        if (rules, &book, network) != (self.rules, &self.book, self.network.as_ref()) {
            self.tables.forget();
            self.promises.forget();
            (self.rules, self.book, self.network) = (rules, book, network.cloned());
            self.solver = None;
        }
    }
}

fn candidates(position: &Position, limits: &Limits) -> Moves {
    let legal = position.legal_moves();
    let asked: Moves =
        legal.clone().filter(|column| limits.search_moves.contains(column)).collect();
    if asked.is_empty() { legal.collect() } else { asked }
}

/// Drops the moves on one side of a symmetrical position, whose mirror images are exactly as good.
fn keep_one_side(rules: Rules, candidates: &mut Moves, keeps_left: bool) {
    let all = candidates.clone();
    candidates.retain(|&mut column| {
        let image = rules.mirror(column);
        image == column || (column < image) == keeps_left || !all.contains(&image)
    });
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
