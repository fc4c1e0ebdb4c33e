//! Shares the deepest ply of a book out among machines.
//!
//! Shards of any format version must merge, so the positions in a shard can never change. The ply is
//! put in the order of the first move list that reaches each position, cut into equal runs, and
//! dealt out in turn.

use std::num::NonZeroU32;

use super::layer::Layer;
use super::{Discs, Slot, Slots, Tree};
use crate::board::Bits;
use crate::system::Shard;

/// Neighbours are alike in cost. Several runs of them even that out.
const RUNS_PER_SHARD: usize = 16;

/// The leaves of `tree` that are in `shard`.
pub fn leaves(tree: &Tree, shard: Shard) -> Layer {
    let slots = &tree.slots;
    let has_run = |run: usize| shard.contains(NonZeroU32::MIN.saturating_add(run as u32));
    let mut leaves = Layer::empty(slots, tree.depth());
    let [_, inner @ .., deepest] = &tree.layers[..] else {
        return if has_run(0) { tree.leaves().clone() } else { leaves };
    };
    let mut parents = vec![Discs { mover: 0, occupied: 0 }];
    for layer in inner {
        let mut children = Vec::with_capacity(layer.count());
        children.extend(first_visits(slots, &parents, layer).map(|(_, discs)| discs));
        parents = children;
    }
    let run = deepest.count().div_ceil(shard.count() as usize * RUNS_PER_SHARD);
    for (place, (slot, _)) in first_visits(slots, &parents, deepest).enumerate() {
        if has_run(place / run) {
            leaves.insert(slot);
        }
    }
    leaves
}

/// Each member of `layer`, as and when the moves of `parents`, from the left, first reach it.
fn first_visits(
    slots: &Slots,
    parents: &[Discs],
    layer: &Layer,
) -> impl Iterator<Item = (Slot, Discs)> {
    let mut unseen = layer.clone();
    let children = parents.iter().flat_map(|parent| {
        slots.grid.playable(parent.occupied).singles().map(|cell| parent.play(cell))
    });
    children.map(|child| (slots.of(child), child)).filter(move |&(slot, _)| unseen.remove(slot))
}
