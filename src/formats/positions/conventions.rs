//! What the text of a position leaves unsaid, and its reader must be told.

use strum::{Display, EnumString, VariantNames};

use super::marks::{self, Marks};
use super::{ReadFault, Result, quote};
use crate::board::{Notation, Position, Rules, SwapRule};

/// What the text of a position leaves unsaid. [`Rules`] alone convert into the usual conventions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conventions {
    /// The rules. A FEN or a grid brings its own size.
    pub rules: Rules,
    /// The opening rule of games.
    pub swap_rule: SwapRule,
    /// Whether columns count from 0.
    pub zero_based: bool,
    /// The marks of a board's cells, unless they are usual ones. A FEN has its own.
    pub marks: Option<Marks>,
    /// The order of a board's cells. With `None`, the top row comes first, unless `b` for an empty
    /// cell shows the order of John Tromp's data set.
    pub layout: Option<Layout>,
    /// Whether `o`, `y` or `2` is the first mark, and not `x`, `r` or `1`.
    pub swapped_marks: bool,
    /// Whose discs have the first mark.
    pub first: FirstMark,
}

/// The order in which a board's cells are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Layout {
    /// Row by row from the top, as a board is printed.
    TopFirst,
    /// Row by row from the bottom.
    BottomFirst,
    /// Column by column from the left, and each from its bottom.
    ColumnsFirst,
}

/// Whose discs have the first mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FirstMark {
    /// The player who began.
    #[default]
    Began,
    /// The side to move, as in the input of many networks.
    Mover,
    /// Either player. A board must then show which.
    Either,
}

impl From<Rules> for Conventions {
    fn from(rules: Rules) -> Conventions {
        Conventions { rules, ..Conventions::default() }
    }
}

impl Conventions {
    /// The same conventions with the values of `--marks`, `--layout` and `--first`, where given.
    pub fn with_board_options(
        mut self,
        marks: Option<&str>,
        layout: Option<&str>,
        first: Option<&str>,
    ) -> Result<Conventions> {
        let bad = |option, it, wanted| ReadFault::BadOption { option, value: quote(it), wanted };
        if let Some(text) = marks {
            let wanted = "three different marks of up to 48 bytes, as EMPTY,FIRST,SECOND";
            self.marks = Some(Marks::parse(text).ok_or_else(|| bad("marks", text, wanted))?);
        }
        if let Some(text) = layout {
            let wanted = "top-first, bottom-first or columns-first";
            self.layout = Some(text.parse().map_err(|_| bad("layout", text, wanted))?);
        }
        match first {
            None => {}
            Some("mover") => self.first = FirstMark::Mover,
            Some("either") => self.first = FirstMark::Either,
            Some(mark) => {
                let wanted = "the mark that began, such as o or 2, or else mover or either";
                let place = self.mark(mark).filter(|&place| place > 0);
                self.swapped_marks = place.ok_or_else(|| bad("first", mark, wanted))? == 2;
                self.first = FirstMark::Began;
            }
        }
        Ok(self)
    }

    /// How columns are numbered.
    pub(crate) fn notation(&self) -> Notation {
        if self.zero_based { Notation::ZeroBased } else { Notation::Digits }
    }

    /// Whether `text` is legal moves from the empty board.
    pub(super) fn is_game(&self, text: &str) -> bool {
        Position::new(self.rules).play_text_in(self.notation(), text).is_ok()
    }

    /// The place of `cell` among the marks: 0 for an empty cell, and then the players.
    pub(super) fn mark(&self, cell: &str) -> Option<usize> {
        self.marks.as_ref().map_or_else(|| marks::usual_place(cell), |it| it.place(cell))
    }

    pub(super) fn is_mark(&self, cell: &str) -> bool {
        self.mark(cell).is_some()
    }
}
