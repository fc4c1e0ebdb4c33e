//! Plays out forced moves, which need neither a node nor an entry, and carries proofs back up.

use crate::board::{Bits, Geometry, LineSet, Score};
use crate::solver::node::{Game, Node, Side};
use crate::solver::question::Question;
use crate::solver::reason::{Facts, Proof, discs_behind};

/// How forced moves end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending<B> {
    /// The side to move has these safe moves, and the choice matters.
    Choice(B),
    /// The attacker is to play its last disc before the deadline, and has no winning move.
    Deadline,
    /// The side to move loses to the next disc.
    NoSafeMove,
}

impl<G: Geometry, const N: usize> Game<G, N> {
    /// Moves `node` on for as long as the side to move has one safe move, or any will do.
    #[inline(always)]
    pub fn play_forced_moves(
        &self,
        node: &mut Node<G::Bits, N>,
        question: Question,
    ) -> Ending<G::Bits> {
        loop {
            let (playable, threats) =
                (node.board.playable(self.grid()), node.board.opponent_threats);
            let (moves, plies_left) = (playable & !(threats >> 1), question.plies_left(node.ply));
            let to_block = playable & threats;
            if !to_block.any() && moves.several() && plies_left > 2 {
                return Ending::Choice(moves);
            }
            if plies_left == 1 {
                return Ending::Deadline;
            }
            let moves = node.board.safe_moves(self.grid());
            if !moves.any() {
                return Ending::NoSafeMove;
            }
            *node = self.play(node, moves.lowest());
        }
    }

    /// The proof for the side not to move in `node`, where forced moves end without a choice.
    #[inline(always)]
    pub fn prove_ending(
        &self,
        node: &Node<G::Bits, N>,
        ending: Ending<G::Bits>,
    ) -> Proof<G::Bits, N> {
        if ending == Ending::Deadline {
            let claim = -Score::win_with_disc(self.grid().rules, node.ply + 3);
            Proof { claim, reason: self.no_win_at_once(node) }
        } else {
            self.against_the_rest(node, G::Bits::EMPTY)
        }
    }

    /// Turns the `proof` of `prover`, a side of `parent`, from one for `end` into one for the move
    /// to `cell`, whose forced moves lead there.
    #[inline(always)]
    pub fn carry_up(
        &self,
        parent: &Node<G::Bits, N>,
        cell: G::Bits,
        end: &Node<G::Bits, N>,
        prover: Side,
        proof: Proof<G::Bits, N>,
    ) -> Proof<G::Bits, N> {
        let (_, old_threats, _) = parent.holdings(prover);
        // What the prover's own moves establish, it need not rely on.
        let mut gained = Facts::NONE;
        if prover == Side::Mover {
            gained = self.gained_by(parent, cell);
        }
        let mut on_the_way = Proof::VACUOUS;
        if end.ply > parent.ply + 1 {
            let mut node = self.play(parent, cell);
            loop {
                let moves = node.board.safe_moves(self.grid());
                if prover.after(node.ply - parent.ply) == Side::Mover {
                    gained = gained | self.gained_by(&node, moves.lowest());
                } else {
                    let used = proof.reason.cells | on_the_way.reason.cells | gained.cells;
                    let rest = self.against_the_rest(&node, moves);
                    let reason =
                        self.spell_out(&node, Side::Opponent, rest.reason, old_threats, used);
                    on_the_way = on_the_way.join(Proof { reason: reason.without(gained), ..rest });
                }
                if node.ply + 1 == end.ply {
                    break;
                }
                node = self.play(&node, moves.lowest());
            }
        }
        let (side, used) =
            (prover.after(end.ply - parent.ply), on_the_way.reason.cells | gained.cells);
        let reason = self.spell_out(end, side, proof.reason, old_threats, used);
        on_the_way.join(Proof { reason: reason.without(gained), ..proof })
    }

    /// The `reason` of `side` in `node`, with the discs of a line in place of each threat that is
    /// not among the `old_threats`. It prefers lines whose discs are `used` anyway.
    #[inline(always)]
    fn spell_out(
        &self,
        node: &Node<G::Bits, N>,
        side: Side,
        mut reason: Facts<G::Bits, N>,
        old_threats: G::Bits,
        used: G::Bits,
    ) -> Facts<G::Bits, N> {
        for threat in (reason.threats & !old_threats).singles() {
            let ((own, _, tally), used) = (node.holdings(side), used | reason.cells);
            let (.., others) = node.holdings(side.after(1));
            let candidates = tally.paired & !others.touched;
            reason.cells = reason.cells
                | discs_behind(self.grid(), &self.lines, threat, own, candidates, used);
        }
        Facts { threats: reason.threats & old_threats, ..reason }
    }

    /// The proof that no move wins at once, and that all but the `safe_moves` lose to a threat.
    #[inline(always)]
    pub fn against_the_rest(
        &self,
        node: &Node<G::Bits, N>,
        safe_moves: G::Bits,
    ) -> Proof<G::Bits, N> {
        let playable = node.board.playable(self.grid());
        let unsafe_moves = playable ^ safe_moves;
        let to_block = playable & node.board.opponent_threats;
        // One playable threat punishes every other move. Only the block may need a second.
        let first = to_block.lowest();
        let second =
            to_block.without_lowest().if_any(to_block.without_lowest().lowest(), first << 1);
        let forcing = (unsafe_moves & !first).if_any(first, G::Bits::EMPTY)
            | (unsafe_moves & first).if_any(second, G::Bits::EMPTY);
        let threats = to_block.if_any(forcing, unsafe_moves << 1);
        let reason = Facts { threats, ..self.no_win_at_once(node) };
        Proof { claim: Score::win_with_disc(self.grid().rules, node.ply + 2), reason }
    }

    /// Why the side to move has no winning move: each line that one more disc fills is blocked.
    #[inline(always)]
    fn no_win_at_once(&self, node: &Node<G::Bits, N>) -> Facts<G::Bits, N> {
        let grid = self.grid();
        let playable = node.board.playable(grid);
        let (mut once, mut twice) = (LineSet::EMPTY, LineSet::EMPTY);
        for cell in playable.singles() {
            let lines = self.lines.through_cell(cell);
            twice = twice | (once & lines) | self.lines.above_cell(cell);
            once = once | lines;
        }
        Facts {
            cells: playable & grid.upright_tops(grid.cells),
            blocked: once & !twice,
            ..Facts::NONE
        }
    }
}
