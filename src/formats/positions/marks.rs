//! The marks that stand for discs and for empty cells.

use arrayvec::ArrayString;

use super::words::{integer, is_digits, plain};

/// A mark has room for a chat's name of an emoji.
type Mark = ArrayString<48>;

/// The marks of an empty cell, the first player and the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks([Mark; 3]);

impl Marks {
    /// Reads `EMPTY,FIRST,SECOND`. Boards give a blank cell as a dot, so a blank mark is one too.
    pub fn parse(text: &str) -> Option<Marks> {
        let text = plain(text);
        let mark = |text: &str| Mark::from(if text.is_empty() { "." } else { text }).ok();
        let marks: Option<Vec<Mark>> = text.split(',').map(str::trim).map(mark).collect();
        let marks @ [empty, first, second] = marks?.try_into().ok()?;
        (empty != first && empty != second && first != second).then_some(Marks(marks))
    }

    pub(super) fn place(&self, cell: &str) -> Option<usize> {
        let exactly = self.0.iter().position(|mark| mark == cell);
        exactly.or_else(|| self.0.iter().position(|mark| is_same(mark, cell)))
    }
}

pub fn usual_place(cell: &str) -> Option<usize> {
    Some(match cell {
        "." | "0" | "-" | "_" | "b" | "B" | "null" | "·" | "⚪" | "⚫" | "⬜" | "⬛" => 0,
        "x" | "X" | "r" | "R" | "1" | "🔴" | "🟥" | "❌" => 1,
        "o" | "O" | "y" | "Y" | "2" | "🟡" | "🟨" | "🔵" | "⭕" => 2,
        _ if cell.eq_ignore_ascii_case("red") => 1,
        _ if cell.eq_ignore_ascii_case("yellow") => 2,
        _ if number(cell)? == -1 => 2,
        _ => usize::try_from(number(cell)?).ok().filter(|&place| place <= 2)?,
    })
}

/// Whether two cells differ only in case, or in how a number is written.
pub fn is_same(one: &str, other: &str) -> bool {
    one.eq_ignore_ascii_case(other) || number(one).is_some_and(|it| number(other) == Some(it))
}

/// Digits that start with a zero are packed cells, and no number.
fn number(cell: &str) -> Option<i64> {
    integer(cell).filter(|_| !(cell.len() > 1 && cell.starts_with('0') && is_digits(cell)))
}

/// The cells that are packed into `word`: stated marks, names such as `:red_circle:`, or characters.
pub fn unpack<'a>(stated: Option<&Marks>, mut word: &'a str) -> Vec<&'a str> {
    let mut cells = Vec::with_capacity(word.len());
    while let Some(first) = word.chars().next() {
        let marks = stated.iter().flat_map(|it| &it.0).filter(|it| word.starts_with(it.as_str()));
        let name = || word.strip_prefix(':')?.find(':').map(|end| end + 2);
        let length = marks.map(|mark| mark.len()).max().or_else(name).unwrap_or(first.len_utf8());
        let (cell, rest) = word.split_at(length);
        cells.push(cell);
        word = rest;
    }
    cells
}
