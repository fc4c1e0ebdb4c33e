//! The choices that hold for the whole of one search.

use std::num::NonZeroUsize;

use crate::network::Network;

/// Which lines a search follows to its depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breadth {
    /// All of them, so the search also proves that there is no quicker win within its depth.
    Full,
    /// The likely ones, which plays far better in the same time. Wins and losses that it finds are
    /// still proofs, but finding none proves nothing.
    Selective,
}

/// How to search.
#[derive(Clone, Copy)]
pub struct Approach<'a> {
    /// Which lines to follow.
    pub breadth: Breadth,
    /// The network for the position's rules, or else the hand-made evaluation is used.
    pub network: Option<&'a Network>,
    /// The most threads to use.
    pub threads: NonZeroUsize,
}
