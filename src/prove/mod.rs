//! Proofs that take minutes to months: they resume, spread over machines, and can be checked.
//!
//! The solver settles small `problem`s, and the `answer`s go into a `journal`. The `graph` of the
//! top of the proof follows from them, and the `plan` says which of its leaves to try next. Once the
//! root is settled, the graph without its dead branches is the proof, a `tree`.

mod answer;
mod attempt;
mod calibration;
mod certify;
mod extract;
mod forecast;
mod graph;
mod job;
mod journal;
mod lines;
mod output;
mod plan;
mod problem;
mod team;
#[cfg(test)]
mod tests;
mod tree;
mod verdicts;
mod words;

pub use certify::{Certificate, CertifyError, Extent};
pub use extract::extract;
pub use forecast::nodes_left;
pub use graph::Graph;
pub use job::Job;
pub use journal::{Journal, JournalContents};
pub use lines::{Lines, ProofTreeError};
pub use plan::{current_claim, open_leaves};
pub use problem::{Claim, canonical};
pub use team::Team;
pub use tree::{Leaf, ProofTree, result_word};
