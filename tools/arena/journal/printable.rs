//! Makes errors safe to print. Those of `serde` above all repeat the file's text, whatever it is.

use crate::board::excerpt;
use anyhow::anyhow;

/// The most characters that an error keeps from each end of one of its causes.
const CAUSE_END: usize = 150;

/// `error` as one short line.
pub fn printable(error: anyhow::Error) -> anyhow::Error {
    let causes: Vec<String> = error.chain().map(|cause| abridged(&cause.to_string())).collect();
    anyhow!(causes.join(": "))
}

fn abridged(cause: &str) -> String {
    let tail = cause.char_indices().nth_back(CAUSE_END - 1).map_or(0, |(at, _)| at);
    let (head, tail) = cause.split_at(tail);
    excerpt(head, CAUSE_END) + &excerpt(tail, CAUSE_END)
}
