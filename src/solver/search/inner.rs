//! Settles an [inner game](crate::solver::rules::inner).

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Interrupt, Search, Visit};
use crate::board::{Bits, Geometry};
use crate::solver::child::Answer;
use crate::solver::node::{NodeType, Side};
use crate::solver::reason::Facts;
use crate::system::cpu::Cpu;

/// The follower's answer, or else why it fails: by default, the other side's reason.
pub type Attempt<B, const N: usize, Failure = Facts<B, N>> = Result<Answer<B, N>, Failure>;

/// Breaks at an interrupt, or at a success, which replaces `answer`. Else gives the failure.
#[inline(always)]
pub fn take_or_blame<B, const N: usize, Failure>(
    attempt: Result<Attempt<B, N, Failure>, Interrupt>,
    answer: &mut Answer<B, N>,
) -> ControlFlow<Result<(), Interrupt>, Failure> {
    match attempt {
        Ok(Ok(proven)) => {
            *answer = proven;
            Break(Ok(()))
        }
        Ok(Err(failure)) => Continue(failure),
        Err(interrupt) => Break(Err(interrupt)),
    }
}

impl<B: Bits, G: Geometry<Bits = B>, C: Cpu, const N: usize> Search<'_, G, C, N> {
    /// What comes of an inner game whose follower is expected to succeed, and has no winning move.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(super) fn settle_inner(&mut self, visit: Visit<B, N>) -> Result<Attempt<B, N>, Interrupt> {
        let Visit { node, question, expected, .. } = visit;
        let threats = node.board.winning_moves(self.game.grid());
        if threats.any() {
            return Ok(Err(Facts { threats, ..Facts::NONE }));
        }
        let (bucket, mut answer) = (self.transpositions.bucket(node), Answer::OPEN);
        let attempt = |prover, answer: Answer<B, N>| {
            if NodeType::proven_by(prover) == expected {
                Ok(answer)
            } else {
                Err(answer.proof.reason)
            }
        };
        // The table has no move, which a follower that is to move must give.
        let provers = [Side::Mover, Side::Opponent];
        for &side in &provers[usize::from(expected == NodeType::Cut)..] {
            let (player, target) = (node.player(side), question.for_side(side).target);
            if let Some(proof) = self.transpositions.find_in(bucket, node, player, target) {
                self.count_node()?;
                return Ok(attempt(side, Answer { proof, ..answer }));
            }
        }
        self.search(visit, node.board.safe_moves(self.game.grid()), &mut answer)?;
        Ok(attempt(answer.prover(), answer))
    }
}
