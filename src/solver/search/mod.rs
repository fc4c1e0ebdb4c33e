//! The null-window search, on one thread of possibly several.

pub mod advice;
mod inner;
mod interrupt;
mod known;
mod planned;
mod sealed;
mod splitting;
pub mod team;
pub mod transpositions;
mod turns;

use std::ops::ControlFlow::{self, Break, Continue};

use super::child::{Answer, Child, Children};
use super::lookup;
use super::node::{Game, Node, NodeType, Side};
use super::order::guide::Guide;
use super::order::moves::MoveOrder;
use super::order::picker::MovePicker;
use super::order::planner::Planner;
use super::order::weights::Weights;
use super::question::Question;
use super::reason::Proof;
use super::record::{Record, Recorder};
use super::rules::forced::Ending;
use crate::board::{Bits, Geometry};
use crate::book::Book;
use crate::network::planner::{BIT, Forecast};
use crate::system::Stop;
use crate::system::cpu::Cpu;
use advice::Reduction;
use interrupt::Interrupt;
use team::Teammate;
use transpositions::Transpositions;

/// The nodes between two looks at the outside world: about 100 microseconds.
pub const POLL_NODES: u64 = 256;

/// With odds of two to five, a node is still worth treating as a cut node.
const LEAST_ODDS_TO_CUT: i32 = -5 * BIT / 4;

/// How the work at a node ends early: with the answer, or an interrupt.
type Flow = ControlFlow<Result<(), Interrupt>>;

/// A node that is being searched.
#[derive(Clone, Copy)]
pub struct Visit<'a, B, const N: usize> {
    node: &'a Node<B, N>,
    question: Question,
    expected: NodeType,
    /// The side that has just sealed all that it should, if one has.
    sealer: Option<Side>,
    /// For the side to move. Once the node is under way, it has one only if it is planned.
    forecast: Option<Forecast>,
}

impl<'a, B, const N: usize> Visit<'a, B, N> {
    #[inline(always)]
    pub fn new(node: &'a Node<B, N>, question: Question, expected: NodeType) -> Self {
        Visit { node, question, expected, sealer: None, forecast: None }
    }

    /// The same visit with a `forecast`, which picks the node type.
    #[inline(always)]
    fn expecting(self, forecast: Option<Forecast>) -> Self {
        let is_cut = forecast.map(|it| i32::from(it.odds) >= LEAST_ODDS_TO_CUT);
        Visit { expected: is_cut.map_or(self.expected, NodeType::cut_if), forecast, ..self }
    }
}

/// Where a node stands with the next child that takes a search.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The child is expected to give the cutoff.
    Cut,
    /// It is expected to fail, so the opponent tries its seals first.
    Seals,
    /// It is expected to fail, like those before it.
    All,
}

impl Stage {
    #[inline(always)]
    fn at_first(expected: NodeType) -> Stage {
        if expected == NodeType::Cut { Stage::Cut } else { Stage::Seals }
    }
}

pub struct Search<'a, G: Geometry, C, const N: usize> {
    pub game: &'a Game<G, N>,
    pub cpu: C,
    pub order: &'a MoveOrder,
    pub weights: &'a Weights,
    pub fewest_cells_to_split: usize,
    pub transpositions: Transpositions<'a, G, N>,
    pub book: Option<&'a Book>,
    pub planner: Planner<'a, G::Bits, N>,
    pub guide: Guide<'a>,
    pub recorder: Option<&'a Recorder>,
    /// Present when other threads work on the same question.
    pub teammate: Option<Teammate<'a, G::Bits, N>>,
    pub stop: Stop<'a>,
    pub nodes: u64,
    /// The node count at which the first turn of a move on the path is over.
    pub turn_end: u64,
    /// The last seal or split that succeeded, with the ply of its node.
    pub last_reduction: Option<(usize, Reduction<G::Bits, N>)>,
}

