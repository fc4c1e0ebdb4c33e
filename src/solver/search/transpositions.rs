//! One thread's use of the table: from nodes to keys, through the mirror where that pays.

use crate::board::{Bits, Geometry, Player, Score};
use crate::solver::node::{Game, Node, Side};
use crate::solver::reason::Proof;
use crate::solver::table::heights::{Heights, Key};
use crate::solver::table::packed::{Entry, PackedFacts};
use crate::solver::table::{ProofTable, Shelf, View};

/// Later positions too rarely meet their mirror image to repay a second entry.
const LAST_MIRRORED_PLY: usize = 16;

pub struct Transpositions<'a, G: Geometry, const N: usize> {
    game: &'a Game<G, N>,
    table: &'a ProofTable,
    view: View<'a>,
    /// The key of the empty board.
    key: Key,
    /// The blocks that this thread has filled, and not yet told the table of.
    new_blocks: usize,
}

impl<'a, G: Geometry, const N: usize> Transpositions<'a, G, N> {
    pub fn new(game: &'a Game<G, N>, table: &'a ProofTable) -> Self {
        Transpositions {
            game,
            table,
            view: table.view(),
            key: Key::of_rules(game.grid().rules),
            new_blocks: 0,
        }
    }

    /// Where the proofs for positions with the heights of `node` are.
    #[inline(always)]
    pub fn shelf(&self, node: &Node<G::Bits, N>) -> Shelf<'a> {
        self.view.shelf(self.key.at(node.heights))
    }

    /// A proof that `prover` scores at least `target` in `node`.
    pub fn find(
        &self,
        node: &Node<G::Bits, N>,
        prover: Side,
        target: Score,
    ) -> Option<Proof<G::Bits, N>> {
        self.find_on(self.shelf(node), node, node.player(prover), target)
    }

    /// A proof on the `shelf` of `node` that `prover` scores at least `target`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn find_on(
        &self,
        shelf: Shelf,
        node: &Node<G::Bits, N>,
        prover: Player,
        target: Score,
    ) -> Option<Proof<G::Bits, N>> {
        let side = Side::Mover.after(node.ply + prover.index());
        let (grid, key) = (self.game.grid(), self.key.at(node.heights).proven_by(prover));
        let Entry { claim, reason } = shelf.find(key, node.facts(grid, side), target)?;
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
        self.new_blocks += self.shelf(node).store(key, entry, nodes);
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
        let reason = entry.reason.mirrored(self.game.grid(), &self.game.lines);
        let key = self.key.at(heights.mirrored());
        self.new_blocks +=
            self.view.shelf(key).store(key.proven_by(prover), Entry { reason, ..entry }, nodes);
    }

    /// Lets the table grow, and catches up with its growth.
    pub fn tend(&mut self) {
        self.table.grow(std::mem::take(&mut self.new_blocks));
        self.view = self.table.view();
    }
}
