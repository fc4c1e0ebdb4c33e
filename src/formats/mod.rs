//! What users give and get: position files, and JSON.

mod json;
mod positions;

pub use positions::*;
