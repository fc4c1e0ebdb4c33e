//! Recognizes the header of a table, and what its columns hold.
//!
//! Spaces set a header's cells apart only if it names both a position and a score. A header such as
//! `pos_01,pos_02,...` says where a board's cells are, and `a1,a2,...` also gives its size.

use crate::board::{Position, Rules};
use crate::formats::positions::csv::{self, Row};
use crate::formats::positions::forms::FEWEST_CELLS;
use crate::formats::positions::names::{Field, known_in_full, known_in_part};
use crate::formats::positions::words::{integer, is_fen, is_json, is_separator, without_comment};
use crate::formats::positions::{ReadFault, Result};

/// Which cells of a row hold what.
pub struct Header {
    pub delimiter: char,
    pub names: Vec<String>,
    /// The columns that are read, apart from a board's cells.
    pub fields: Vec<(usize, Field)>,
    /// The columns that are a board's cells.
    pub cells: Vec<usize>,
    /// The size of the board whose squares name those cells, which are then in order from `a1` up.
    pub squares: Option<String>,
    /// Whether the position's columns are known in full.
    pub is_certain: bool,
}

impl Header {
    /// The header that `line` is, if any: names only, and one at least that is known.
    pub fn parse(rules: Rules, line: &str) -> Option<Header> {
        // `#` can name the column of row numbers.
        let is_numbered = ["#,", "#;", "#\t"].iter().any(|start| line.starts_with(start));
        let line = if is_numbered { line } else { without_comment(line) };
        let line = line.trim_end_matches(is_separator);
        let delimiter = known_in_full(line).map_or_else(|| csv::delimiter(line), |_| ',');
        let row = Row::split(line, delimiter).filter(|_| !is_json(line))?;
        let names = row.cells();
        let (squares, cells) = squares(rules, &names).unzip();
        let mut cells = cells.unwrap_or_else(|| numbered(&names));
        // Columns that are only numbered may end in the score.
        let label = (cells.len() == rules.cells() + 1).then(|| cells.pop()).flatten();
        let known = |how: fn(&str) -> Option<Field>| {
            let others = (0..names.len()).filter(|index| !cells.contains(index));
            others.filter_map(|index| Some((index, how(names[index])?))).collect::<Vec<_>>()
        };
        let mut fields = known(known_in_full);
        fields.extend(label.map(|index| (index, Field::Label)));
        let is_certain = !cells.is_empty() || fields.iter().any(|it| it.1 == Field::Position);
        let has_score = fields.iter().any(|it| it.1.is_score());
        let is_lacking = |it: &(_, Field)| if it.1.is_score() { !has_score } else { !is_certain };
        fields.extend(known(known_in_part).into_iter().filter(is_lacking));

        let is_game = |name: &str| name.len() > 3 && Position::from_moves(rules, name).is_ok();
        let is_board = |name: &str| is_fen(name) || name.contains("://") || name == "startpos";
        let is_data = |it: &&str| is_game(it) || is_board(it) || integer(it).is_some();
        // Words with only spaces between them may as well be prose.
        let is_known = match (delimiter, names.len()) {
            (' ', 2..) => is_certain && has_score,
            _ => fields.iter().any(|it| it.1 == Field::Position || it.1.is_score()),
        };
        let is_header = !cells.is_empty() || (is_known && !names.iter().any(is_data));
        let names = names.iter().map(|&name| name.to_owned()).collect();
        is_header.then_some(Header { delimiter, names, fields, cells, squares, is_certain })
    }

    /// Refuses a header that leaves the position's column in doubt.
    pub fn check(&self) -> Result<()> {
        let positions = self.fields.iter().filter(|it| it.1 == Field::Position);
        let mut names = positions.filter(|_| !self.is_certain).map(|it| &self.names[it.0]);
        match (names.next(), names.next()) {
            (None, _) if !self.is_certain => Err(ReadFault::NoPositionColumn),
            (Some(one), Some(other)) => Err(ReadFault::two_names(one, other, "position")),
            _ => Ok(()),
        }
    }
}

/// The size of the board whose squares are among `names`, and their places.
fn squares(rules: Rules, names: &[&str]) -> Option<(String, Vec<usize>)> {
    let square = |(index, name): (usize, &&str)| {
        let column = name.chars().next()?.to_digit(36)?.checked_sub(9).filter(|&it| it > 0)?;
        Some((column, name.get(1..)?.parse::<u32>().ok()?, index))
    };
    let mut squares: Vec<_> = names.iter().enumerate().filter_map(square).collect();
    // A game in squares may name each of them too.
    let game: Vec<&str> = squares.iter().map(|&(.., index)| names[index]).collect();
    let is_game = Position::from_moves(rules, &game.join(" ")).is_ok();
    squares.sort_unstable();
    let &(width, height, _) = squares.last().filter(|_| !is_game && game.len() >= FEWEST_CELLS)?;
    let all = (1..=width).flat_map(|column| (1..=height).map(move |row| (column, row)));
    let is_whole = all.eq(squares.iter().map(|&(column, row, _)| (column, row)));
    is_whole.then(|| (format!("{width}x{height}"), squares.iter().map(|it| it.2).collect()))
}

/// The places of names that differ only in a number that counts up, as `pos_01` and `pos_02` do.
fn numbered(names: &[&str]) -> Vec<usize> {
    let split = |(index, name): (usize, &&str)| {
        let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
        Some((stem.to_owned(), usize::from(name[stem.len()..].parse::<u8>().ok()?), index))
    };
    let mut numbered: Vec<_> = names.iter().enumerate().filter_map(split).collect();
    numbered.sort_unstable();
    let mut runs = numbered.chunk_by(|left, right| left.0 == right.0 && left.1 + 1 == right.1);
    runs.find(|run| run.len() >= FEWEST_CELLS).into_iter().flatten().map(|it| it.2).collect()
}
