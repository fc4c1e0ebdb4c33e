//! What one thread keeps from iteration to iteration.

use super::correction::Corrections;
use super::guide::Guide;
use super::{Approach, Breadth};
use crate::board::{Column, Rules};

pub struct Worker {
    pub breadth: Breadth,
    pub guide: Guide,
    pub corrections: Corrections,
    pub nodes: u64,
    /// The most discs that a searched position has had.
    pub deepest_ply: usize,
    /// For each number of discs, the best play from the open-window node there, last move first.
    lines: Vec<Vec<Column>>,
}

impl Worker {
    pub fn new(rules: Rules, approach: Approach<'_>) -> Worker {
        let (guide, lines) = (Guide::new(rules, approach.network), vec![vec![]; rules.cells() + 1]);
        let corrections = Corrections::new();
        Worker { breadth: approach.breadth, guide, corrections, nodes: 0, deepest_ply: 0, lines }
    }

    /// The best play from the last position with `ply` discs that had a value inside its window.
    pub fn line(&self, ply: usize) -> impl Iterator<Item = Column> {
        self.lines[ply].iter().rev().copied()
    }

    #[inline(always)]
    pub fn clear_line(&mut self, ply: usize) {
        self.lines[ply].clear();
    }

    /// Makes the line at `ply` start with `column`, and go on as the line after it.
    pub fn extend_line(&mut self, ply: usize, column: Column) {
        let (here, below) = self.lines.split_at_mut(ply + 1);
        here[ply].clone_from(&below[0]);
        here[ply].push(column);
    }
}
