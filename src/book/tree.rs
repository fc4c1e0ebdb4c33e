//! Every position that a complete book holds.

use super::layer::Layer;
use super::{Header, MAX_PLY, Scores, Slot, Slots};
use crate::board::Rules;

/// The most slots in all plies of a tree. This bounds the memory of every command.
const MOST_SLOTS: u64 = 1 << 28;

/// The unfinished positions that games reach in the first plies, one for each pair of mirror images.
pub struct Tree {
    pub(super) slots: Slots,
    /// The positions of each ply, from the empty board on.
    pub(super) layers: Vec<Layer>,
}

/// A depth beyond what a book can hold.
#[derive(Debug, thiserror::Error)]
#[error(
    "a book has at most {MOST_SLOTS} slots for positions, so on {rules} the most depth is {most}"
)]
pub struct TooDeep {
    rules: Rules,
    most: usize,
}

impl Tree {
    /// The positions with at most `depth` discs.
    pub fn new(slots: &Slots, depth: usize) -> Result<Tree, TooDeep> {
        Tree::ensure_depth(slots, depth)?;
        Tree::until_more_than(usize::MAX, slots, depth)
    }

    /// Like [`Tree::new`], but no ply is added once there are more than `enough` positions.
    pub fn until_more_than(enough: usize, slots: &Slots, depth: usize) -> Result<Tree, TooDeep> {
        let mut root = Layer::empty(slots, 0);
        root.insert(Slot::ROOT);
        let mut tree = Tree { slots: slots.clone(), layers: vec![root] };
        while tree.depth() < depth && tree.layers.iter().map(Layer::count).sum::<usize>() <= enough
        {
            Tree::ensure_depth(slots, tree.depth() + 1)?;
            tree.layers.push(tree.next_layer());
        }
        Ok(tree)
    }

    /// The most discs that a tree's positions can have.
    pub fn most_depth(slots: &Slots) -> usize {
        let mut total = 0;
        let too_deep = (0..=MAX_PLY).find(|&ply| {
            total += slots.heights(ply) * Slot::colourings(ply);
            total > MOST_SLOTS
        });
        too_deep.map_or(MAX_PLY, |ply| ply - 1)
    }

    /// The positions of the deepest ply.
    pub fn leaves(&self) -> &Layer {
        &self.layers[self.depth()]
    }

    pub fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    /// Adds to `scores` what a book with `header` lacks above the leaves, as far as children settle it.
    pub fn back_up(&self, header: Header, scores: &mut Scores) {
        for (slot, discs) in self.layers[..self.depth()].iter().rev().flat_map(Layer::iter) {
            if !scores.has_enough(slot, header)
                && let Some(best) = scores.best_of_children(&self.slots, discs)
                && let Some(best) = header.admit(best)
            {
                scores.insert(slot, best);
            }
        }
    }

    fn ensure_depth(slots: &Slots, depth: usize) -> Result<(), TooDeep> {
        let most = Tree::most_depth(slots);
        if depth > most { Err(TooDeep { rules: slots.rules(), most }) } else { Ok(()) }
    }

    fn next_layer(&self) -> Layer {
        let (slots, ply) = (&self.slots, self.depth() + 1);
        let mut layer = Layer::empty(slots, ply);
        for heights in 0..slots.heights(ply) {
            let first = Slot { ply, heights, colouring: 0 };
            let sample = slots.discs(first);
            if slots.of(sample).heights != heights {
                continue;
            }
            // Only then can a mirror image be among the same heights.
            let is_symmetric = slots.grid.mirror(sample.occupied) == sample.occupied;
            for (offset, discs) in slots.walk(first).enumerate() {
                let slot = first.plus(offset);
                if discs.is_unfinished(slots.grid)
                    && (!is_symmetric || slots.of(discs) == slot)
                    && discs.parents().any(|parent| self.leaves().contains(slots.of(parent)))
                {
                    layer.insert(slot);
                }
            }
        }
        layer
    }
}
