//! Reads text that is not trusted, in bounded space.

mod lines;
mod reader;

pub use lines::{LONGEST_LINE, LineReader};
pub use reader::{TextFault, TextReader};
