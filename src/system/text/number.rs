//! Small numbers in words.

const NAMES: [&str; 7] = ["Zero", "One", "Two", "Three", "Four", "Five", "Six"];

/// `number` as a title has it, such as "Four". Larger numbers than lines need stay in digits.
pub fn number_name(number: usize) -> String {
    NAMES.get(number).map_or_else(|| number.to_string(), |&name| name.to_owned())
}
