//! Reads and writes moves.

use super::game_record::{bare_moves, is_separator, linked_moves};
use super::{Column, MoveError, MoveFault, Position, Rules};

/// How columns are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `1` is the leftmost column.
    Digits,
    /// `a` is the leftmost column.
    Letters,
    /// `0` is the leftmost column.
    ZeroBased,
}

impl Notation {
    /// Digits wherever one digit names every column, and letters on wider boards.
    pub fn for_rules(rules: Rules) -> Notation {
        Notation::Digits.packable(rules)
    }

    /// The name of `column`.
    pub fn column(self, column: Column) -> String {
        match self {
            Notation::Digits => column.number().to_string(),
            Notation::Letters => column.letter().to_string(),
            Notation::ZeroBased => column.index().to_string(),
        }
    }

    /// `moves` as one token that [`Position::from_moves`] reads back under `rules`.
    pub fn pack(rules: Rules, moves: &[Column]) -> String {
        Notation::Digits.packed(rules, moves)
    }

    /// `moves` as one token, in letters if this notation cannot be packed under `rules`.
    pub(crate) fn packed(self, rules: Rules, moves: &[Column]) -> String {
        moves.iter().map(|&column| self.packable(rules).column(column)).collect()
    }

    /// This notation if it names every column with one character, and otherwise letters.
    pub(crate) fn packable(self, rules: Rules) -> Notation {
        if self.has_one_digit_columns(rules) { self } else { Notation::Letters }
    }

    fn has_one_digit_columns(self, rules: Rules) -> bool {
        self.first_number() + rules.width() <= 10
    }

    /// The number that is read as the leftmost column.
    fn first_number(self) -> usize {
        usize::from(self != Notation::ZeroBased)
    }
}

impl Position {
    /// The position that the moves in `text` reach from the empty board.
    ///
    /// Moves are digits (`4453`), letters (`ddec`), squares (`d1`) or drops (`P@d1`), all packed or
    /// each set apart by spaces or commas. On boards wider than 9, a run of digits is one column.
    /// They may be numbered (`1. d1 d2 2. e1`), in brackets, or the `?pos=` of a solver's link.
    pub fn from_moves(rules: Rules, text: &str) -> Result<Position, MoveError> {
        Ok(Position::new(rules).play_text(text)?.0)
    }

    /// Plays the moves in `text`, written as for [`Position::from_moves`], and gives the position
    /// that they reach and their columns.
    pub fn play_text(&self, text: &str) -> Result<(Position, Vec<Column>), MoveError> {
        self.play_text_in(Notation::Digits, text)
    }

    /// As [`Position::play_text`], with numbers that count as in `notation`.
    pub(crate) fn play_text_in(
        &self,
        notation: Notation,
        text: &str,
    ) -> Result<(Position, Vec<Column>), MoveError> {
        // How a link counts is up to its site.
        let (notation, text) =
            linked_moves(text).map_or((notation, text), |it| (Notation::Digits, it));
        let (moves, bad_number) = bare_moves(text);
        let is_packed = moves == text && is_one_word(text);
        let mut position = *self;
        let mut columns = Vec::new();
        for written in split_moves(self.rules(), notation, &moves, is_packed) {
            let (column, child) = written?.play(&position)?;
            position = child;
            columns.push(column);
        }
        bad_number.map_or(Ok((position, columns)), Err)
    }

    /// Reads `text` as alternatives for the next move, each of which must be legal here. Its numbers
    /// count as in `notation`.
    #[doc(hidden)]
    pub fn parse_choices(&self, notation: Notation, text: &str) -> Result<Vec<Column>, MoveError> {
        split_moves(self.rules(), notation, text, is_one_word(text))
            .map(|written| Ok(written?.play(self)?.0))
            .collect()
    }
}

/// One move as it was written, not yet checked against a position.
struct Written<'a> {
    number: usize,
    text: &'a str,
    column_number: usize,
    /// The number of the leftmost column.
    first_number: usize,
    row_number: Option<usize>,
}

