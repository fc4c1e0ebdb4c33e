//! Makes a position from its cells, and checks that they obey the rules.

use super::{Bits, Cell, Grid, Player, Position, Rules};

/// Which row a list of cells starts with. Each row runs from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowOrder {
    /// As a board is printed, and as Kaggle's ConnectX has it.
    TopFirst,
    /// As [`Cell::row`] counts.
    BottomFirst,
}

/// Why cells are not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CellsError {
    /// There are this many cells, and the board of these rules has another number.
    #[error("there are {} cells, but {}x{} has {}", .0, .1.width(), .1.height(), .1.cells())]
    CellCount(usize, Rules),
    /// A disc has an empty cell below it.
    #[error("the disc on {0} is floating")]
    FloatingDisc(Cell),
    /// No game gives the players these numbers of discs.
    #[error("impossible disc counts: {0} for the first player and {1} for the second")]
    DiscCounts(u32, u32),
    /// Both players have a line.
    #[error("two winners: both players have a line")]
    TwoWinners,
    /// The loser has played since this player won.
    #[error("a disc was played after the game was won")]
    PlayedAfterWin(Player),
}

impl Position {
    /// The position with these `cells`, row by row. The disc counts tell whose turn it is.
    ///
    /// ```
    /// use fourfold::{Player, Position, RowOrder, Rules};
    ///
    /// let mut cells = [None; 42];
    /// cells[3] = Some(Player::First);
    /// let position = Position::from_cells(Rules::STANDARD, &cells, RowOrder::BottomFirst)?;
    /// assert_eq!(position, Position::from_moves(Rules::STANDARD, "4")?);
    /// let upside_down = Position::from_cells(Rules::STANDARD, &cells, RowOrder::TopFirst);
    /// assert_eq!(upside_down.unwrap_err().to_string(), "the disc on d6 is floating");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_cells(
        rules: Rules,
        cells: &[Option<Player>],
        order: RowOrder,
    ) -> Result<Position, CellsError> {
        if cells.len() != rules.cells() {
            return Err(CellsError::CellCount(cells.len(), rules));
        }
        let grid = Grid::<u128>::new(rules);
        let mut discs = [0; 2];
        for (index, owners) in cells.chunks(rules.width()).enumerate() {
            let row = match order {
                RowOrder::TopFirst => rules.height() - 1 - index,
                RowOrder::BottomFirst => index,
            };
            for (column, owner) in rules.columns().zip(owners) {
                if let Some(player) = owner {
                    discs[player.index()] |= grid.bit(Cell { column, row });
                }
            }
        }
        check_discs(rules, discs)
    }
}

fn check_discs(rules: Rules, [first, second]: [u128; 2]) -> Result<Position, CellsError> {
    let grid = Grid::new(rules);
    let occupied = first | second;
    let floating = occupied & !(occupied << 1) & !grid.bottom;
    if floating.any() {
        return Err(CellsError::FloatingDisc(grid.cell(floating)));
    }
    if !matches!(first.count().checked_sub(second.count()), Some(0 | 1)) {
        return Err(CellsError::DiscCounts(first.count(), second.count()));
    }
    let position = Position::from_discs(rules, [first, second]);
    let mover = position.side_to_move();
    match (position.lines_of(mover).any(), position.lines_of(mover.opponent()).any()) {
        (true, true) => Err(CellsError::TwoWinners),
        (true, false) => Err(CellsError::PlayedAfterWin(mover)),
        (false, _) => Ok(position),
    }
}
