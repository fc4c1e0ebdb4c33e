//! Proofs for children that take no search: from the table, by following up, and by stalling.

use super::{Search, Visit};
use crate::board::{Bits, Geometry, Score};
use crate::solver::child::{Child, Children};
use crate::solver::node::{Node, NodeType, Side};
use crate::solver::question::Question;
use crate::solver::reason::Proof;
use crate::solver::rules::follow_up::FollowUp;
use crate::solver::rules::{aftereven, stall};
use crate::system::cpu::Cpu;

/// Following up wins late, and almost never reaches a higher target.
const HIGHEST_FOLLOW_UP_TARGET: Score = Score::new(4);
/// With more plies than these to the deadline, stalling works too rarely to repay the test.
const MOST_STALLED_PLIES: usize = 5;

impl<'a, B: Bits, G: Geometry<Bits = B>, C: Cpu, const N: usize> Search<'a, G, C, N> {
    /// One of `children` that is known to reach the target, with the proof: the enhanced
    /// transposition cutoff, which also asks the rules.
    #[inline(always)]
    pub(super) fn enhanced_cutoff<'c>(
        &self,
        visit: Visit<B, N>,
        children: &'c Children<'a, B, N>,
    ) -> Option<(&'c Child<'a, B, N>, Proof<B, N>)> {
        let Visit { node, question, .. } = visit;
        let (grid, player) = (self.game.grid(), node.player(Side::Mover));
        let (mut in_table, mut to_follow, mut passed) = (0_u64, 0_u64, 0_u64);
        for child in children.iter().rev() {
            in_table = in_table << 1 | u64::from(child.bucket.prefetch_proofs(player));
            let may_follow = FollowUp::is_possible(grid, child.node.board, child.node.ply);
            to_follow = to_follow << 1 | u64::from(may_follow);
            passed = passed << 1 | u64::from(child.side_of_parent(node) == Side::Opponent);
        }
        let child_at = |bit: u64| &children[bit.lowest_index() as usize];
        if question.target <= HIGHEST_FOLLOW_UP_TARGET {
            for child in (to_follow & passed).singles().map(child_at) {
                if let Some(proof) = self.follow_up(&child.node, question.target) {
                    return Some((child, proof));
                }
            }
        }
        if !question.mover_attacks() & (question.plies_left(node.ply + 1) <= MOST_STALLED_PLIES) {
            for child in passed.singles().map(child_at) {
                if let Some(proof) = self.stall(&child.node, question) {
                    return Some((child, proof));
                }
            }
        }
        for child in in_table.singles().map(child_at) {
            if let Some(proof) =
                self.transpositions.find_in(child.bucket, &child.node, player, question.target)
            {
                return Some((child, proof));
            }
        }
        None
    }

    /// A proof for `child` that [`Search::enhanced_cutoff`] has not tried, with its prover as the parent sees it.
    #[inline(always)]
    pub(super) fn known_proof(
        &self,
        visit: Visit<B, N>,
        child: &Child<B, N>,
    ) -> Option<(Side, Proof<B, N>)> {
        let (us, is_cut_node) = (child.side_of_parent(visit.node), visit.expected == NodeType::Cut);
        let target = |side| visit.question.for_side(side).target;
        if let Some(proof) = self.transpositions.find_in(
            child.bucket,
            &child.node,
            visit.node.player(Side::Opponent),
            target(Side::Opponent),
        ) {
            return Some((Side::Opponent, proof));
        }
        if !is_cut_node
            && let Some(proof) = self.transpositions.find_in(
                child.bucket,
                &child.node,
                visit.node.player(Side::Mover),
                target(Side::Mover),
            )
        {
            return Some((Side::Mover, proof));
        }
        let follower = Side::Opponent.seen_by(us);
        if is_cut_node && follower == Side::Mover {
            return None;
        }
        if visit.question.for_side(us).mover_attacks()
            & (visit.question.plies_left(child.node.ply) <= MOST_STALLED_PLIES)
            && let Some(proof) = self.stall(&child.node, visit.question)
        {
            return Some((follower, proof));
        }
        if target(follower) <= HIGHEST_FOLLOW_UP_TARGET
            && FollowUp::is_possible(self.game.grid(), child.node.board, child.node.ply)
        {
            return Some((follower, self.follow_up(&child.node, target(follower))?));
        }
        None
    }

    /// The proof that the attacker, who is to move in `node`, misses the near deadline of `question`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn stall(&self, node: &Node<B, N>, question: Question) -> Option<Proof<B, N>> {
        self.cpu.enable(
            #[inline(always)]
            || match question.plies_left(node.ply) {
                3 => stall::prove::<G, N, 2>(self.game, node),
                5 => stall::prove::<G, N, 3>(self.game, node),
                _ => None,
            },
        )
    }

    /// The proof that the side not to move in `node` reaches `target` by following up, if it does.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn follow_up(&self, node: &Node<B, N>, target: Score) -> Option<Proof<B, N>> {
        FollowUp::find(
            self.game.grid(),
            node.board,
            node.ply,
            #[inline(always)]
            |way| {
                let is_enough = -way.upper_bound(self.game.grid(), node.board) >= target;
                if is_enough { self.prove_follow_up(node, way, target) } else { None }
            },
        )
    }

    #[inline(never)]
    fn prove_follow_up(
        &self,
        node: &Node<B, N>,
        way: FollowUp<B>,
        target: Score,
    ) -> Option<Proof<B, N>> {
        self.cpu.enable(
            #[inline(always)]
            || aftereven::prove(self.game, node, way, target),
        )
    }
}
