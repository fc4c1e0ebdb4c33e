//! What passes between a node and its children.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::node::{Node, Side};
use super::reason::Proof;
use super::table::Bucket;
use crate::board::{Bits, Rules};
use crate::network::planner::Forecast;

/// The position after one move and the forced moves that follow it, which offers a choice.
#[derive(Clone, Copy)]
pub struct Child<'a, B, const N: usize> {
    pub node: Node<B, N>,
    /// The safe moves in `node`.
    pub moves: B,
    /// Where the first move landed.
    pub cell: B,
    /// The threats that the first move left its side with.
    pub threats: B,
    pub bucket: Bucket<'a>,
    /// For the side to move in `node`, if the parent is planned.
    pub forecast: Option<Forecast>,
}

pub type Children<'a, B, const N: usize> = ArrayVec<Child<'a, B, N>, { Rules::MAX_SIDE }>;

impl<B, const N: usize> Child<'_, B, N> {
    /// The side that is to move in `parent`, as the child sees it.
    #[inline(always)]
    pub fn side_of_parent(&self, parent: &Node<B, N>) -> Side {
        Side::Mover.after(self.node.ply - parent.ply)
    }
}

/// The answer to a question about one node.
#[derive(Clone, Copy)]
pub struct Answer<B, const N: usize> {
    /// The move that reaches the target; none if the prover is the opponent.
    pub cell: B,
    pub proof: Proof<B, N>,
}

impl<B: Bits, const N: usize> Answer<B, N> {
    /// The answer before any move has been tried.
    pub const OPEN: Self = Answer { cell: B::EMPTY, proof: Proof::VACUOUS };

    /// Takes in the `proof` of `prover` for the move to `cell`. Breaks if that settles the question.
    #[inline(always)]
    pub fn take(&mut self, cell: B, prover: Side, proof: Proof<B, N>) -> ControlFlow<()> {
        if prover == Side::Mover {
            (self.cell, self.proof.claim, self.proof.reason) = (cell, proof.claim, proof.reason);
            return ControlFlow::Break(());
        }
        self.rule_out(proof);
        ControlFlow::Continue(())
    }

    /// Takes in the opponent's `proof` against some moves.
    #[inline(always)]
    pub fn rule_out(&mut self, proof: Proof<B, N>) {
        let Proof { claim, reason } = self.proof.join(proof);
        (self.proof.claim, self.proof.reason) = (claim, reason);
    }

    #[inline(always)]
    pub fn prover(&self) -> Side {
        if self.cell.any() { Side::Mover } else { Side::Opponent }
    }
}