impl<'a, B: Bits, G: Geometry<Bits = B>, C: Cpu, const N: usize> Search<'a, G, C, N> {
    /// Answers the question about a node whose safe moves are `moves`, and stores the proof.
    ///
    /// `answer` starts open and is built in place, since copying one stalls on its recent writes.
    pub fn search(
        &mut self,
        visit: Visit<B, N>,
        moves: B,
        answer: &mut Answer<B, N>,
    ) -> Result<(), Interrupt> {
        self.cpu.enable(
            #[inline(always)]
            || {
                let (nodes_before, rests_until) = (self.nodes, self.planner.rests_until);
                self.count_node()?;
                let flow = self.try_all(visit, moves, answer);
                self.planner.rests_until = rests_until;
                flow.break_value().transpose()?;
                let (prover, nodes) = (answer.prover(), self.nodes - nodes_before);
                self.transpositions.store(visit.node, prover, answer.proof, nodes);
                if let Some(recorder) = self.recorder {
                    recorder(Record::new(visit.node, visit.question, prover, nodes));
                }
                Ok(())
            },
        )
    }

    /// Tries the cheapest evidence on every move before the next: the book, forced moves, known
    /// proofs, seals, splits, search.
    #[inline(always)]
    fn try_all(&mut self, visit: Visit<B, N>, safe_moves: B, answer: &mut Answer<B, N>) -> Flow {
        let Visit { node, question, expected, .. } = visit;
        let mut moves = safe_moves;
        if let Some(book) = self.book.filter(|book| node.ply + 1 < book.plies()) {
            moves = lookup::settle_moves(book, self.game, node, moves, question, answer)
                .map_break(Ok)?;
        }
        let mut children = Children::new();
        let lost_moves = match self.expand(visit, moves, &mut children) {
            Continue(lost_moves) => lost_moves,
            Break(cell) => return self.take_forced_end(visit, cell, Side::Mover, answer),
        };
        if expected == NodeType::Cut
            && let Some((child, proof)) = self.enhanced_cutoff(visit, &children)
        {
            return self.take(node, child, Side::Mover, proof, answer);
        }
        let visit = self.planned(visit);
        if expected == NodeType::Cut {
            self.try_seals(visit, Side::Mover, answer)?;
            self.try_splits(visit, answer)?;
        }

        let picker = &mut MovePicker::new();
        self.rank(visit, &mut children, picker);
        if self.is_large(visit) {
            self.take_turns(visit, &children, picker, answer)?;
        } else {
            let mut stage = Stage::at_first(expected);
            for pick in picker {
                self.try_child(visit, &children[pick.index], &mut stage, answer)?;
            }
        }

        for cell in lost_moves.singles() {
            self.take_forced_end(visit, cell, Side::Opponent, answer)?;
        }
        answer.rule_out(self.game.against_the_rest(node, safe_moves));
        Continue(())
    }

    /// The moves that a search would try, first to last. It leaves out those that fail by force.
    pub fn move_order(
        &mut self,
        node: &Node<B, N>,
        question: Question,
        expected: NodeType,
    ) -> Vec<B> {
        let (visit, mut children) = (Visit::new(node, question, expected), Children::new());
        match self.expand(visit, node.board.safe_moves(self.game.grid()), &mut children) {
            Break(cell) => vec![cell],
            Continue(_) => {
                let (visit, picker) = (self.planned(visit), &mut MovePicker::new());
                self.rank(visit, &mut children, picker);
                picker.map(|pick| children[pick.index].cell).collect()
            }
        }
    }

