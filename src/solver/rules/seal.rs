//! Following up in some columns only, which leaves a smaller game to search.
//!
//! The follower *seals* columns with an even number of empty cells in all: it never plays there
//! first, and answers each move there as in [following up](super::follow_up). At worst, the other
//! side then has all its cells of those columns at once, as gifts, and the follower's cells only
//! block, as voids. What the follower can force in that [inner game](super::inner), it can force in
//! the real one.

use super::inner::Filling;
use crate::board::{Bits, Geometry, LineSet, Score};
use crate::solver::node::{Game, Node, Side};
use crate::solver::question::Question;
use crate::solver::reason::{Facts, Proof};

/// Some columns of a node, sealed.
pub struct Seal<'a, G: Geometry, const N: usize> {
    game: &'a Game<G, N>,
    node: &'a Node<G::Bits, N>,
    follower: Side,
    filling: Filling<G::Bits, N>,
    /// Why the gifts complete no line.
    reason: Facts<G::Bits, N>,
}

/// Why the follower fails in the inner game.
pub struct Blame<B, const N: usize> {
    /// The discs that the other side relies on.
    pub discs: B,
    /// The follower's lines that must be blocked.
    pub lines: LineSet<N>,
}

impl<'a, B: Bits, G: Geometry<Bits = B>, const N: usize> Seal<'a, G, N> {
    /// Seals `cells`, which are an even number, and all the empty ones of their columns.
    #[inline(always)]
    pub fn new(game: &'a Game<G, N>, node: &'a Node<B, N>, follower: Side, cells: B) -> Self {
        let (grid, lines) = (game.grid(), &game.lines);
        #[cfg(test)]
        let cells = crate::solver::planted::seal(grid, node.board.empty(grid), cells);
        let voids = cells & node.claimed_cells(grid);
        let (voided_lines, rest) = (lines.through(voids), node.board.empty(grid) ^ cells);
        let reason = Facts {
            cells: grid.upright_tops(grid.cells ^ voids) & cells,
            blocked: lines.through(cells) & !(lines.through(rest) | voided_lines),
            ..Facts::NONE
        };
        let filling = Filling { gifts: cells ^ voids, voids, voided_lines, rest };
        Seal { game, node, follower, filling, reason }
    }

    /// The ply of the node, and the cells that are sealed.
    #[inline(always)]
    pub fn place(&self) -> (usize, B) {
        (self.node.ply, self.filling.gifts | self.filling.voids)
    }

    /// The question for the inner game that settles the `outer` one if the follower is its prover.
    /// `None` if the gifts would use up the time to the deadline.
    #[inline(always)]
    pub fn question(&self, outer: Question) -> Option<Question> {
        let grid = self.game.grid();
        let mut target = outer.for_side(self.follower).target;
        if target <= Score::DRAW {
            let delayed = Score::new(target.value() + self.moves_each());
            let beyond_the_end = Score::new((!self.node.plays_last(grid, self.follower)).into());
            target = if delayed <= Score::DRAW { delayed } else { beyond_the_end };
        }
        let ply = self.node.ply + self.filling.count();
        let inner = Question::of_side(grid.rules, ply, self.follower, target);
        inner.is_due_after(ply + 1).then_some(inner)
    }

    /// The inner game, unless the gifts complete a line. The other side may have a winning move.
    #[inline(always)]
    pub fn fill(&self) -> Result<Node<B, N>, Blame<B, N>> {
        let Seal { game, node, follower, filling, .. } = *self;
        let (grid, lines) = (game.grid(), &game.lines);
        let ((own, _, own_tally), (others, ..)) =
            (node.holdings(follower), node.holdings(follower.after(1)));
        let lacking = self.reason.without(Facts::of_discs(grid, own, own_tally.touched, others));
        if lacking != Facts::NONE {
            let mut discs = lacking.cells;
            lines.for_each(lacking.blocked, |line| discs = discs | line);
            return Err(Blame { discs, lines: LineSet::EMPTY });
        }
        let threats = grid.threats(others & !own | filling.gifts, filling.rest);
        Ok(game.fill(node, [follower; 2], filling, threats))
    }

    /// Turns the follower's `proof` for the inner game into one for the real game.
    #[inline(always)]
    pub fn carry_out(&self, Proof { claim, reason }: Proof<B, N>) -> Proof<B, N> {
        // The other side may leave the sealed columns for last. That brings its wins nearer, and
        // would make the follower play there first, unless it has the last move of the inner game.
        let is_lasting = self.node.plays_last(self.game.grid(), self.follower);
        let claim = if claim > Score::DRAW || (claim == Score::DRAW && is_lasting) {
            claim
        } else {
            Score::new(claim.value() - self.moves_each())
        };
        let reason = Facts { blocked: reason.blocked & !self.filling.voided_lines, ..reason };
        Proof { claim, reason: reason | self.reason }
    }

    /// What the other side's `reason` for the inner game rests on.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn blame(&self, reason: Facts<B, N>) -> Blame<B, N> {
        let (lines, node) = (&self.game.lines, self.node);
        let (_, old_threats, other_tally) = node.holdings(self.follower.after(1));
        let open = !(node.holdings(self.follower).2.touched | self.filling.voided_lines);
        let (rest, mut discs) = (self.filling.rest, reason.cells);
        lines.for_each(lines.through(reason.threats & !old_threats) & open, |line| {
            discs = discs | (line & rest).sole().if_any(line, B::EMPTY);
        });
        Blame { discs, lines: reason.blocked & !other_tally.touched }
    }

    /// The moves that each side has in the sealed columns.
    #[inline(always)]
    fn moves_each(&self) -> i8 {
        (self.filling.count() / 2) as i8
    }
}
