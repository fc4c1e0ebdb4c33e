//! Hides the word types and the CPU from all code that is not hot.

use super::child::Answer;
use super::node::{Game, NodeType, Side};
use super::order::guide::Guide;
use super::order::moves::MoveOrder;
use super::order::planner::Planner;
use super::order::weights::Weights;
use super::question::Question;
use super::record::Recorder;
use super::search::advice::{Adviser, Consultation};
use super::search::team::{Marks, Teammate};
use super::search::transpositions::Transpositions;
use super::search::{Search, Visit};
use super::table::{Lane, ProofTable};
use crate::board::{Bits, Column, Geometry, Moves, Position, Rules, Score, line_set_words};
use crate::book::Book;
use crate::network::Network;
use crate::network::planner::Forecast;
use crate::system::Stop;
use crate::system::cpu::{Cpu, Job};

/// A question, and all that helps to answer it.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    /// The side to move has a safe move, and no winning one.
    pub position: &'a Position,
    pub question: Question,
    pub hint: Hint,
    pub order: &'a MoveOrder,
    pub weights: &'a Weights,
    pub fewest_cells_to_split: usize,
    pub table: &'a ProofTable,
    pub lane: Lane,
    pub book: Option<&'a Book>,
    /// It has a planner.
    pub network: Option<&'a Network>,
    pub recorder: Option<&'a Recorder>,
    /// Present when other threads work on the same question.
    pub marks: Option<&'a Marks>,
}

/// What the caller knows about a question. It changes the work, and never the answer.
#[derive(Clone, Copy)]
pub struct Hint {
    pub expected: NodeType,
    /// The nodes that have gone into the question before. The table keeps dear proofs longest.
    pub spent: u64,
}

impl Hint {
    pub const UNKNOWN: Hint = Hint::of(NodeType::Cut);

    pub const fn of(expected: NodeType) -> Hint {
        Hint { expected, spent: 0 }
    }
}

/// What a search has proven about the side to move.
#[derive(Clone, Copy)]
pub enum Bound {
    /// It scores this or more, by this move.
    AtLeast(Score, Column),
    AtMost(Score),
}

/// The search, compiled for one kind of board and CPU.
pub trait Kernel: Send + Sync {
    fn rules(&self) -> Rules;

    /// Does `task` unless `stop` ends it, and adds the work to `nodes`.
    fn search(&self, task: Task, nodes: &mut u64, stop: Stop) -> Option<Bound>;

    /// Whether the table has the answer to `task`.
    fn is_known(&self, task: Task) -> bool;

    /// The moves that a search for `task` would try, first to last.
    fn move_order(&self, task: Task) -> Moves;

    /// What the planner of `task` expects of it, if it has an opinion.
    fn forecast(&self, task: Task) -> Option<Forecast>;

    /// An adviser on how `prover` gets its way in `task`. It may wipe the `spare` table.
    fn adviser<'a>(
        &'a self,
        task: Task<'a>,
        spare: &'a ProofTable,
        prover: Side,
        stop: Stop<'a>,
    ) -> Box<dyn Adviser + 'a>;
}

/// Makes the kernel with the narrowest sets of lines that will do.
pub struct MakeKernel;

impl Job for MakeKernel {
    type Output = Box<dyn Kernel>;

    fn run<G: Geometry, C: Cpu>(self, geometry: G, cpu: C) -> Box<dyn Kernel> {
        if const { size_of::<G::Bits>() == size_of::<u64>() } {
            narrowest::<G, C, 1, 2>(geometry, cpu)
        } else {
            narrowest::<G, C, 2, 4>(geometry, cpu)
        }
    }
}

/// A kernel whose sets of lines have `FEW` words if that is enough, as on every fixed geometry.
fn narrowest<G: Geometry, C: Cpu, const FEW: usize, const MANY: usize>(
    geometry: G,
    cpu: C,
) -> Box<dyn Kernel> {
    if const { !G::IS_FIXED } && line_set_words(geometry.grid().rules) > FEW {
        Box::new((Game::<G, MANY>::new(geometry), cpu))
    } else {
        Box::new((Game::<G, FEW>::new(geometry), cpu))
    }
}

impl<G: Geometry, C: Cpu, const N: usize> Kernel for (Game<G, N>, C) {
    fn rules(&self) -> Rules {
        self.0.grid().rules
    }

    fn search(&self, task: Task, nodes: &mut u64, stop: Stop) -> Option<Bound> {
        let (grid, root) = (self.0.grid(), self.0.node(task.position));
        let mut search = start(self, task, *nodes, stop);
        let moves = root.board.safe_moves(grid);
        // A refutation needs no move. The table has only positions that offer a choice.
        let holds = task.question.for_side(Side::Opponent).target;
        if moves.several()
            && let Some(proof) = search.transpositions.find(&root, Side::Opponent, holds)
        {
            return Some(Bound::AtMost(-proof.claim));
        }
        let (expected, mut answer) = (task.hint.expected, Answer::OPEN);
        let outcome = search.search(Visit::new(&root, task.question, expected), moves, &mut answer);
        let answer = outcome.is_ok().then_some(answer);
        if let Some(answer) = answer.filter(|_| task.hint.spent > 0) {
            search.transpositions.store(&root, answer.prover(), answer.proof, task.hint.spent);
        }
        search.transpositions.tend();
        *nodes = search.nodes;
        answer.map(|answer| match answer.prover() {
            Side::Mover => Bound::AtLeast(answer.proof.claim, grid.cell(answer.cell).column),
            Side::Opponent => Bound::AtMost(-answer.proof.claim),
        })
    }

    fn is_known(&self, task: Task) -> bool {
        let transpositions = Transpositions::new(&self.0, task.table, task.lane);
        transpositions.settles(&self.0.node(task.position), task.question)
    }

    fn move_order(&self, task: Task) -> Moves {
        let (root, stop) = (self.0.node(task.position), &mut |_| false);
        let mut search = start(self, task, 0, stop);
        let cells = search.move_order(&root, task.question, task.hint.expected);
        cells.into_iter().map(|cell| self.0.grid().cell(cell).column).collect()
    }

    fn forecast(&self, task: Task) -> Option<Forecast> {
        let root = self.0.node(task.position);
        Planner::new(&self.0, task.network).assess(self.1, &root, task.question)
    }

    fn adviser<'a>(
        &'a self,
        task: Task<'a>,
        spare: &'a ProofTable,
        prover: Side,
        stop: Stop<'a>,
    ) -> Box<dyn Adviser + 'a> {
        let (search, root) = (start(self, task, 0, stop), self.0.node(task.position));
        Box::new(Consultation::new(search, spare, root, task.question, prover))
    }
}

fn start<'a, G: Geometry, C: Cpu, const N: usize>(
    (game, cpu): &'a (Game<G, N>, C),
    task: Task<'a>,
    nodes: u64,
    stop: Stop<'a>,
) -> Search<'a, G, C, N> {
    Search {
        game,
        cpu: *cpu,
        order: task.order,
        weights: task.weights,
        fewest_cells_to_split: task.fewest_cells_to_split,
        transpositions: Transpositions::new(game, task.table, task.lane),
        book: task.book,
        planner: Planner::new(game, task.network),
        recorder: task.recorder,
        guide: Guide::new(game.grid().rules, task.network),
        teammate: task.marks.map(Teammate::new),
        stop,
        nodes,
        turn_end: u64::MAX,
        last_reduction: None,
    }
}
