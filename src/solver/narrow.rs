//! Closes in on a score by a series of null-window searches, on one thread or several.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use super::Solver;
use super::child::{Answer, Node};
use super::expand::{Expander, without_winning_move};
use super::goal::{Goal, Progress};
use super::guide::Guide;
use super::lookup;
use super::question::Question;
use super::search::{POLL_NODES, Search};
use super::team::{Marks, Teammate};
use super::tiers::{NearTable, Tiers};
use crate::board::{Bits, Board, Geometry, Grid, Position, ScoreBounds};
use crate::book::Book;
use crate::cpu::{Cpu, Job, Lanes};

/// The nodes that a question gets on one thread, before others are started for it.
const SOLO_NODES: u64 = 2048;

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
        let root = Root::<G, L> {
            solver: self.solver,
            book: self.solver.books.for_rules(grid.rules),
            geometry,
            cpu,
            node: Node { board, moves: board.safe_moves(grid) },
        };
        let mut progress = at_a_glance(self.position, grid, board);
        let goal = match root.book.and_then(|book| book.score(self.position)) {
            Some(score) => lookup::at_root(self.goal, &mut progress, score),
            None => self.goal,
        };
        while let Some(target) = goal.next_target(progress, board.empty(grid).count() as usize) {
            let question = Question::new(self.position, target);
            let known = progress;
            let poll = &mut |nodes| (self.watcher)(Progress { nodes, ..known });
            let Some(answer) = root.ask(question, &mut progress.nodes, poll) else { break };
            // Only a wrong book can give a score outside the bounds, and that must not cross them.
            let score = answer.score.clamp(progress.bounds.lower, progress.bounds.upper);
            progress.bounds = question.narrowed(progress.bounds, score);
            if answer.cell.any() {
                progress.witness = Some(grid.cell(answer.cell).column);
            }
            if (self.watcher)(progress).is_break() {
                break;
            }
        }
        progress
    }
}

/// What the next two discs prove. Unless that is the score, `board` makes a valid [`Node`].
fn at_a_glance<B: Bits>(position: &Position, grid: Grid<B>, board: Board<B>) -> Progress {
    let by_the_rules = ScoreBounds::before_search(position);
    let (winning_moves, safe_moves) = (board.winning_moves(grid), board.safe_moves(grid));
    let (bounds, moves) = if position.outcome().is_some() {
        (by_the_rules, B::EMPTY)
    } else if winning_moves.any() {
        (ScoreBounds::exactly(by_the_rules.upper), winning_moves)
    } else {
        // Even when all is lost, block a threat.
        let blocks = board.playable(grid) & board.opponent_threats;
        let moves = safe_moves.if_any(safe_moves, blocks.if_any(blocks, board.playable(grid)));
        (without_winning_move(grid, board.ply(), safe_moves), moves)
    };
    Progress { bounds, nodes: 0, witness: moves.any().then(|| grid.cell(moves).column) }
}

type Poll<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

/// The position that all threads start from.
struct Root<'a, G: Geometry, L: Lanes> {
    solver: &'a Solver,
    book: Option<&'a Book>,
    geometry: G,
    cpu: L::Cpu,
    node: Node<G::Bits>,
}

impl<G: Geometry, L: Lanes> Root<'_, G, L> {
    /// Answers `question` unless `poll` breaks, and adds the work to `nodes`.
    fn ask(&self, question: Question, nodes: &mut u64, poll: Poll) -> Option<Answer<G::Bits>> {
        let near = &self.solver.near;
        if self.solver.helpers.is_empty() {
            return self.search(question, near, None, nodes, poll);
        }
        let solo_end = *nodes + SOLO_NODES;
        let mut is_stopped = false;
        let answer = self.search(question, near, None, nodes, &mut |nodes| {
            is_stopped = poll(nodes).is_break();
            if is_stopped || nodes >= solo_end {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        if answer.is_some() || is_stopped { answer } else { self.ask_team(question, nodes, poll) }
    }

    /// Starts every thread on `question`. The first to end, for either reason, ends them all.
    fn ask_team(&self, question: Question, nodes: &mut u64, poll: Poll) -> Option<Answer<G::Bits>> {
        let marks = Marks::new();
        let ending = OnceLock::new();
        let team_nodes = AtomicU64::new(*nodes);
        let work = |near: &NearTable, poll: Poll| {
            let mut own_nodes = 0;
            let answer = self.search(question, near, Some(&marks), &mut own_nodes, &mut |_| {
                let total = team_nodes.fetch_add(POLL_NODES, Ordering::Relaxed) + POLL_NODES;
                if ending.get().is_some() { ControlFlow::Break(()) } else { poll(total) }
            });
            team_nodes.fetch_add(own_nodes % POLL_NODES, Ordering::Relaxed);
            ending.get_or_init(|| answer);
        };
        thread::scope(|scope| {
            for near in &self.solver.helpers {
                // Starting many threads takes long enough to miss a deadline.
                if ending.get().is_some() || poll(team_nodes.load(Ordering::Relaxed)).is_break() {
                    ending.get_or_init(|| None);
                    return;
                }
                // If the system refuses a thread, the others do its share.
                let _ = thread::Builder::new()
                    .spawn_scoped(scope, || work(near, &mut |_| ControlFlow::Continue(())));
            }
            work(&self.solver.near, poll);
        });
        *nodes = team_nodes.into_inner();
        ending.into_inner().flatten()
    }

    fn search(
        &self,
        question: Question,
        near: &NearTable,
        marks: Option<&Marks>,
        nodes: &mut u64,
        poll: Poll,
    ) -> Option<Answer<G::Bits>> {
        let expander = Expander::<G, L> {
            geometry: self.geometry,
            cpu: self.cpu,
            order: &self.solver.order,
            tiers: Tiers::new(&self.solver.table, near),
        };
        let mut search = Search {
            expander,
            book: self.book,
            guide: Guide::new(self.solver.networks.for_rules(self.geometry.grid().rules)),
            teammate: marks.map(Teammate::new),
            poll,
            nodes: *nodes,
        };
        let answer = search.answer(&self.node, question).ok();
        *nodes = search.nodes;
        answer
    }
}
