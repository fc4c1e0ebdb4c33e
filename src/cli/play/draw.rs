//! Turns boards, discs and lines into text.

use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use itertools::Itertools;

use super::lines::WinningLine;
use super::preset::{Look, Side};
use crate::board::{Cell, Column, Game, Notation, Player, Rules};

/// A look, with what stdout can show beyond plain text.
#[derive(Clone, Copy)]
pub struct Painter {
    look: &'static Look,
    /// Whether the numbers of columns count from 1 or from 0.
    pub numbering: Notation,
    /// Brackets round the last disc and the winning ones. Without them, as in a pipe, spaces alone
    /// part the cells.
    marks: bool,
    /// ANSI colours.
    colour: bool,
}

impl Painter {
    pub fn new(look: &'static Look, numbering: Notation) -> Painter {
        let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Painter { look, numbering, marks: io::stdout().is_terminal(), colour }
    }

    pub fn side(self, player: Player) -> &'static Side {
        &self.look.sides[player.index()]
    }

    /// A side's name with its disc, as in `Red (x)`.
    pub fn player(self, player: Player) -> String {
        let (side, disc) = (self.side(player), self.disc(player, false));
        if side.name.chars().eq([side.letter]) { disc } else { format!("{} ({disc})", side.name) }
    }

    /// The name that the header gives `column`.
    pub fn column(self, rules: Rules, column: Column) -> String {
        let notation = match self.look.notation {
            Notation::Digits => self.numbering.packable(rules),
            letters => letters,
        };
        notation.column(column).to_uppercase()
    }

    /// The names of all columns, as in `1-7`.
    pub fn column_range(self, rules: Rules) -> String {
        let leftmost = Column::new(0);
        format!("{}-{}", self.column(rules, leftmost), self.column(rules, rules.mirror(leftmost)))
    }

    /// The header and the rows, with no newline at the end.
    pub fn board(self, game: &Game) -> String {
        let rules = game.position.rules();
        let label_width = if self.look.row_numbers { rules.height().to_string().len() } else { 0 };
        let names = rules.columns().map(|column| self.column(rules, column)).join(" ");
        let mut rows = (0..rules.height()).rev().map(|row| {
            let label = if self.look.row_numbers { (row + 1).to_string() } else { String::new() };
            format!("{label:>label_width$}{}", self.row(game, row).trim_end())
        });
        format!("{:label_width$} {names}\n{}", "", rows.join("\n"))
    }

    /// Where a winning line lies, in words.
    pub fn line(self, rules: Rules, line: WinningLine) -> String {
        let [left, right] = [line.first, line.last].map(|cell| self.column(rules, cell.column));
        let [from, to] = [line.first, line.last].map(|cell| cell.row + 1);
        let place = if from == to {
            format!("across row {from}, columns {left} to {right}")
        } else if left == right {
            format!("up column {left}, rows {from} to {to}")
        } else {
            format!("diagonally from column {left} row {from} to column {right} row {to}")
        };
        format!("Line of {} {place}.", line.length)
    }

    /// One row, with a space or a bracket on each side of every cell.
    fn row(self, game: &Game, row: usize) -> String {
        let (position, last_disc) = (game.position, game.cells().pop());
        let winning: Vec<Cell> = position.winning_cells().collect();
        let (open, close) = if winning.is_empty() { ('(', ')') } else { ('[', ']') };
        let gap = |marked_before, marked_after| match (marked_before, marked_after) {
            (false, true) if self.marks => open,
            (true, false) if self.marks => close,
            _ => ' ',
        };
        let mut text = String::new();
        let mut marked_before = false;
        for cell in position.rules().columns().map(|column| Cell { column, row }) {
            let wins = winning.contains(&cell);
            let marked = wins || last_disc == Some(cell);
            text.push(gap(marked_before, marked));
            text += &match position.disc_at(cell) {
                Some(player) => self.disc(player, wins),
                None => self.styled(self.look.empty, Style::new().dimmed()),
            };
            marked_before = marked;
        }
        text.push(gap(marked_before, false));
        text
    }

    fn disc(self, player: Player, wins: bool) -> String {
        let side = self.side(player);
        let symbol = if self.colour { side.shape } else { side.letter };
        let style = side.colour.on_default().bold();
        self.styled(if wins { symbol.to_ascii_uppercase() } else { symbol }, style)
    }

    fn styled(self, symbol: char, style: Style) -> String {
        if self.colour { format!("{style}{symbol}{style:#}") } else { symbol.to_string() }
    }
}
