//! The game on a plain grid, with no bitboards. Proofs and tests are checked against it.

#[cfg(test)]
mod testing;

#[cfg(test)]
pub use testing::{for_positions, plain_score, random_game, random_position, varied_rules};

use super::{Cell, Column, Outcome, Player, Position, Rules};

/// A board as a stack of discs for each column.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlainBoard {
    rules: Rules,
    columns: Vec<Vec<Player>>,
}

impl PlainBoard {
    pub fn new(position: &Position) -> PlainBoard {
        let stack =
            |column| (0..).map_while(|row| position.disc_at(Cell { column, row })).collect();
        PlainBoard {
            rules: position.rules(),
            columns: position.rules().columns().map(stack).collect(),
        }
    }

    pub fn ply(&self) -> usize {
        self.columns.iter().map(Vec::len).sum()
    }

    pub fn side_to_move(&self) -> Player {
        Player::at_ply(self.ply())
    }

    pub fn has_room(&self, column: Column) -> bool {
        self.columns[column.index()].len() < self.rules.height()
    }

    /// Drops the next disc into `column`, and says how that ends the game.
    pub fn play(&mut self, column: Column) -> Option<Outcome> {
        let player = self.side_to_move();
        let row = self.columns[column.index()].len();
        self.columns[column.index()].push(player);
        if self.completes_line(Cell { column, row }, player) {
            Some(Outcome::Win(player))
        } else {
            (self.ply() == self.rules.cells()).then_some(Outcome::Draw)
        }
    }

    /// The board's image in a left-right mirror.
    pub fn mirrored(&self) -> PlainBoard {
        PlainBoard { rules: self.rules, columns: self.columns.iter().rev().cloned().collect() }
    }

    pub fn undo(&mut self, column: Column) {
        self.columns[column.index()].pop();
    }

    /// Whether a disc of `player` on `cell` is, or would be, part of a line.
    pub fn completes_line(&self, cell: Cell, player: Player) -> bool {
        let run = |right: isize, up: isize| {
            let disc = |steps: isize| {
                let column =
                    self.columns.get(cell.column.index().checked_add_signed(steps * right)?)?;
                column.get(cell.row.checked_add_signed(steps * up)?).copied()
            };
            (1..).take_while(|&steps| disc(steps) == Some(player)).count()
        };
        let directions = [(0, 1), (1, 0), (1, 1), (1, -1)];
        let in_play = if self.rules.diagonals() { 4 } else { 2 };
        directions[..in_play]
            .iter()
            .any(|&(right, up)| 1 + run(right, up) + run(-right, -up) >= self.rules.line_length())
    }
}
