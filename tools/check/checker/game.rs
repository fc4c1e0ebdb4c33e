use super::board::{Board, Cells, is_even};
use super::lines::Lines;

/// Two players fill the empty cells in turn, from the bottom of a column up. Whoever first takes all
/// the empty cells of one of their own lines wins. Every line in a game has an empty cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Game<const N: usize> {
    pub empty: Cells,
    pub prover: Side<N>,
    pub other: Side<N>,
    pub is_provers_turn: bool,
    /// The claim about the game: that the prover wins, or else only that it does not lose.
    pub must_win: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Side<const N: usize> {
    /// The lines that it can still fill.
    pub lines: Lines<N>,
    /// The cells that would fill one of them.
    pub threats: Cells,
}

impl<const N: usize> Game<N> {
    pub fn start(board: &Board<N>, is_provers_turn: bool, must_win: bool) -> Self {
        let side = Side { lines: board.all_lines, threats: 0 };
        Game { empty: board.cells, prover: side, other: side, is_provers_turn, must_win }
    }

    /// The side to move, and the side that waits.
    fn sides(&self) -> (Side<N>, Side<N>) {
        if self.is_provers_turn { (self.prover, self.other) } else { (self.other, self.prover) }
    }

    /// The moves that win at once.
    pub fn winning_moves(&self, board: &Board<N>) -> Cells {
        self.sides().0.threats & board.playable(self.empty)
    }

    /// The moves after which the other player cannot win at once. No proof rests on this: it only
    /// tells where there is a choice.
    pub fn safe_moves(&self, board: &Board<N>) -> Cells {
        let (playable, threats) = (board.playable(self.empty), self.sides().1.threats);
        let moves = match (playable & threats).count_ones() {
            0 => playable,
            1 => playable & threats,
            _ => 0,
        };
        moves & !(threats >> 1)
    }

    /// The game after a move to `cell`, which is playable and does not win.
    pub fn play(&self, board: &Board<N>, cell: Cells) -> Self {
        let (empty, touched) = (self.empty ^ cell, board.through_cell(cell));
        let (mut mover, waiter) = self.sides();
        mover.threats |= board.threats(mover.lines & touched, empty);
        let waiter = Side { lines: waiter.lines - touched, threats: waiter.threats & !cell };
        let (prover, other) = if self.is_provers_turn { (mover, waiter) } else { (waiter, mover) };
        Game { empty, prover, other, is_provers_turn: !self.is_provers_turn, ..*self }
    }

    /// The *inner* game on `cells`, which are all the empty ones of some columns. The prover keeps
    /// only its lines that need no other cell. The other side has `others_lines`, which each have one
    /// of `cells`, as if it had taken all their other cells.
    ///
    /// The prover must win it, unless this game's claim is not to lose and it gets the last cell.
    /// Otherwise it would have to move first in the other columns.
    pub fn inner(
        &self,
        board: &Board<N>,
        cells: Cells,
        others_lines: Lines<N>,
        is_provers_turn: bool,
    ) -> Self {
        let lines = self.prover.lines - board.through(self.empty ^ cells);
        Game {
            empty: cells,
            prover: Side { lines, threats: self.prover.threats & cells },
            other: Side { lines: others_lines, threats: board.threats(others_lines, cells) },
            is_provers_turn,
            must_win: self.must_win || is_provers_turn == is_even(cells),
        }
    }
}