impl Written<'_> {
    fn play(&self, position: &Position) -> Result<(Column, Position), MoveError> {
        self.try_play(position).map_err(|fault| MoveError::new(self.number, self.text, fault))
    }

    fn try_play(&self, position: &Position) -> Result<(Column, Position), MoveFault> {
        let index =
            self.column_number.checked_sub(self.first_number).ok_or(MoveFault::ColumnZero)?;
        let last = position.rules().width() - 1;
        if self.first_number == 0 && index > last {
            return Err(MoveFault::PastLastColumn { last });
        }
        let column = Column::new(u8::try_from(index).unwrap_or(u8::MAX));
        if let Some(row) = self.row_number {
            let lands_on = position.landing_cell(column)?.row + 1;
            if row != lands_on {
                return Err(MoveFault::WrongRow { lands_on });
            }
        }
        Ok((column, position.play(column)?))
    }
}

fn is_one_word(text: &str) -> bool {
    !text.trim_matches(is_separator).contains(is_separator)
}

/// The moves in `text`. Unless it `is_packed`, each word is one move, so that a score or an ID
/// never passes for more moves. Callers stop at the first error, which would otherwise repeat.
fn split_moves(
    rules: Rules,
    notation: Notation,
    text: &str,
    is_packed: bool,
) -> impl Iterator<Item = Result<Written<'_>, MoveError>> {
    let starts_with_digit = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    let mut text = text.trim_start_matches(is_separator);
    let in_digits = starts_with_digit(text);
    let takes_one_digit = is_packed && notation.has_one_digit_columns(rules);
    (1..).map_while(move |number| {
        if text.is_empty() {
            return None;
        }
        let fault = |fault| {
            let word = text.split(is_separator).next().unwrap_or(text);
            Some(Err(MoveError::new(number, word, fault)))
        };
        let Some(written) = first_move(notation, number, text, takes_one_digit) else {
            return fault(MoveFault::NotAMove);
        };
        let rest = &text[written.text.len()..];
        if is_packed && starts_with_digit(text) != in_digits {
            return fault(MoveFault::MixedNotations);
        }
        if !is_packed && rest.starts_with(|next| !is_separator(next)) {
            let has_more = first_move(notation, number, rest, true).is_some();
            return fault(if has_more { MoveFault::NotOneMove } else { MoveFault::NotAMove });
        }
        text = rest.trim_start_matches(is_separator);
        Some(Ok(written))
    })
}

/// The move at the very start of `text`.
fn first_move(
    notation: Notation,
    number: usize,
    text: &str,
    takes_one_digit: bool,
) -> Option<Written<'_>> {
    let digits_from = |start: usize| {
        let length = text.bytes().skip(start).take_while(u8::is_ascii_digit).count();
        &text[start..start + length]
    };
    // Only overflow can fail here, and such a number is off every board too.
    let value = |digits: &str| digits.parse().unwrap_or(usize::MAX);

    if text.starts_with(|first: char| first.is_ascii_digit()) {
        let text = if takes_one_digit { &text[..1] } else { digits_from(0) };
        // Where columns count from 0, `01` may be two of them.
        if notation == Notation::ZeroBased && text.len() > 1 && text.starts_with('0') {
            return None;
        }
        let (column_number, first_number) = (value(text), notation.first_number());
        return Some(Written { number, text, column_number, first_number, row_number: None });
    }
    let start = if text.starts_with("P@") || text.starts_with("p@") { 2 } else { 0 };
    let letter = text.as_bytes().get(start)?.to_ascii_lowercase();
    let index = (b'a'..).take(Rules::MAX_SIDE).position(|name| name == letter)?;
    let row = digits_from(start + 1);
    Some(Written {
        number,
        text: &text[..start + 1 + row.len()],
        column_number: index + 1,
        first_number: 1,
        row_number: (!row.is_empty()).then(|| value(row)),
    })
}