    /// The same visit, with a forecast if it is worth planning, and else with none.
    #[inline(always)]
    fn planned<'n>(&mut self, visit: Visit<'n, B, N>) -> Visit<'n, B, N> {
        let Visit { node, question, forecast, .. } = visit;
        Visit {
            forecast: self.planner.plan(self.cpu, node, question, forecast, self.nodes),
            ..visit
        }
    }

    /// Ranks `children` in `picker`, and meanwhile starts loading their proofs.
    #[inline(always)]
    fn rank(&mut self, visit: Visit<B, N>, children: &mut Children<B, N>, picker: &mut MovePicker) {
        let Visit { node, question, expected, .. } = visit;
        let ranking = self.order.ranking(self.game, node, question, expected);
        for (index, child) in children.iter().enumerate() {
            child.bucket.prefetch_proofs(node.player(Side::Opponent));
            if expected == NodeType::All {
                child.bucket.prefetch_proofs(node.player(Side::Mover));
            }
            picker.add(index, ranking.rank(self.game, node, child));
        }
        if let Some(forecast) = visit.forecast.filter(|_| children.len() > 1) {
            self.plan_moves(visit, forecast, children, picker);
        }
    }

    /// Fills `children`, and gives the moves that fail by force. Breaks at one that succeeds by force.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn expand(
        &self,
        visit: Visit<B, N>,
        moves: B,
        children: &mut Children<'a, B, N>,
    ) -> ControlFlow<B, B> {
        let mut lost_moves = B::EMPTY;
        for cell in moves.singles() {
            let mut node = self.game.play(visit.node, cell);
            let threats = node.board.opponent_threats;
            if let Ending::Choice(moves) = self.game.play_forced_moves(&mut node, visit.question) {
                let bucket = self.transpositions.bucket(&node);
                bucket.prefetch_head();
                children.push(Child { node, moves, cell, threats, bucket, forecast: None });
            } else if Side::Mover.after(node.ply - visit.node.ply) == Side::Mover {
                lost_moves = lost_moves | cell;
            } else {
                return Break(cell);
            }
        }
        Continue(lost_moves)
    }

    /// Settles the move to `child`, and adds it to `answer`. Once one search has failed, this looks
    /// like an all node.
    #[inline(always)]
    fn try_child(
        &mut self,
        visit: Visit<B, N>,
        child: &Child<B, N>,
        stage: &mut Stage,
        answer: &mut Answer<B, N>,
    ) -> Flow {
        let us = child.side_of_parent(visit.node);
        let question = visit.question.for_side(us);
        let (prover, proof) = match self.known_proof(visit, child) {
            Some(known) => known,
            None => {
                if *stage == Stage::Seals {
                    self.try_seals(visit, Side::Opponent, answer)?;
                }
                let prover;
                (prover, *stage) = match *stage {
                    Stage::Cut => (us, Stage::Seals),
                    _ => (us.after(1), Stage::All),
                };
                child.bucket.prefetch_room();
                let mut reply = Answer::OPEN;
                let visit = Visit::new(&child.node, question, NodeType::proven_by(prover))
                    .expecting(child.forecast);
                if let Err(interrupt) = self.search(visit, child.moves, &mut reply) {
                    return Break(Err(interrupt.seen_by(us)));
                }
                (reply.prover().seen_by(us), reply.proof)
            }
        };
        self.take(visit.node, child, prover, proof, answer)
    }

    /// Adds to `answer` the move to `cell`, whose forced moves end in favour of `prover`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn take_forced_end(
        &self,
        visit: Visit<B, N>,
        cell: B,
        prover: Side,
        answer: &mut Answer<B, N>,
    ) -> Flow {
        self.cpu.enable(
            #[inline(always)]
            || {
                let mut end = self.game.play(visit.node, cell);
                let ending = self.game.play_forced_moves(&mut end, visit.question);
                let proof = self.game.prove_ending(&end, ending);
                answer
                    .take(cell, prover, self.game.carry_up(visit.node, cell, &end, prover, proof))
                    .map_break(Ok)
            },
        )
    }

    /// Adds to `answer` the move to `child`, for which `prover` has `proof`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn take(
        &self,
        parent: &Node<B, N>,
        child: &Child<B, N>,
        prover: Side,
        proof: Proof<B, N>,
        answer: &mut Answer<B, N>,
    ) -> Flow {
        answer
            .take(
                child.cell,
                prover,
                self.game.carry_up(parent, child.cell, &child.node, prover, proof),
            )
            .map_break(Ok)
    }

    /// A book knows only real positions, so no inner game may start within it.
    #[inline(always)]
    fn is_in_book(&self, node: &Node<B, N>) -> bool {
        self.book.is_some_and(|book| node.ply < book.plies())
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Interrupt> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_NODES) { self.look_outside() } else { Ok(()) }
    }

    #[cold]
    fn look_outside(&mut self) -> Result<(), Interrupt> {
        self.transpositions.tend();
        if (self.stop)(self.nodes) {
            return Err(Interrupt::Stopped);
        }
        self.check_path()
    }
}
