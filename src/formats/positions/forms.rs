//! Tells the forms of a position apart by their shape: a board in some form, or else moves.

use super::board::{self, Reading};
use super::grid::{self, is_row};
use super::heading::{holds_no_position, is_prose};
use super::marks::unpack;
use super::names::Field;
use super::scores::verdict;
use super::words::{integer, is_counter, is_damaged, is_digits, is_fen, pieces, split_at_moves};
use super::{Conventions, Layout, ReadFault, Result, quote};
use crate::board::{FenError, Game, Position, Rules};

pub const FEWEST_CELLS: usize = Rules::MIN_SIDE * Rules::MIN_SIDE;

/// Reads `text` and the moves that may follow it, if its `field` or its shape makes it a board.
pub fn board(conventions: &Conventions, field: Field, text: &str) -> Result<Option<Game>> {
    let (text, later) = split_at_moves(text);
    // A `1` is a disc in a grid of digits, but an empty cell among the letters of a FEN.
    let has_runs = || text.contains(['1', '2']) && text.contains(char::is_alphabetic);
    let has_rows = || text.lines().filter(|line| is_row(conventions, line)).nth(1).is_some();
    let is_caption = |it: &&str| is_prose(it) && holds_no_position(conventions.rules, it);
    let nested = || text.split(']').filter(|part| !part.ends_with(')'));
    let by_column = || Conventions { layout: Some(Layout::ColumnsFirst), ..*conventions };
    let start = match (field, is_fen(text)) {
        (Field::Cells, _) => conventions.read_cells(&flat(conventions, text)),
        (Field::Squares, _) => by_column().read_cells(&flat(conventions, text)),
        (Field::Grid, _) => grid::read(conventions, text.lines()),
        (_, true) if !has_runs() && text.split('/').all(|it| is_row(conventions, it)) => {
            grid::read(conventions, text.split('/'))
        }
        (_, true) => fen(conventions, text),
        _ if text.contains('\n') && has_rows() => {
            grid::read(conventions, text.lines().skip_while(is_caption))
        }
        _ if text.matches(']').nth(2).is_some() => grid::read(conventions, nested()),
        _ => match as_cells(conventions, text) {
            Some(cells) => conventions.read_cells(&cells),
            None => return Ok(None),
        },
    };
    moves(conventions, start?, later).map(Some)
}

/// Plays the moves in `text` from `start`. A spreadsheet may have taken them for a number.
pub fn moves(conventions: &Conventions, start: Position, text: &str) -> Result<Game> {
    let (text, later) = split_at_moves(text);
    // `4.453e+03` has all its digits, and `4.45e+03` does not.
    let written = text.find(['e', 'E']).unwrap_or(text.len());
    let is_number = text.contains('.') && !text.starts_with(['0', '+']);
    let number = is_number.then(|| integer(text)).flatten().map(|it| it.to_string());
    let number = number.filter(|it| it.len() < written.min(16) && !text.ends_with('.'));
    let moves = if text.eq_ignore_ascii_case("startpos") { "" } else { text };
    let moves = number.as_deref().unwrap_or(moves);
    let mut game = Game::new(start).under(conventions.swap_rule);
    for moves in [moves, later].into_iter().filter(|moves| !moves.is_empty()) {
        match game.play_text(conventions.notation(), moves) {
            Err(_) if moves.contains('\u{fffd}') => return Err(ReadFault::Undecodable),
            Err(_) if is_damaged(moves) => return Err(ReadFault::SpreadsheetDamage(quote(moves))),
            played => played?,
        }
    }
    Ok(game)
}

fn fen(conventions: &Conventions, text: &str) -> Reading {
    if let Some(it) = text.split(' ').skip(1).find(|it| is_digits(it) && !is_counter(text, it)) {
        let fault = ReadFault::Fen(FenError::BadField(quote(it)));
        return Err(fault.advising("to play on from a board, write FEN moves MOVES"));
    }
    board::choose(conventions, |swap| Ok(Position::from_marked_fen(text, conventions.rules, swap)?))
}

/// The cells in one list, or packed into one word. Tromp's label may follow.
fn flat<'a>(conventions: &Conventions, text: &'a str) -> Vec<&'a str> {
    let mut words: Vec<&str> = pieces(text).collect();
    words.pop_if(|last| verdict(last).is_some());
    if let [packed] = words[..] { unpack(conventions.marks.as_ref(), packed) } else { words }
}

/// The cells in `text`, if it is meant as a board, though a few may be mistyped or unknown.
pub fn as_cells<'a>(conventions: &Conventions, text: &'a str) -> Option<Vec<&'a str>> {
    // Packed digits of any other length are more likely a mistyped game.
    let is_packed = text.len() < FEWEST_CELLS || pieces(text).nth(1).is_none();
    if is_packed && text.len() < conventions.rules.cells() {
        return None;
    }
    let cells = flat(conventions, text);
    let mut others: Vec<_> = cells.iter().filter(|cell| !conventions.is_mark(cell)).collect();
    let are_mostly_marks = 4 * others.len() < cells.len() && cells.len() >= FEWEST_CELLS;
    others.sort_unstable();
    others.dedup();
    // Three marks name too few columns to hold a whole board's discs.
    let is_whole = cells.len() == conventions.rules.cells() && others.len() <= 3;
    let is_board = is_whole || (are_mostly_marks && !is_packed);
    (is_board && !conventions.is_game(text)).then_some(cells)
}
