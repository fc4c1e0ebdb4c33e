//! The orders of a board's cells.

use strum::{Display, EnumString, VariantNames};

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
