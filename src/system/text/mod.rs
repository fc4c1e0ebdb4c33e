//! Reads text that is not trusted, in bounded space.

mod lines;
mod number;
mod reader;

pub use lines::{LONGEST_LINE, LineReader};
pub use number::number_name;
pub use reader::{TextFault, TextReader};
