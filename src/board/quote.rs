//! Keeps errors short, however long the bad text is.

/// The most characters of bad text that an error repeats.
const LONGEST_QUOTE: usize = 16;

/// As much of `text` as an error repeats.
pub fn shortened(text: &str) -> String {
    text.chars().take(LONGEST_QUOTE).collect()
}
