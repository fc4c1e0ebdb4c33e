//! Reads and writes positions as FEN, such as `7/7/7/7/3y3/2yrr2 r`.

use super::{Cell, CellsError, Player, Position, RowOrder, Rules, RulesError, shortened};

/// Why a FEN was refused. Rows are numbered from 1 at the bottom.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// A character of the board is neither a disc nor a run of empty cells.
    #[error("FEN: {0:?} is not a disc (r, y, x, o) or a number of empty cells")]
    BadCharacter(char),
    /// A row is longer than any board is wide.
    #[error("FEN: row {0} has more than {max} cells", max = Rules::MAX_SIDE)]
    LongRow(usize),
    /// The rows differ in length.
    #[error("FEN: row {row} has {cells} cells, but the bottom row has {width}")]
    #[non_exhaustive]
    RaggedRow {
        /// The row that differs.
        row: usize,
        /// Its length.
        cells: usize,
        /// The length of the bottom row.
        width: usize,
    },
    /// The board has an unsupported size.
    #[error("FEN: {0}")]
    Size(RulesError),
    /// A disc has an empty cell below it.
    #[error("FEN: the disc on {0} is floating")]
    FloatingDisc(Cell),
    /// No game gives the players these numbers of discs.
    #[error("FEN: impossible disc counts: {0} for the first player and {1} for the second")]
    DiscCounts(u32, u32),
    /// The stated side is not the one whose turn the disc counts make it.
    #[error("FEN: wrong side to move: the disc counts make it {}'s turn", symbol(*.0))]
    WrongSide(Player),
    /// Both players have a line.
    #[error("FEN: two winners: both players have a line")]
    TwoWinners,
    /// The loser has played since the game was won.
    #[error("FEN: a disc was played after {} had won", symbol(*.0))]
    PlayedAfterWin(Player),
    /// A field after the board is neither the side to move nor the move number.
    #[error("FEN: {0:?} is not a side to move (r or y) or a move number")]
    BadField(String),
}

// `#[from]` would also make it the source, and a chain of causes would then say it twice.
impl From<RulesError> for FenError {
    fn from(error: RulesError) -> FenError {
        FenError::Size(error)
    }
}

impl Position {
    /// Reads a FEN, which also gives the board's size. The other rules are those of `like`.
    ///
    /// The top row comes first. `r` or `x` is the first player, `y` or `o` the second, and numbers
    /// are runs of empty cells. The side to move and two move counters may follow. Fairy-Stockfish's
    /// form is read too: `P` and `p` for discs, a pocket, and `w` or `b` to move.
    pub fn from_fen(fen: &str, like: Rules) -> Result<Position, FenError> {
        Position::from_marked_fen(fen, like, false)
    }

    /// As [`Position::from_fen`], but if `swapped`, the second player's usual mark began.
    pub(crate) fn from_marked_fen(
        fen: &str,
        like: Rules,
        swapped: bool,
    ) -> Result<Position, FenError> {
        let player = |usual: Player| if swapped { usual.opponent() } else { usual };
        let mut fields = fen.split_whitespace().peekable();
        let (rules, mut cells) =
            read_board(without_pocket(fields.next().unwrap_or_default()), like)?;
        cells.iter_mut().for_each(|cell| *cell = cell.map(player));
        let position =
            Position::from_cells(rules, &cells, RowOrder::BottomFirst).map_err(in_fen)?;

        if let Some(side) = fields.peek().and_then(|field| side(field)) {
            if player(side) != position.side_to_move() {
                return Err(FenError::WrongSide(player(position.side_to_move())));
            }
            fields.next();
        }
        let is_counter = |field: &str| field.parse::<u32>().is_ok();
        let fields: Vec<&str> = fields.collect();
        // Chess has castling and en passant here, and then both counters or none.
        let counters = match &fields[..] {
            ["-", "-", counters @ ..] if counters.len() != 1 => counters,
            counters => counters,
        };
        match counters.iter().enumerate().find(|&(index, field)| index >= 2 || !is_counter(field)) {
            Some((_, field)) => Err(FenError::BadField(shortened(field))),
            None => Ok(position),
        }
    }

    /// The position as a FEN, with the side to move.
    pub fn fen(&self) -> String {
        let mut fen = String::with_capacity(self.rules().cells());
        for row in (0..self.rules().height()).rev() {
            write_row(&mut fen, self, row);
            fen.push(if row > 0 { '/' } else { ' ' });
        }
        fen.push(symbol(self.side_to_move()));
        fen
    }
}

fn symbol(player: Player) -> char {
    match player {
        Player::First => 'r',
        Player::Second => 'y',
    }
}

fn owner(symbol: char) -> Option<Player> {
    match symbol {
        'r' | 'R' | 'x' | 'X' | 'P' => Some(Player::First),
        'y' | 'Y' | 'o' | 'O' | 'p' => Some(Player::Second),
        _ => None,
    }
}

fn side(field: &str) -> Option<Player> {
    match field {
        "w" => Some(Player::First),
        "b" => Some(Player::Second),
        _ => owner(field.parse().ok()?),
    }
}

/// `board` without the discs in hand, as in `[PPpp]`, which the discs on the board imply.
fn without_pocket(board: &str) -> &str {
    let rest = board.strip_suffix(']').map(|rest| rest.trim_end_matches(['P', 'p', '-']));
    rest.and_then(|rest| rest.strip_suffix('[')).unwrap_or(board)
}

fn write_row(fen: &mut String, position: &Position, row: usize) {
    let cells: Vec<Option<Player>> =
        position.rules().columns().map(|column| position.disc_at(Cell { column, row })).collect();
    for run in cells.chunk_by(|left, right| left.is_none() && right.is_none()) {
        match run[0] {
            Some(player) => fen.push(symbol(player)),
            None => *fen += &run.len().to_string(),
        }
    }
}

fn read_row(number: usize, text: &str) -> Result<Vec<Option<Player>>, FenError> {
    let mut cells = Vec::new();
    let mut run = 0;
    for character in text.chars() {
        match character.to_digit(10).filter(|&digit| digit > 0 || run > 0) {
            Some(digit) => {
                let longer = run * 10 + digit as usize;
                cells.resize(cells.len() + longer - run, None);
                run = longer;
            }
            None => {
                cells.push(Some(owner(character).ok_or(FenError::BadCharacter(character))?));
                run = 0;
            }
        }
        if cells.len() > Rules::MAX_SIDE {
            return Err(FenError::LongRow(number));
        }
    }
    Ok(cells)
}

/// The rules `like` with the board's size, and its cells from the bottom row up.
fn read_board(text: &str, like: Rules) -> Result<(Rules, Vec<Option<Player>>), FenError> {
    let mut cells = read_row(1, text.rsplit('/').next().unwrap_or(text))?;
    let (width, height) = (cells.len(), text.split('/').count());
    let rules = like.resized(width, height)?;
    for (row, row_text) in (1..).zip(text.rsplit('/')).skip(1) {
        let more = read_row(row, row_text)?;
        if more.len() != width {
            return Err(FenError::RaggedRow { row, cells: more.len(), width });
        }
        cells.extend(more);
    }
    Ok((rules, cells))
}

fn in_fen(error: CellsError) -> FenError {
    match error {
        CellsError::CellCount(..) => unreachable!("the rows gave the size"),
        CellsError::FloatingDisc(cell) => FenError::FloatingDisc(cell),
        CellsError::DiscCounts(first, second) => FenError::DiscCounts(first, second),
        CellsError::TwoWinners => FenError::TwoWinners,
        CellsError::PlayedAfterWin(winner) => FenError::PlayedAfterWin(winner),
    }
}
