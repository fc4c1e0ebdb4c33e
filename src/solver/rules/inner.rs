//! Smaller games, which [seals](super::seal) and [splits](super::split) make by filling columns.
//!
//! One side, the *follower*, answers for the filled columns by other means. In the *inner* game each
//! of their cells is a *gift* to the other side, or else a *void*, which is a disc of both sides.

use crate::board::{Bits, Board, Geometry, LineSet};
use crate::solver::node::{Game, Node, Side};

/// What takes the place of the empty cells of some columns.
#[derive(Clone, Copy)]
pub struct Filling<B, const N: usize> {
    pub gifts: B,
    pub voids: B,
    /// The lines that the other side can no longer fill, among them all those through voids.
    pub voided_lines: LineSet<N>,
    /// The cells that stay empty.
    pub rest: B,
}

impl<B: Bits, const N: usize> Filling<B, N> {
    /// The number of cells that are filled.
    #[inline(always)]
    pub fn count(&self) -> usize {
        (self.gifts | self.voids).count() as usize
    }
}

impl<G: Geometry, const N: usize> Game<G, N> {
    /// The inner game of `node` for its side `follower`, which is the side `seat` there. The other
    /// side then has `threats`, and may have a winning move.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn fill(
        &self,
        node: &Node<G::Bits, N>,
        [follower, seat]: [Side; 2],
        filling @ Filling { gifts, voids, voided_lines, rest }: Filling<G::Bits, N>,
        threats: G::Bits,
    ) -> Node<G::Bits, N> {
        let (own, own_threats, own_tally) = node.holdings(follower);
        let (others, _, other_tally) = node.holdings(follower.after(1));
        let (mut heights, mut other_tally) = (node.heights, other_tally.with(voided_lines));
        voids.singles().for_each(|void| heights = heights.plus(self.step(void)));
        for gift in gifts.singles() {
            heights = heights.plus(self.step(gift));
            other_tally = other_tally.with(self.lines.through_cell(gift));
        }
        let mut sides = [
            (own | voids, own_threats & rest, own_tally.with(voided_lines)),
            (others | gifts | voids, threats, other_tally),
        ];
        sides.swap(0, seat as usize);
        let [(mover, mover_threats, mover_tally), (opponent, opponent_threats, tally)] = sides;
        let board = Board { mover, opponent, mover_threats, opponent_threats };
        let ply = node.ply + filling.count();
        Node { board, mover: mover_tally, opponent: tally, heights, ply }
    }
}
