//! Every position that a complete book holds.

use std::num::NonZeroUsize;

use ahash::AHashSet;

use super::{Key, Scores};
use crate::board::{Position, Rules, Score, ScoreBounds};

/// Making a book takes about 150 bytes of memory for each position.
const MAX_POSITIONS: usize = 10_000_000;
/// Neighbours keep the table warm, but are also alike in cost. Several runs of them even that out.
const RUNS_PER_SHARD: usize = 16;

/// The unfinished positions of the first plies, one for each pair of mirror images.
pub struct Tree {
    /// Each ply's positions, in the order of the first move list that reaches them. Neighbours
    /// have most discs in common, and so have their searches.
    plies: Vec<Vec<Position>>,
}

/// A depth beyond what a book can hold.
#[derive(Debug, thiserror::Error)]
#[error("a book holds at most {MAX_POSITIONS} positions, so on {rules} the most depth is {most}")]
pub struct TooDeep {
    rules: Rules,
    most: usize,
}

/// One of `count` parts of the deepest ply, counted from 0.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    pub index: usize,
    pub count: NonZeroUsize,
}

impl Shard {
    /// The only part of one.
    pub const WHOLE: Shard = Shard { index: 0, count: NonZeroUsize::MIN };
}

impl Tree {
    /// The positions with at most `depth` discs.
    pub fn new(rules: Rules, depth: usize) -> Result<Tree, TooDeep> {
        Tree::until_more_than(usize::MAX, rules, depth)
    }

    /// Like [`Tree::new`], but no ply is added once there are more than `enough` positions.
    pub fn until_more_than(enough: usize, rules: Rules, depth: usize) -> Result<Tree, TooDeep> {
        let mut plies = vec![vec![Position::new(rules)]];
        let mut room = MAX_POSITIONS - 1;
        for ply in 0..depth {
            if MAX_POSITIONS - room > enough {
                break;
            }
            let next: Vec<_> = distinct_children(&plies[ply]).take(room + 1).collect();
            room = room.checked_sub(next.len()).ok_or(TooDeep { rules, most: ply })?;
            plies.push(next);
        }
        Ok(Tree { plies })
    }

    /// Every position, from the empty board on.
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = &Position> {
        self.plies.iter().flatten()
    }

    /// The positions of the deepest ply that are in `shard`, in a good order to solve them.
    pub fn leaves(&self, shard: Shard) -> impl Iterator<Item = &Position> {
        let leaves = self.plies.last().map_or(&[][..], Vec::as_slice);
        let run = leaves.len().div_ceil(shard.count.get() * RUNS_PER_SHARD).max(1);
        leaves.chunks(run).skip(shard.index).step_by(shard.count.get()).flatten()
    }

    /// Adds to `scores` each position that they lack, and whose children they settle.
    pub fn back_up(&self, scores: &mut Scores) {
        for position in self.positions().rev() {
            if let Some(score) = best_of_children(position, |child| scores.get(&child).copied()) {
                scores.entry(Key::of(position)).or_insert(score);
            }
        }
    }
}

/// The unfinished children of `parents`, without repeats or mirror images.
fn distinct_children(parents: &[Position]) -> impl Iterator<Item = Position> {
    let mut seen = AHashSet::new();
    let children = parents.iter().flat_map(Position::children).map(|(_, child)| child);
    children.filter(move |child| child.outcome().is_none() && seen.insert(Key::of(child)))
}

/// The score of `position`, if `known` has that of every unfinished child.
pub fn best_of_children(
    position: &Position,
    known: impl Fn(Key) -> Option<Score>,
) -> Option<Score> {
    position.children().try_fold(Score::new(i8::MIN), |best, (_, child)| {
        let score = match child.outcome() {
            Some(_) => ScoreBounds::before_search(&child).lower,
            None if child.ply() > Key::MAX_PLY => return None,
            None => known(Key::of(&child))?,
        };
        Some(best.max(-score))
    })
}
