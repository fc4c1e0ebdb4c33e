//! Following up in some columns only, which leaves a smaller game to search.
//!
//! The follower *seals* columns with an even number of empty cells in all: it never plays there
//! first, and answers each move there as in [following up](super::follow_up). At worst, the other
//! side then has all its cells of those columns at once, and the follower's cells only block. So the
//! *inner* game has those columns full of *gifts* and *voids*. A void is a disc of both sides.
//! What the follower can force in the inner game, it can force in the real one.

use super::node::{Game, Node, Side};
use super::question::Question;
use super::reason::{Facts, Proof};
use crate::board::{Bits, Board, Geometry, LineSet, Score};

/// Some columns of a node, sealed.
pub struct Seal<'a, G: Geometry, const N: usize> {
    game: &'a Game<G, N>,
    node: &'a Node<G::Bits, N>,
    follower: Side,
    /// The empty cells of the columns.
    cells: G::Bits,
    voids: G::Bits,
    voided_lines: LineSet<N>,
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
        let voids = cells & node.claimed_cells(grid);
        let voided_lines = lines.through(voids);
        let unfilled_lines = lines.through(node.board.empty(grid) ^ cells);
        let reason = Facts {
            cells: grid.upright_tops(grid.cells ^ voids) & cells,
            blocked: lines.through(cells) & !(unfilled_lines | voided_lines),
            ..Facts::NONE
        };
        Seal { game, node, follower, cells, voids, voided_lines, reason }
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
        let ply = self.node.ply + self.cells.count() as usize;
        let inner = Question::of_side(grid.rules, ply, self.follower, target);
        inner.is_due_after(ply + 1).then_some(inner)
    }

    /// The inner game, unless the other side wins it without a search.
    #[inline(always)]
    pub fn fill(&self) -> Result<Node<B, N>, Blame<B, N>> {
        let Seal { game, node, follower, cells, voids, .. } = *self;
        let (grid, lines, gifts) = (game.grid(), &game.lines, cells ^ voids);
        let (own, own_threats, own_tally) = node.holdings(follower);
        let (others, _, other_tally) = node.holdings(follower.after(1));
        let lacking = self.reason.without(Facts::of_discs(grid, own, own_tally.touched, others));
        if lacking != Facts::NONE {
            let mut discs = lacking.cells;
            lines.for_each(lacking.blocked, |line| discs = discs | line);
            return Err(Blame { discs, lines: LineSet::EMPTY });
        }

        let (mut heights, mut other_tally) = (node.heights, other_tally.with(self.voided_lines));
        voids.singles().for_each(|void| heights = heights.plus(game.step(void)));
        for gift in gifts.singles() {
            heights = heights.plus(game.step(gift));
            other_tally = other_tally.with(lines.through_cell(gift));
        }
        let rest = node.board.empty(grid) ^ cells;
        let mut sides = [
            (own | voids, own_threats & rest, own_tally.with(self.voided_lines)),
            (others | cells, grid.threats(others & !own | gifts, rest), other_tally),
        ];
        sides.swap(0, follower as usize);
        let [(mover, mover_threats, mover_tally), (opponent, opponent_threats, tally)] = sides;
        let board = Board { mover, opponent, mover_threats, opponent_threats };
        let threats = board.winning_moves(grid);
        if threats.any() {
            return Err(self.blame(Facts { threats, ..Facts::NONE }));
        }
        let ply = node.ply + cells.count() as usize;
        Ok(Node { board, mover: mover_tally, opponent: tally, heights, ply })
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
        let reason = Facts { blocked: reason.blocked & !self.voided_lines, ..reason };
        Proof { claim, reason: reason | self.reason }
    }

    /// What the other side's `reason` for the inner game rests on.
    #[inline(always)]
    pub fn blame(&self, reason: Facts<B, N>) -> Blame<B, N> {
        let (lines, node) = (&self.game.lines, self.node);
        let (_, old_threats, other_tally) = node.holdings(self.follower.after(1));
        let open = !(node.holdings(self.follower).2.touched | self.voided_lines);
        let (rest, mut discs) = (node.board.empty(self.game.grid()) ^ self.cells, reason.cells);
        lines.for_each(lines.through(reason.threats & !old_threats) & open, |line| {
            discs = discs | (line & rest).without_lowest().if_any(B::EMPTY, line);
        });
        Blame { discs, lines: reason.blocked & !other_tally.touched }
    }

    /// The moves that each side has in the sealed columns.
    #[inline(always)]
    fn moves_each(&self) -> i8 {
        (self.cells.count() / 2) as i8
    }
}
