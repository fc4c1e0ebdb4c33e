//! Lets threads that search one tree, in one move order, keep out of each other's way.
//!
//! All of this only steers the threads. Proofs travel through the table alone.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::board::Bits;
use crate::solver::node::Node;
use crate::solver::question::Question;
use crate::solver::table::heights::Key;

const MARKS: usize = 2048;

/// Marks on the positions that some thread is in. A clash only loses a mark.
pub struct Marks([AtomicU64; MARKS]);

impl Marks {
    pub fn new() -> Marks {
        Marks([const { AtomicU64::new(0) }; _])
    }

    /// The place and the value of the mark for `node`.
    fn of<B: Bits, const N: usize>(&self, node: &Node<B, N>) -> (&AtomicU64, u64) {
        let discs: u128 = node.board.mover.into();
        let heights = Key::default().at(node.heights).hash();
        let id = Key(heights ^ discs as u64 ^ (discs >> u64::BITS) as u64).hash();
        (&self.0[id as usize % MARKS], id)
    }
}

/// One thread's part in a shared search.
pub struct Teammate<'a, B, const N: usize> {
    marks: &'a Marks,
    /// The marked positions that this thread is in, and what it asks there.
    pub path: Vec<(Node<B, N>, Question)>,
}

impl<'a, B: Bits, const N: usize> Teammate<'a, B, N> {
    pub fn new(marks: &'a Marks) -> Self {
        Teammate { marks, path: Vec::new() }
    }

    /// Whether another thread is in `node`.
    pub fn is_taken(&self, node: &Node<B, N>) -> bool {
        let (mark, id) = self.marks.of(node);
        mark.load(Ordering::Relaxed) == id
    }

    /// Marks `node`, which is searched to answer `question`.
    pub fn enter(&mut self, node: &Node<B, N>, question: Question) {
        let (mark, id) = self.marks.of(node);
        mark.store(id, Ordering::Relaxed);
        self.path.push((*node, question));
    }

    /// Undoes the last [`Teammate::enter`].
    pub fn leave(&mut self) {
        if let Some((node, _)) = self.path.pop() {
            self.marks.of(&node).0.store(0, Ordering::Relaxed);
        }
    }
}
