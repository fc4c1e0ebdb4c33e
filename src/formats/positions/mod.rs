//! Reads positions as people bring them: one from a string, or a stream of them from a file.
//!
//! A file's bytes become lines in `source`. Its start decides among the
//! `readers`, each of which only takes text apart, into an `entry`. One function there validates
//! every entry, under the `conventions` that the caller has stated.
//!
//! The reader does not guess. Every part of a line is used, or stands under a name that can be
//! ignored, or is an error.

mod board;
mod conventions;
mod csv;
mod entry;
mod error;
mod forms;
mod grid;
mod heading;
mod marks;
mod names;
mod openings;
mod reader;
mod readers;
mod scores;
mod setup;
mod source;
mod words;

pub use conventions::{Conventions, FirstMark, Layout};
pub use entry::Record;
pub use error::{ReadError, ReadFault};
use error::{Result, quote};
pub use heading::format_line;
pub use marks::Marks;
pub use openings::read_openings;
pub use reader::PositionReader;
pub use readers::Format;
pub use scores::ScoreColumn;
pub use setup::Setup;
