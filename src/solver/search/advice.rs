//! Tells the [checker](crate::checker) how the solver proves each game that it asks about.
//!
//! The solver keeps no log. It searches the game again, which takes a node if the table still has
//! the proofs beneath it.

use std::mem::replace;

use super::transpositions::Transpositions;
use super::{Search, Visit};
use crate::board::{Bits, Column, Geometry, LineSet};
use crate::checker::Step;
use crate::solver::child::Answer;
use crate::solver::node::{Game, Node, NodeType, Side};
use crate::solver::question::Question;
use crate::solver::rules::seal::Seal;
use crate::solver::rules::split::Split;
use crate::solver::table::{Lane, ProofTable};
use crate::system::cpu::Cpu;

/// A hint for the checker, in cells.
pub enum Advice {
    Move(u128),
    EveryMove,
    Seal(u128),
    /// The held part, and each line that is its duty.
    Split(u128, Vec<u128>),
}

pub trait Adviser {
    /// How to go on in the game at the end of `path`, unless the prover fails there. Each inner game
    /// on the path must come from the last advice for the game before it.
    fn advise(&mut self, path: &[Step]) -> Option<Advice>;

    /// The nodes that the advice has taken.
    fn nodes(&self) -> u64;
}

/// A seal or a split that has succeeded.
#[derive(Clone, Copy)]
pub enum Reduction<B, const N: usize> {
    Seal { cells: B },
    Split { held: B, duties: LineSet<N> },
}

/// One game on the checker's path.
struct Frame<B, const N: usize> {
    /// The step that led here, except at the root.
    step: Option<Step>,
    node: Node<B, N>,
    question: Question,
    prover: Side,
    reduction: Option<Reduction<B, N>>,
}

impl<B: Bits, const N: usize> Frame<B, N> {
    /// The prover's move or no cell, unless the search finds no proof.
    fn prove<G: Geometry<Bits = B>, C: Cpu>(&self, search: &mut Search<'_, G, C, N>) -> Option<B> {
        let Frame { step, ref node, question, prover, .. } = *self;
        let (moves, mut answer) = (node.board.safe_moves(search.game.grid()), Answer::OPEN);
        search.last_reduction = None;
        if !question.is_due_after(node.ply + 2) {
            // Only the attacker's last disc is left, so any safe move will do.
            return Some(moves.lowest());
        }
        let sealer = (step == Some(Step::Sealed)).then_some(prover);
        let visit = Visit { sealer, ..Visit::new(node, question, NodeType::proven_by(prover)) };
        search.search(visit, moves, &mut answer).ok()?;
        (answer.prover() == prover).then_some(answer.cell)
    }
}

pub struct Consultation<'a, G: Geometry, C, const N: usize> {
    search: Search<'a, G, C, N>,
    /// A table that nobody else uses.
    spare: &'a ProofTable,
    frames: Vec<Frame<G::Bits, N>>,
}

impl<'a, B: Bits, G: Geometry<Bits = B>, C: Cpu, const N: usize> Consultation<'a, G, C, N> {
    pub fn new(
        search: Search<'a, G, C, N>,
        spare: &'a ProofTable,
        node: Node<B, N>,
        question: Question,
        prover: Side,
    ) -> Self {
        let root = Frame { step: None, node, question, prover, reduction: None };
        Consultation { search, spare, frames: vec![root] }
    }

    /// The game after `step` from the last one.
    fn follow(&self, step: Step) -> Option<Frame<B, N>> {
        let (game, &Frame { ref node, question, prover, reduction, .. }) =
            (self.search.game, self.frames.last()?);
        let (node, question, prover) = match (step, reduction) {
            (Step::Move(column), _) => {
                let cell = node.board.playable(game.grid())
                    & game.grid().column(Column::new(column as u8));
                (game.play(node, cell), question.for_side(Side::Opponent), prover.after(1))
            }
            (_, Some(Reduction::Seal { cells })) => {
                let seal = Seal::new(game, node, prover, cells);
                (
                    without_void_threats(game, seal.fill().ok()?, prover),
                    seal.question(question)?,
                    prover,
                )
            }
            (_, Some(Reduction::Split { held, duties })) => {
                let split = Split::new(game, node, question.target, held)?;
                let (part, duties) = match step {
                    Step::HeldPart => (split.held, duties),
                    _ => (split.main, split.duties() & !duties),
                };
                (split.fill(part, duties), part.question, part.seat)
            }
            (_, None) => return None,
        };
        Some(Frame { step: Some(step), node, question, prover, reduction: None })
    }
}

impl<B: Bits, G: Geometry<Bits = B>, C: Cpu, const N: usize> Adviser for Consultation<'_, G, C, N> {
    fn advise(&mut self, path: &[Step]) -> Option<Advice> {
        let steps = self.frames[1..].iter().zip(path);
        let shared = steps.take_while(|&(frame, &step)| frame.step == Some(step)).count();
        self.frames.truncate(shared + 1);
        for &step in &path[shared..] {
            self.frames.push(self.follow(step)?);
        }

        let (search, frame) = (&mut self.search, self.frames.last_mut()?);
        // In a part of a split, the table can credit the other side with a line that is no duty. That
        // only costs the solver a try, but here a proof must be found, so it starts afresh.
        let cell = frame.prove(search).or_else(|| {
            self.spare.forget();
            let afresh = Transpositions::new(search.game, self.spare, Lane::WHOLE);
            let usual = replace(&mut search.transpositions, afresh);
            let cell = frame.prove(search);
            replace(&mut search.transpositions, usual).tend();
            cell
        })?;
        frame.reduction = search.last_reduction.filter(|it| it.0 == frame.node.ply).map(|it| it.1);
        Some(match frame.reduction {
            Some(Reduction::Seal { cells }) => Advice::Seal(cells.into()),
            Some(Reduction::Split { held, duties }) => {
                let mut lines = Vec::new();
                search.game.lines.for_each(duties, |line| lines.push(line.into()));
                Advice::Split(held.into(), lines)
            }
            None if frame.prover == Side::Mover => Advice::Move(cell.into()),
            None => Advice::EveryMove,
        })
    }

    fn nodes(&self) -> u64 {
        self.search.nodes
    }
}

/// `node`, in which the side against `prover` keeps only the threats of lines that it can still fill.
/// A seal within a split finds threats by their discs, which may be gifts for other lines.
fn without_void_threats<B: Bits, G: Geometry<Bits = B>, const N: usize>(
    game: &Game<G, N>,
    mut node: Node<B, N>,
    prover: Side,
) -> Node<B, N> {
    let (grid, (own, _, tally)) = (game.grid(), node.holdings(prover));
    let (empty, playable) = (node.board.empty(grid), node.board.playable(grid));
    let mut real = grid.upright_tops(node.board.occupied() & !own | playable) & playable;
    game.lines
        .for_each(game.lines.all & !tally.touched, |line| real = real | (line & empty).sole());
    match prover {
        Side::Mover => node.board.opponent_threats = real,
        Side::Opponent => node.board.mover_threats = real,
    }
    node
}
