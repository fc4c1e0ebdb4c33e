//! A set of positions with one number of discs, at a bit for each slot.

use fixedbitset::FixedBitSet;

use super::{Discs, Slot, Slots};

/// Some of the slots of one ply.
#[derive(Clone)]
pub struct Layer {
    slots: Slots,
    ply: usize,
    /// By heights, and then by colouring.
    members: FixedBitSet,
}

impl Layer {
    pub fn empty(slots: &Slots, ply: usize) -> Layer {
        let members =
            FixedBitSet::with_capacity((slots.heights(ply) * Slot::colourings(ply)) as usize);
        Layer { slots: slots.clone(), ply, members }
    }

    pub fn count(&self) -> usize {
        self.members.count_ones(..)
    }

    pub fn contains(&self, slot: Slot) -> bool {
        self.members.contains(self.bit(slot))
    }

    pub fn insert(&mut self, slot: Slot) {
        self.members.insert(self.bit(slot));
    }

    /// Takes `slot` out, and tells whether it was in.
    pub fn remove(&mut self, slot: Slot) -> bool {
        let was_in = self.contains(slot);
        self.members.remove(self.bit(slot));
        was_in
    }

    /// The heights that have a member, in order.
    pub fn heights(&self) -> impl Iterator<Item = u64> {
        let start = |heights| self.bit(Slot { ply: self.ply, heights, colouring: 0 });
        let has_member =
            move |&it: &u64| self.members.contains_any_in_range(start(it)..start(it + 1));
        (0..self.slots.heights(self.ply)).filter(has_member)
    }

    /// The members with these `heights`, in order.
    pub fn group(&self, heights: u64) -> impl Iterator<Item = (Slot, Discs)> {
        let first = Slot { ply: self.ply, heights, colouring: 0 };
        let all = self
            .slots
            .walk(first)
            .enumerate()
            .map(move |(offset, discs)| (first.plus(offset), discs));
        all.filter(|&(slot, _)| self.contains(slot))
    }

    /// All members, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Slot, Discs)> {
        self.heights().flat_map(|heights| self.group(heights))
    }

    #[inline]
    fn bit(&self, slot: Slot) -> usize {
        debug_assert_eq!(slot.ply, self.ply);
        (slot.heights * Slot::colourings(self.ply) + slot.colouring) as usize
    }
}
