//! What users give and get: position files, JSON, and explanations in words.

mod grading;
mod json;
mod positions;
mod wording;

pub use positions::*;
