//! The size of the board, and which lines win.

use std::fmt;
use std::str::FromStr;

use super::{Column, shortened};

/// The size of the board, the length of a line, and whether diagonal lines win. Every value is a
/// supported game, and is written like `7x6`, `9x7 connect 5` or `6x6 without diagonals`.
///
/// ```
/// use fourfold::Rules;
///
/// let rules: Rules = "8x8".parse()?;
/// assert_eq!(rules.cells(), 64);
/// assert_eq!(rules.with_line_length(5)?.to_string(), "8x8 connect 5");
/// assert!(Rules::new(12, 12).is_err());
/// # Ok::<(), fourfold::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    width: u8,
    height: u8,
    diagonals: bool,
    line_length: u8,
}

/// Why rules were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The text is not of the form `WxH`.
    #[error("'{}' is not a board size: write columns by rows, like 7x6", .0.escape_debug())]
    NotASize(String),
    /// There are too few or too many columns.
    #[error("a board has {min} to {max} columns, not {0}", min = Rules::MIN_SIDE, max = Rules::MAX_SIDE)]
    Width(usize),
    /// There are too few or too many rows.
    #[error("a board has {min} to {max} rows, not {0}", min = Rules::MIN_SIDE, max = Rules::MAX_SIDE)]
    Height(usize),
    /// The board does not fit in a bitboard.
    #[error("{0}x{1} is too large: columns * (rows + 1) must be at most 128")]
    TooLarge(usize, usize),
    /// Lines are too short or too long.
    #[error("a line has {min} to {max} discs, not {0}", min = Rules::MIN_LINE_LENGTH, max = Rules::MAX_LINE_LENGTH)]
    LineLength(usize),
    /// No line of this length fits a board of this width and height.
    #[error("a line of {0} does not fit on {1}x{2}")]
    NoRoomForLine(usize, usize, usize),
}

impl Rules {
    /// Seven columns, six rows, lines of four, diagonals on.
    pub const STANDARD: Rules = Rules::known(7, 6);
    /// The fewest columns or rows that a board has.
    pub const MIN_SIDE: usize = 4;
    /// The most columns or rows that a board has.
    pub const MAX_SIDE: usize = 12;

    /// The fewest discs that a line has.
    pub const MIN_LINE_LENGTH: usize = 3;
    /// The most discs that a line has.
    pub const MAX_LINE_LENGTH: usize = 6;

    /// A board of `width` columns and `height` rows, with lines of four and diagonals on.
    pub fn new(width: usize, height: usize) -> Result<Rules, RulesError> {
        let sides = Rules::MIN_SIDE..=Rules::MAX_SIDE;
        if !sides.contains(&width) {
            return Err(RulesError::Width(width));
        }
        if !sides.contains(&height) {
            return Err(RulesError::Height(height));
        }
        let rules = Rules::known(width as u8, height as u8);
        if rules.bits() > u128::BITS {
            return Err(RulesError::TooLarge(width, height));
        }
        Ok(rules)
    }

    /// The rules with all four of their parts given.
    pub fn from_parts(
        (width, height): (usize, usize),
        line_length: usize,
        diagonals: bool,
    ) -> Result<Rules, RulesError> {
        Rules::new(width, height)?.with_diagonals(diagonals).with_line_length(line_length)
    }

    /// A size that the caller knows to be supported.
    pub(crate) const fn known(width: u8, height: u8) -> Rules {
        Rules { width, height, diagonals: true, line_length: 4 }
    }

    /// The same rules, with diagonal lines switched on or off.
    #[must_use]
    pub const fn with_diagonals(self, diagonals: bool) -> Rules {
        Rules { diagonals, ..self }
    }

    /// The same rules, with lines of `length` discs, which must fit across or upright.
    pub fn with_line_length(self, length: usize) -> Result<Rules, RulesError> {
        if !(Rules::MIN_LINE_LENGTH..=Rules::MAX_LINE_LENGTH).contains(&length) {
            return Err(RulesError::LineLength(length));
        }
        if length > self.width().max(self.height()) {
            return Err(RulesError::NoRoomForLine(length, self.width(), self.height()));
        }
        Ok(Rules { line_length: length as u8, ..self })
    }

    /// The same lines, on a board of `width` columns and `height` rows.
    pub fn resized(self, width: usize, height: usize) -> Result<Rules, RulesError> {
        Rules::from_parts((width, height), self.line_length(), self.diagonals)
    }

    /// All that tells these rules from any others, for keys and files: the columns, the rows, 1 if
    /// diagonals win, and the discs in a line.
    #[doc(hidden)]
    pub const fn identity(self) -> [u8; 4] {
        let Rules { width, height, diagonals, line_length } = self;
        [width, height, diagonals as u8, line_length]
    }

    /// The rules with this [`Rules::identity`], if there are any.
    pub(crate) fn from_identity(identity: [u8; 4]) -> Option<Rules> {
        let [width, height, diagonals @ (0 | 1), line_length] = identity else { return None };
        Rules::from_parts((width.into(), height.into()), line_length.into(), diagonals == 1).ok()
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of cells, which is the length of the longest game.
    #[inline]
    pub const fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// Whether diagonal lines win.
    #[inline]
    pub const fn diagonals(self) -> bool {
        self.diagonals
    }

    /// The number of discs in a row that win.
    #[inline]
    pub const fn line_length(self) -> usize {
        self.line_length as usize
    }

    /// That number as a title has it, such as "Four".
    #[doc(hidden)]
    pub const fn line_length_name(self) -> &'static str {
        ["Three", "Four", "Five", "Six"][self.line_length() - Rules::MIN_LINE_LENGTH]
    }

    /// Every column, from the left.
    #[inline]
    pub fn columns(self) -> impl DoubleEndedIterator<Item = Column> + ExactSizeIterator + Clone {
        (0..self.width).map(Column::new)
    }

    /// The column's image in a left-right mirror.
    pub(crate) fn mirror(self, column: Column) -> Column {
        Column::new(self.width - 1 - column.index() as u8)
    }

    /// The bits that one column takes in a bitboard.
    #[inline]
    pub(crate) const fn stride(self) -> u32 {
        self.height as u32 + 1
    }

    /// The bits that the whole board takes in a bitboard.
    #[inline]
    pub(crate) const fn bits(self) -> u32 {
        self.width as u32 * self.stride()
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::STANDARD
    }
}

/// Reads a size such as `7x6`. Lines are four long, and diagonals are on.
impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Rules, RulesError> {
        let side = |digits: &str| digits.trim().parse::<usize>().ok();
        let (width, height) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| side(width).zip(side(height)))
            .ok_or_else(|| RulesError::NotASize(shortened(text)))?;
        Rules::new(width, height)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)?;
        if self.line_length != Rules::STANDARD.line_length {
            write!(f, " connect {}", self.line_length)?;
        }
        f.write_str(if self.diagonals { "" } else { " without diagonals" })
    }
}
