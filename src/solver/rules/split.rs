//! Playing the left and the right of the board as two games, so that their costs add up instead of
//! multiplying.
//!
//! The side to move is the follower. It moves first in one part, and from then on answers each move
//! in the same part. It must get the last cell of the *held* part and not lose there, and reach its
//! target in the *main* part. Each part is an [inner game](super::inner), with the other one filled.
//!
//! The follower gives up its lines that cross the border. Each of the other side's is the *duty* of
//! one part, which must stop it even if the line's cells in the other part are gifts.

use super::inner::Filling;
use crate::board::{Bits, Geometry, LineSet, Score};
use crate::solver::child::Answer;
use crate::solver::node::{Game, Node, Side};
use crate::solver::question::Question;
use crate::solver::reason::{Facts, Proof};

/// A node, in two parts.
pub struct Split<'a, G: Geometry, const N: usize> {
    game: &'a Game<G, N>,
    pub node: &'a Node<G::Bits, N>,
    pub held: Part<G::Bits, N>,
    pub main: Part<G::Bits, N>,
}

#[derive(Clone, Copy)]
pub struct Part<B, const N: usize> {
    /// The empty cells of its columns, and the lines through those of the other part.
    pub cells: B,
    outer_lines: LineSet<N>,
    /// The side that the follower is in the inner game, and the question there.
    pub seat: Side,
    pub question: Question,
}

impl<'a, B: Bits, G: Geometry<Bits = B>, const N: usize> Split<'a, G, N> {
    /// A split that would prove `target`, with the empty cells of some columns as the `held` part.
    /// `None` if the main part leaves no time for a search. Lines must be four long.
    pub fn new(game: &'a Game<G, N>, node: &'a Node<B, N>, target: Score, held: B) -> Option<Self> {
        let (grid, empty) = (game.grid(), node.board.empty(game.grid()));
        let main = empty ^ held;
        let part = |cells: B, seat, target| {
            let ply = grid.rules.cells() - cells.count() as usize;
            let question = Question::of_side(grid.rules, ply, seat, target);
            let outer_lines = game.lines.through(empty ^ cells);
            question.is_due_after(ply + 1).then_some(Part { cells, outer_lines, seat, question })
        };
        let held_seat = Side::Opponent.after(held.count() as usize);
        let main_seat = held_seat.after(1);
        // Unless it wins first, the follower must get the last cell of the main part too.
        let least = Score::new((main_seat != Side::Opponent.after(main.count() as usize)).into());
        Some(Split {
            game,
            node,
            held: part(held, held_seat, Score::DRAW)?,
            main: part(main, main_seat, target.max(least))?,
        })
    }

    /// The lines that must each be a duty of one part.
    pub fn duties(&self) -> LineSet<N> {
        let duties = self.crossing_lines() & !self.node.mover.touched;
        #[cfg(test)]
        let duties = crate::solver::planted::duties(duties);
        duties
    }

    fn crossing_lines(&self) -> LineSet<N> {
        self.held.outer_lines & self.main.outer_lines
    }

    /// The inner game of `part` with `duties`. The other side may have a winning move there.
    pub fn fill(&self, part: Part<B, N>, duties: LineSet<N>) -> Node<B, N> {
        let (game, node, rest) = (self.game, self.node, part.cells);
        let filled = node.board.empty(game.grid()) ^ rest;
        let (mut gifts, mut threats) = (B::EMPTY, node.board.opponent_threats & rest);
        game.lines.for_each(duties, |line| {
            gifts = gifts | (line & filled);
            threats = threats | (line & rest).sole();
        });
        let voided_lines = part.outer_lines & !duties;
        let filling = Filling { gifts, voids: filled ^ gifts, voided_lines, rest };
        game.fill(node, [Side::Mover, part.seat], filling, threats)
    }

    /// Of the `duties` of `part` on which the other side's `reason` may rest, the one that the other
    /// part can best take over.
    pub fn worst_duty(
        &self,
        part: Part<B, N>,
        duties: LineSet<N>,
        reason: Facts<B, N>,
    ) -> Option<LineSet<N>> {
        let (grid, node) = (self.game.grid(), self.node);
        let (filled, claimed) = (node.board.empty(grid) ^ part.cells, node.claimed_cells(grid));
        let is_blamed = |line: B| {
            let new_threat = (line & part.cells).sole() & !node.board.opponent_threats;
            !(line & filled & !reason.cells).any() || (new_threat & reason.threats).any()
        };
        // A part stops a line most easily if following up would, and else the more gaps it has there.
        let ease = |gaps: B| 4 * i32::from((gaps & claimed).any()) + gaps.count().cast_signed();
        let lines = duties.singles().map(|duty| (duty, self.game.lines.cells_of_few(duty)));
        let blamed = lines.filter(|&(_, line)| is_blamed(line));
        Some(blamed.min_by_key(|&(_, line)| ease(line & part.cells) - ease(line & filled))?.0)
    }

    /// Joins the follower's answers for the two parts, whose duties leave none out.
    pub fn carry_out(&self, held: Answer<B, N>, main: Answer<B, N>) -> Answer<B, N> {
        let reason = held.proof.reason | main.proof.reason;
        let blocked = (held.proof.reason.blocked & !self.held.outer_lines)
            | (main.proof.reason.blocked & !self.main.outer_lines)
            | (self.crossing_lines() & !self.duties());
        let proof = Proof { claim: main.proof.claim, reason: Facts { blocked, ..reason } };
        Answer { cell: held.cell | main.cell, proof }
    }
}
