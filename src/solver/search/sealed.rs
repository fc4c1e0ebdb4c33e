//! Looks for a proof in smaller games, in which some columns are [sealed](crate::solver::seal).

use std::ops::ControlFlow::{Break, Continue};

use super::{Flow, Search, Visit};
use crate::board::{Bits, Geometry};
use crate::cpu::Cpu;
use crate::solver::child::Answer;
use crate::solver::node::Side;
use crate::solver::question::Question;
use crate::solver::reason::Facts;
use crate::solver::seal::{Blame, Seal};
use crate::solver::seal_order::SealOrder;
use crate::solver::team::Interrupt;

/// Closer to the deadline, the whole game is as quick to search.
const FEWEST_PLIES_LEFT: usize = 17;

/// What comes of one seal.
enum Attempt<B, const N: usize> {
    Proven(Answer<B, N>),
    Failed(Blame<B, N>),
}

impl<B: Bits, G: Geometry<Bits = B>, C: Cpu, const N: usize> Search<'_, G, C, N> {
    /// Breaks if `follower` gets its way by sealing some columns, and then replaces `answer`.
    #[inline(always)]
    pub(super) fn try_seals(
        &mut self,
        visit: Visit<B, N>,
        follower: Side,
        answer: &mut Answer<B, N>,
    ) -> Flow {
        let Visit { node, question, favourite, is_just_sealed } = visit;
        // A book knows only real positions.
        if question.plies_left(node.ply) < FEWEST_PLIES_LEFT
            || (is_just_sealed && follower == favourite)
            || self.book.is_some_and(|book| node.ply < book.plies())
        {
            return Continue(());
        }
        self.try_shrinking_seals(visit, follower, answer)
    }

    #[inline(never)]
    fn try_shrinking_seals(
        &mut self,
        Visit { node, question, .. }: Visit<B, N>,
        follower: Side,
        answer: &mut Answer<B, N>,
    ) -> Flow {
        self.cpu.enable(
            #[inline(always)]
            || {
                let mut order =
                    SealOrder::new(self.game, &self.order.seals, node, question, follower);
                while let Some(cells) = order.choice() {
                    let seal = Seal::new(self.game, node, follower, cells);
                    match self.try_seal(&seal, question, follower) {
                        Ok(Attempt::Proven(proven)) => {
                            *answer = proven;
                            return Break(Ok(()));
                        }
                        Ok(Attempt::Failed(blame)) => order.retreat(cells, blame),
                        Err(interrupt) => return Break(Err(interrupt)),
                    }
                }
                Continue(())
            },
        )
    }

    #[inline(always)]
    fn try_seal(
        &mut self,
        seal: &Seal<G, N>,
        outer: Question,
        follower: Side,
    ) -> Result<Attempt<B, N>, Interrupt> {
        let Some(question) = seal.question(outer) else {
            return Ok(Attempt::Failed(seal.blame(Facts::NONE)));
        };
        let node = &match seal.fill() {
            Ok(inner) => inner,
            Err(blame) => return Ok(Attempt::Failed(blame)),
        };
        let visit = Visit { node, question, favourite: follower, is_just_sealed: true };
        let (prover, Answer { cell, proof }) = self.settle_inner(visit)?;
        Ok(if prover == follower {
            Attempt::Proven(Answer { cell, proof: seal.carry_out(proof) })
        } else {
            Attempt::Failed(seal.blame(proof.reason))
        })
    }

    /// The prover of an inner game, and its answer.
    #[inline(always)]
    fn settle_inner(&mut self, visit: Visit<B, N>) -> Result<(Side, Answer<B, N>), Interrupt> {
        let Visit { node, question, favourite, .. } = visit;
        let (shelf, mut answer) = (self.transpositions.shelf(node), Answer::OPEN);
        // The table has no move, which a follower that is to move must give.
        let provers = [Side::Mover, Side::Opponent];
        for &side in &provers[usize::from(favourite == Side::Mover)..] {
            let (player, target) = (node.player(side), question.for_side(side).target);
            if let Some(proof) = self.transpositions.find_on(shelf, node, player, target) {
                self.count_node()?;
                return Ok((side, Answer { proof, ..answer }));
            }
        }
        self.search(visit, node.board.safe_moves(self.game.grid()), &mut answer)?;
        Ok((answer.prover(), answer))
    }
}
