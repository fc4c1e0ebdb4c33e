//! Tells the [checker](crate::checker) how the solver proves each game that it asks about.
//!
//! The solver keeps no log. It searches the game again, which takes a node if the table still has
//! the proofs beneath it.

use super::{Search, Visit};
use crate::board::{Bits, Column, Geometry, LineSet};
use crate::checker::Step;
use crate::solver::child::Answer;
use crate::solver::node::{Node, NodeType, Side};
use crate::solver::question::Question;
use crate::solver::rules::seal::Seal;
use crate::solver::rules::split::Split;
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

pub struct Consultation<'a, G: Geometry, C, const N: usize> {
    search: Search<'a, G, C, N>,
    frames: Vec<Frame<G::Bits, N>>,
}

impl<'a, B: Bits, G: Geometry<Bits = B>, C: Cpu, const N: usize> Consultation<'a, G, C, N> {
    pub fn new(
        search: Search<'a, G, C, N>,
        node: Node<B, N>,
        question: Question,
        prover: Side,
    ) -> Self {
        let root = Frame { step: None, node, question, prover, reduction: None };
        Consultation { search, frames: vec![root] }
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
                (seal.fill().ok()?, seal.question(question)?, prover)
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
        let Frame { step, ref node, question, prover, .. } = *frame;
        let (moves, mut answer) = (node.board.safe_moves(search.game.grid()), Answer::OPEN);
        search.last_reduction = None;
        if question.is_due_after(node.ply + 2) {
            let sealer = (step == Some(Step::Sealed)).then_some(prover);
            let visit = Visit { sealer, ..Visit::new(node, question, NodeType::proven_by(prover)) };
            search.search(visit, moves, &mut answer).ok().filter(|()| answer.prover() == prover)?;
        } else {
            // Only the attacker's last disc is left, so any safe move will do.
            answer.cell = moves.lowest();
        }
        frame.reduction = search.last_reduction.filter(|it| it.0 == node.ply).map(|it| it.1);
        Some(match frame.reduction {
            Some(Reduction::Seal { cells }) => Advice::Seal(cells.into()),
            Some(Reduction::Split { held, duties }) => {
                let mut lines = Vec::new();
                search.game.lines.for_each(duties, |line| lines.push(line.into()));
                Advice::Split(held.into(), lines)
            }
            None if prover == Side::Mover => Advice::Move(answer.cell.into()),
            None => Advice::EveryMove,
        })
    }

    fn nodes(&self) -> u64 {
        self.search.nodes
    }
}
