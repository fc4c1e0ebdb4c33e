//! One thread's use of the table: from nodes to keys, through the mirror where that pays.

use crate::board::{Bits, Geometry, Player, Score};
use crate::solver::node::{Game, Node, Side};
use crate::solver::question::Question;
use crate::solver::reason::Proof;
use crate::solver::table::heights::{Heights, Key};
use crate::solver::table::packed::{Entry, PackedFacts};
use crate::solver::table::{Bucket, Lane, ProofTable, View};

/// Later positions too rarely meet their mirror image to repay a second entry.
const LAST_MIRRORED_PLY: usize = 16;
/// A cheaper proof is quicker for another thread to find again than to receive.
const FEWEST_SHARED_NODES: u64 = 128;

pub struct Transpositions<'a, G: Geometry, const N: usize> {
    game: &'a Game<G, N>,
    table: &'a ProofTable,
    lane: Lane,
    view: View<'a>,
    /// The key of the empty board.
    key: Key,
    /// The blocks that this thread has filled, and not yet told the table of.
    new_blocks: usize,
}

impl<'a, G: Geometry, const N: usize> Transpositions<'a, G, N> {
    pub fn new(game: &'a Game<G, N>, table: &'a ProofTable, lane: Lane) -> Self {
        let (lane, key) = (table.afforded(lane), Key::of_rules(game.grid().rules));
        Transpositions { game, table, lane, view: table.view().in_lane(lane), key, new_blocks: 0 }
    }

    /// Where the proofs for positions with the heights of `node` are.
    #[inline(always)]
    pub fn bucket(&self, node: &Node<G::Bits, N>) -> Bucket<'a> {
        self.view.bucket(self.key.at(node.heights))
    }

    /// A proof that `prover` scores at least `target` in `node`.
    pub fn find(
        &self,
        node: &Node<G::Bits, N>,
        prover: Side,
        target: Score,
    ) -> Option<Proof<G::Bits, N>> {
        self.find_in(self.bucket(node), node, node.player(prover), target)
    }

    /// Whether there is a proof that answers `question` about `node`, either way.
    pub fn settles(&self, node: &Node<G::Bits, N>, question: Question) -> bool {
        let is_proven = |side| self.find(node, side, question.for_side(side).target).is_some();
        is_proven(Side::Mover) || is_proven(Side::Opponent)
    }

    /// A proof in the `bucket` of `node` that `prover` scores at least `target`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn find_in(
        &self,
        bucket: Bucket,
        node: &Node<G::Bits, N>,
        prover: Player,
        target: Score,
    ) -> Option<Proof<G::Bits, N>> {
        let side = Side::Mover.after(node.ply + prover.index());
        let (grid, key) = (self.game.grid(), self.key.at(node.heights).proven_by(prover));
        let Entry { claim, reason } = bucket.find(key, node.facts(grid, side), target)?;
        Some(Proof { claim, reason: reason.unpack(grid, node.board.occupied()) })
    }

    /// Keeps the `proof` of `prover` for `node`, which took `nodes`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn store(
        &mut self,
        node: &Node<G::Bits, N>,
        prover: Side,
        proof: Proof<G::Bits, N>,
        nodes: u64,
    ) {
        let (grid, occupied) = (self.game.grid(), node.board.occupied());
        // A playable threat cannot be packed. Only a root has one, and its one child is stored.
        if (proof.reason.threats & grid.playable(occupied)).any() {
            return;
        }
        let reason = PackedFacts::new(grid, proof.reason, node.holdings(prover).0, occupied);
        let (entry, prover) = (Entry { claim: proof.claim, reason }, node.player(prover));
        let key = self.key.at(node.heights).proven_by(prover);
        self.new_blocks += self.bucket(node).store(key, entry, nodes);
        if nodes >= FEWEST_SHARED_NODES {
            self.share(key, entry, nodes);
        }
        if node.ply <= LAST_MIRRORED_PLY {
            self.store_image(node.heights, prover, entry, nodes);
        }
    }

    #[cold]
    fn store_image(
        &mut self,
        heights: Heights,
        prover: Player,
        entry: Entry<G::Bits, N>,
        nodes: u64,
    ) {
        let image =
            Entry { reason: entry.reason.mirrored(self.game.grid(), &self.game.lines), ..entry };
        let key = self.key.at(heights.mirrored());
        self.new_blocks += self.view.bucket(key).store(key.proven_by(prover), image, nodes);
        if nodes >= FEWEST_SHARED_NODES {
            self.share(key.proven_by(prover), image, nodes);
        }
    }

    /// Copies a proof into the lanes of the other threads.
    #[cold]
    fn share(&mut self, key: Key, entry: Entry<G::Bits, N>, nodes: u64) {
        for lane in self.lane.others() {
            let bucket = self.view.in_lane(lane).bucket(key.proven_by_first());
            self.new_blocks += bucket.store(key, entry, nodes);
        }
    }

    /// Lets the table grow, and catches up with its growth.
    pub fn tend(&mut self) {
        self.table.grow(std::mem::take(&mut self.new_blocks), self.lane);
        self.lane = self.table.afforded(self.lane);
        self.view = self.table.view().in_lane(self.lane);
    }
}
