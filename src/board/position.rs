//! The plain position type that everything outside the hot searches handles.

use super::{Bits, Cell, Column, Grid, Outcome, Player, Rules};

/// A legal position, finished or not. It knows its rules, but not the moves that led to it.
///
/// ```
/// use fourfold::{Column, Outcome, Player, Position, Rules};
///
/// let position = Position::from_moves(Rules::STANDARD, "121212")?;
/// let finished = position.play(Column::new(0))?;
/// assert_eq!(finished.outcome(), Some(Outcome::Win(Player::First)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    discs: [u128; 2],
    outcome: Option<Outcome>,
}

/// Why a disc cannot be dropped into a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The column is beyond the right edge.
    #[error("no such column: the board has {width}")]
    NoSuchColumn {
        /// The number of columns that there are.
        width: usize,
    },
    /// The column has no empty cell.
    #[error("the column is full")]
    ColumnFull,
    /// A player has won, or the board is full.
    #[error("the game is over")]
    GameOver,
}

impl Position {
    /// The empty board.
    pub const fn new(rules: Rules) -> Position {
        Position { rules, discs: [0; 2], outcome: None }
    }

    /// A position from each player's discs, in which only the last to move may have a line.
    pub(crate) fn from_discs(rules: Rules, discs: [u128; 2]) -> Position {
        let mut position = Position { rules, discs, outcome: None };
        let last_mover = position.side_to_move().opponent();
        if position.lines_of(last_mover).any() {
            position.outcome = Some(Outcome::Win(last_mover));
        } else if position.ply() == rules.cells() {
            position.outcome = Some(Outcome::Draw);
        }
        position
    }

    /// The rules of this game.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of discs on the board.
    pub const fn ply(&self) -> usize {
        self.occupied().count_ones() as usize
    }

    /// The number of cells without a disc.
    pub(crate) const fn empty_cells(&self) -> usize {
        self.rules.cells() - self.ply()
    }

    /// Whose turn it is, or would be if the game were not over.
    pub const fn side_to_move(&self) -> Player {
        Player::at_ply(self.ply())
    }

    /// How the game ended, if it has.
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The owner of the disc on `cell`; `None` if the cell is empty or off the board.
    pub fn disc_at(&self, cell: Cell) -> Option<Player> {
        if cell.column.index() >= self.rules.width() || cell.row >= self.rules.height() {
            return None;
        }
        let bit = self.grid().bit(cell);
        [Player::First, Player::Second].into_iter().find(|&player| (self.discs(player) & bit).any())
    }

    /// The cell where a disc dropped into `column` would land.
    pub fn landing_cell(&self, column: Column) -> Result<Cell, IllegalMove> {
        if column.index() >= self.rules.width() {
            return Err(IllegalMove::NoSuchColumn { width: self.rules.width() });
        }
        if self.outcome.is_some() {
            return Err(IllegalMove::GameOver);
        }
        let row = self.height(column);
        if row == self.rules.height() {
            return Err(IllegalMove::ColumnFull);
        }
        Ok(Cell { column, row })
    }

    /// The position after the side to move drops a disc into `column`.
    pub fn play(&self, column: Column) -> Result<Position, IllegalMove> {
        let mut discs = self.discs;
        discs[self.side_to_move().index()] |= self.grid().bit(self.landing_cell(column)?);
        Ok(Position::from_discs(self.rules, discs))
    }

    /// The columns that can be played, from the left. A finished game has none.
    pub fn legal_moves(&self) -> impl Iterator<Item = Column> + Clone + use<> {
        let position = *self;
        self.rules.columns().filter(move |&column| position.landing_cell(column).is_ok())
    }

    /// Each legal move, from the left, with the position that it leads to.
    pub fn children(&self) -> impl Iterator<Item = (Column, Position)> + Clone + use<> {
        let position = *self;
        self.rules.columns().filter_map(move |column| Some((column, position.play(column).ok()?)))
    }

    /// The leftmost move that wins at once.
    pub(crate) fn winning_move(&self) -> Option<Column> {
        let grid = self.grid();
        let wins = grid.threats(self.discs(self.side_to_move()), grid.playable(self.occupied()));
        (self.outcome.is_none() && wins.any()).then(|| grid.cell(wins).column)
    }

    /// The cells of every completed line, by column and then by row.
    pub fn winning_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let grid = self.grid();
        self.lines_of(self.side_to_move().opponent()).singles().map(move |bit| grid.cell(bit))
    }

    /// The empty cells where a disc of `player` would complete a line, playable now or not, by column
    /// and then by row. A finished game has none.
    pub fn threats(&self, player: Player) -> impl Iterator<Item = Cell> + use<> {
        let grid = self.grid();
        let open = if self.outcome.is_none() { grid.cells ^ self.occupied() } else { 0 };
        grid.threats(self.discs(player), open).singles().map(move |bit| grid.cell(bit))
    }

    /// The position's image in a left-right mirror, which has the same score.
    #[must_use]
    pub fn mirrored(&self) -> Position {
        let grid = self.grid();
        Position { discs: self.discs.map(|discs| grid.mirror(discs)), ..*self }
    }

    /// The same discs in a game where diagonal lines do not win.
    pub(crate) fn without_diagonals(&self) -> Position {
        Position::from_discs(self.rules.with_diagonals(false), self.discs)
    }

    /// The discs of `player`, laid out as [`Grid`] describes.
    pub(crate) const fn discs(&self, player: Player) -> u128 {
        self.discs[player.index()]
    }

    /// The number of discs in `column`, which is on the board.
    pub(super) fn height(&self, column: Column) -> usize {
        (self.occupied() & self.grid().column(column)).count() as usize
    }

    pub(super) fn lines_of(&self, player: Player) -> u128 {
        self.grid().in_lines(self.discs(player))
    }

    const fn occupied(&self) -> u128 {
        self.discs[0] | self.discs[1]
    }

    const fn grid(&self) -> Grid<u128> {
        Grid::new(self.rules)
    }
}
